"""Holds the traffic of the local server to `openapi.yaml`."""

import json
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match
from jsonschema.validators import extend

# Not part of the API: the storage behind signed URLs, and the server's list of its routes.
OUTSIDE_THE_SPEC = {"put_storage_object", "get_openapi"}
# Added on purpose by a test, through an httpx client of its own.
USERS_OWN_PARAMETERS = {"team"}
METHODS = ("get", "post", "put", "patch", "delete")


def _inlined(node, spec, done):
    """Replace each reference by what it names, which makes validation several times as fast."""
    if isinstance(node, list):
        return [_inlined(item, spec, done) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" not in node:
        return {key: _inlined(value, spec, done) for key, value in node.items()}
    _, _, kind, name = node["$ref"].split("/")
    if (kind, name) not in done:
        done[kind, name] = {}
        done[kind, name].update(_inlined(spec["components"][kind][name], spec, done))
    return done[kind, name]


def _by_tag(validator, members, instance, schema):
    """A union's last member takes unknown tags. It must not excuse a malformed value with a known one."""
    for member in members:
        tags = {name: field["const"] for name, field in member.get("properties", {}).items() if "const" in field}
        if tags and isinstance(instance, dict) and tags.items() <= {name: instance.get(name) for name in tags}.items():
            yield from validator.descend(instance, member)
            return
    yield from Draft202012Validator.VALIDATORS["anyOf"](validator, members, instance, schema)


Validator = extend(Draft202012Validator, {"anyOf": _by_tag})


@cache
def operations():
    spec = yaml.load(
        (Path(__file__).parents[1] / "openapi.yaml").read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )
    return {
        item[method]["operationId"]: {**item[method], "method": method.upper(), "path": path}
        for path, item in _inlined(spec["paths"], spec, {}).items()
        for method in METHODS
        if method in item
    }


@cache
def offered():
    """The operations that the facade calls. One that is only in the spec so far fails no test."""
    from codegen.facade import Facade

    return set(filter(Facade(Path(__file__).parents[1] / "beeuni").uses, operations()))


def mismatches(schema, value):
    error = best_match(Validator(schema, format_checker=FormatChecker()).iter_errors(value))
    return [f"{error.json_path}: {error.message[:300]}"] if error else []


def frame_schema(operation):
    return operations()[operation]["responses"]["200"]["content"]["text/event-stream"]["x-frame"]


def _from_query(values, schema):
    if schema["type"] == "array":
        return values
    return values[0] if schema["type"] == "string" else json.loads(values[0])


def _request_problems(operation, exchange):
    if not re.fullmatch("/v1" + re.sub(r"\{\w+\}", ".+", operation["path"]), exchange.path, re.DOTALL):
        yield f"the path is not {operation['path']}"
    if exchange.method != operation["method"]:
        yield f"the method is not {operation['method']}"
    declared = {each["name"]: each for each in operation.get("parameters", [])}
    yield from (
        f"the query has the unknown {name}"
        for name, _ in exchange.query
        if name not in {*declared, *USERS_OWN_PARAMETERS}
    )
    for name, parameter in declared.items():
        sent = exchange.query if parameter["in"] == "query" else exchange.headers.items()
        if values := [value for key, value in sent if key.lower() == name.lower()]:
            yield from mismatches(parameter["schema"], _from_query(values, parameter["schema"]))
        elif parameter.get("required"):
            yield f"{name} is missing"
    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" in content:
        yield from mismatches(content["application/json"]["schema"], exchange.json)
    elif exchange.json is not None or (
        content and exchange.headers.get("content-type", "").split(";")[0] not in content
    ):
        yield "the body is not of the declared type"


def problems(exchange):
    """A request that the server refused may be invalid on purpose. Its reply is held to the spec all the same."""
    if exchange.operation is None or exchange.operation in OUTSIDE_THE_SPEC:
        return
    if (operation := operations().get(exchange.operation)) is None:
        yield "the spec lacks this operation"
        return
    if exchange.status < 400:
        yield from _request_problems(operation, exchange)
    response = operation["responses"].get(str(exchange.status) if exchange.status < 400 else "default")
    if response is None:
        yield f"the spec lacks the status {exchange.status}"
    elif reply := response.get("content", {}).get("application/json"):
        schema = (
            reply["x-shapes"][dict(exchange.query).get("shape", "compact")] if "x-shapes" in reply else reply["schema"]
        )
        yield from mismatches(schema, json.loads(exchange.reply or "null"))
    elif exchange.reply:
        yield "the reply is JSON, and the spec says otherwise"


@contextmanager
def enforcing():
    """Yields an `on_exchange`. The checks wait for the end, so that they do not slow the server."""
    seen = {}

    def record(exchange):
        request = exchange.operation, tuple(exchange.query), json.dumps(exchange.json)
        seen.setdefault((*request, exchange.status, exchange.reply), exchange)

    yield record
    found = {f"{exchange.operation}: {problem}" for exchange in seen.values() for problem in problems(exchange)}
    assert not found, "traffic that breaks openapi.yaml:\n" + "\n".join(sorted(found))
