"""Instances of each schema in `openapi.yaml` survive `from_dict` and `to_dict`, as the classes they were drawn from."""

import datetime
from collections import Counter
from functools import cache
from pathlib import Path

import attrs
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from beeuni import models
from beeuni_client.types import File

TEXT = (Path(__file__).parents[2] / "openapi.yaml").read_text("utf-8")
SCHEMAS = yaml.load(TEXT, getattr(yaml, "CSafeLoader", yaml.SafeLoader))["components"]["schemas"]
MODELS = [name for name in SCHEMAS if attrs.has(getattr(models, name))]
ANY_JSON = st.sampled_from([0, "", False, [None], {"a": {"b": None}}])


class Instance(dict):
    """A JSON object that remembers its schema."""

    def __init__(self, fields, name, schema):
        super().__init__(fields)
        self.name, self.schema = name, schema


class Timestamp(str):
    pass


@cache
def named(name):
    return st.deferred(lambda: instances(SCHEMAS[name], name))


def flattened(schema):
    parents = [flattened(each) for each in schema.get("allOf", ())]
    parents += [flattened(SCHEMAS[schema["$ref"].rpartition("/")[2]])] if "$ref" in schema else []
    return schema | {
        "properties": {key: field for each in (*parents, schema) for key, field in each.get("properties", {}).items()},
        "required": [key for each in (*parents, schema) for key in each.get("required", ())],
    }


def instances(schema, name=None):
    """hypothesis-jsonschema draws the plain values. It can neither follow a circle nor say which member it drew."""
    if "properties" not in schema:
        if "$ref" in schema:
            return named(schema["$ref"].rpartition("/")[2])
        if members := schema.get("oneOf") or schema.get("anyOf"):
            return st.one_of([tagged(each, schema.get("discriminator")) for each in members])
        parents = [each for each in schema.get("allOf", ()) if each.keys() - {"description", "nullable"}]
        if len(parents) == 1:
            return instances(parents[0])
    if isinstance(schema.get("type"), list):
        return st.one_of(
            [st.none() if each == "null" else instances(schema | {"type": each}, name) for each in schema["type"]]
        )
    if "properties" in schema or "allOf" in schema:
        return objects(flattened(schema), name)
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return st.dictionaries(st.text(max_size=2), instances(values if isinstance(values, dict) else {}), max_size=2)
    if "items" in schema:
        return st.lists(instances(schema["items"]), max_size=2)
    if schema.get("format") == "binary":
        return st.binary(max_size=2)
    if not schema.keys() & {"type", "const", "enum"}:
        return ANY_JSON
    kept = {key: schema[key] for key in ("type", "format", "const", "enum") if key in schema}
    plain = from_schema(kept, custom_formats={"uuid": st.uuids().map(str)})
    return plain.map(Timestamp) if schema.get("format") == "date-time" else plain


def tagged(member, discriminator):
    if not discriminator or "$ref" not in member:
        return instances(member)
    name = member["$ref"].rpartition("/")[2]
    tags = [tag for tag, to in discriminator.get("mapping", {}).items() if to in (member["$ref"], name)]
    field = flattened(member)["properties"].get(discriminator["propertyName"], {})
    tag = {} if field.keys() & {"const", "enum"} else {discriminator["propertyName"]: (tags or [name])[0]}
    return instances(member).map(lambda drawn: Instance(drawn | tag, drawn.name, drawn.schema))


def objects(schema, name):
    optional = {key: instances(field) for key, field in schema["properties"].items()}
    required = {key: optional.pop(key, ANY_JSON) for key in dict.fromkeys(schema["required"])}
    if name and name.startswith("Unknown"):
        required = dict.fromkeys(required, st.just("from-a-newer-server"))
    if schema.get("additionalProperties", True) is True:
        optional["from_a_newer_server"] = ANY_JSON
    return st.fixed_dictionaries(required, optional=optional).map(lambda fields: Instance(fields, name, schema))


def assert_same(drawn, written):
    """But for optional nulls, and the spelling of timestamps."""
    if isinstance(drawn, Instance):
        filled = {
            key: each["x-when-absent"] for key, each in drawn.schema["properties"].items() if "x-when-absent" in each
        }
        dropped = {key for key, value in drawn.items() if value is None} - {*written, *drawn.schema["required"]}
        drawn = {key: value for key, value in (filled | drawn).items() if key not in dropped}
    if isinstance(drawn, dict | list):
        assert len(drawn) == len(written)
        for key in drawn if isinstance(drawn, dict) else range(len(drawn)):
            assert_same(drawn[key], written[key])
    elif isinstance(drawn, Timestamp):
        assert datetime.datetime.fromisoformat(drawn) == datetime.datetime.fromisoformat(written)
    else:
        assert drawn == (written.payload.read() if isinstance(written, File) else written)


def classes(value):
    """The named models in a value, be it JSON as it was drawn or the model that was read from it."""
    name = value.name if isinstance(value, Instance) else type(value).__name__
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(map(classes, inner), Counter([name] if name in MODELS else []))


@pytest.mark.parametrize("name", MODELS)
def test_instances_survive(name):
    has_union = name in ("EventEnvelope", "Message", "PromptCreate", "SessionCost")

    @settings(max_examples=100 if has_union else 6, suppress_health_check=list(HealthCheck))
    @given(named(name))
    def check(drawn):
        model = getattr(models, name).from_dict(drawn)
        assert classes(model) == classes(drawn)
        assert_same(drawn, model.to_dict())

    check()
