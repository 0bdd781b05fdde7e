"""Each construct of a spec gives right code, or stops generation with its place and what to write instead."""

import datetime
import io
import json
import re
import uuid
from pathlib import Path

import httpx
import pytest
import yaml
from codegen.document import SpecError
from codegen.render import render
from codegen.spec import Spec

from support.generated import Package, type_errors

SPEC = Path(__file__).with_name("constructs.yaml")
DAY, OWNER = datetime.date(2026, 1, 2), uuid.UUID(int=7)


@pytest.fixture(scope="module")
def package(importable):
    render(SPEC, importable / "constructs")
    return Package(importable / "constructs")


def sent(package, operation, *args, **kwargs):
    package.call(operation, httpx.Response(418), *args, **kwargs)
    package.requests[-1].read()
    return package.requests[-1]


def test_the_code_type_checks(package):
    assert type_errors(package.folder) == ""


@pytest.mark.parametrize(
    ("wire", "data", "name", "value"),
    [
        ("born", "2026-01-02", "born", DAY),
        ("again", "2026-01-02", "again", DAY),
        ("owner", str(OWNER), "owner", OWNER),
        ("objects", {"a": "2026-01-02"}, "objects", {"a": DAY}),
        ("types", ["a"], "types_", ["a"]),
        ("to_dict", "a", "to_dict_", "a"),
        ("userId", "a", "userId", "a"),
        ("user_id", "a", "user_id", "a"),
        ("+1", 4, "likes", 4),
        ("level", 2.5, "level", 2.5),
        ("tree", ["a", ["b"]], "tree", ["a", ["b"]]),
    ],
)
def test_a_field_is_read_and_written_back(package, wire, data, name, value):
    for model in package.models.Record, package.models.Narrowed:
        record = model.from_dict({wire: data})
        assert (getattr(record, name), record.to_dict()) == (value, {wire: data})


def test_a_secret_stays_out_of_the_repr_however_it_is_wrapped(package):
    assert "hunter2" not in repr(package.models.Record(wrapped="hunter2", keys=["hunter2"]))
    assert "hunter2" not in repr(package.models.Choices.from_dict({"login": {"width": "hunter2"}}))


def test_a_date_field_sends_no_time(package):
    assert package.models.Record(born=datetime.datetime(2026, 1, 2, 3)).to_dict() == {"born": "2026-01-02"}


def test_a_model_that_holds_itself_can_be_extended(package):
    data = {"next": {"next": {"day": "2026-01-02"}}}
    assert package.models.LinkAndDated.from_dict(data).next.next.day == DAY
    assert type(package.models.NamedLink.from_dict(data).next.next) is package.models.NamedLink


def test_names_that_clash_or_look_special_get_ordinary_classes(package):
    assert (package.models.Any2(n=1).n, package.models.Record2(other=2).other) == (1, 2)
    assert not hasattr(package.models.UnknownError.from_dict({"message": "a", "more": 1}), "more")


@pytest.mark.parametrize(
    ("field", "data", "read_as"),
    [
        ("vehicle", {"kind": "car"}, "Car"),
        ("vehicle", {"kind": "auto", "load": 1}, "Car"),
        ("vehicle", {"kind": "Van"}, "Van"),
        ("pet", {"kind": "Dog", "lives": 1}, "Dog"),
        ("pet", {"tricks": 1}, "Dog"),
        ("owned", {"kind": "Dog", "lives": 1}, "ChoicesOwnedDog"),
        ("by_legs", {"legs": 3}, "Dog"),
        ("any_of_all", {"sort": "d"}, "Dog"),
        ("untagged", {"width": 1}, "Box"),
        ("untagged", {"width": 1.5, "slats": 2}, "Crate"),
        ("untagged", {"width": "wide", "slats": 2}, "Label"),
        ("mixed", 5, "5"),
        ("mixed", "2026-01-02", "datetime.date"),
        ("mixed", {"width": 1}, "Box"),
        ("mixed", [{"width": 1}], "[Box"),
        ("mixed", [{"width": "1"}], "[Label"),
        ("tagged", {"version": 1, "ok": True}, "ChoicesTaggedType0"),
        ("tagged", {"version": 1, "ok": False}, "ChoicesTaggedType1"),
        ("nested", {"event": {"name": "open"}}, "Opened"),
        ("nested", {"event": {"name": "close"}}, "Closed"),
        ("either", {"b": 1}, "Either"),
    ],
)
def test_a_union_gives_the_right_member(package, field, data, read_as):
    choices = package.models.Choices.from_dict({field: data})
    assert (repr(getattr(choices, field)).partition("(")[0], choices.to_dict()) == (read_as, {field: data})


def test_a_tag_that_no_member_has_is_named(package):
    with pytest.raises(ValueError, match="no member whose 'kind' is 'boat'"):
        package.models.Choices.from_dict({"vehicle": {"kind": "boat"}})


def test_parameters_are_sent_in_their_style(package):
    assert sent(package, "search_things", DAY, True).url == "http://127.0.0.1/search/2026-01-02/true"
    options = {
        "from_": datetime.datetime(2026, 1, 2, 3, tzinfo=datetime.UTC),
        "days": [DAY, DAY],
        "ids": ["a", "b&c"],
        "flags": [True, False],
        "filter_": package.models.SearchThingsFilter(min_size=2),
        "rest": {"page": 1},
        "types_": "some",
    }
    request = sent(package, "search_things", DAY, True, x_fresh=False, **options)
    assert request.headers["x-fresh"] == "false"
    assert request.url.params.multi_items() == [
        ("from", "2026-01-02T03:00:00+00:00"),
        *[("days", "2026-01-02")] * 2,
        ("ids", "a,b&c"),
        ("flags", "true|false"),
        ("filter[minSize]", "2"),
        ("page", "1"),
        ("types", "some"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"from_": datetime.datetime(2026, 1, 2)}, "has no time zone"), ({"ids": ["a,b"]}, "joined by ','")],
)
def test_a_value_that_the_server_would_misread_is_not_sent(package, options, message):
    with pytest.raises(ValueError, match=message):
        sent(package, "search_things", DAY, True, **options)


def test_each_status_has_its_own_type(package):
    def parsed(status, **content):
        return package.call("search_things", httpx.Response(status, **content), DAY, True).parsed

    assert (parsed(200, json=[str(OWNER)]), parsed(200, content="null")) == ([OWNER], None)
    assert (parsed(404, json={"width": 1}).width, parsed(409, text="busy"), parsed(500, json={})) == (1, "busy", None)
    assert package.call("patch_thing", httpx.Response(200, json=[1])).parsed == [1]


def test_the_media_type_that_is_read_is_asked_for(package):
    assert sent(package, "search_things", DAY, True).headers["accept"] == "application/json"


def test_a_query_in_the_path_and_a_null_body_are_sent(package):
    request = sent(package, "things_set_owner", body=None, dry=True)
    assert (request.url.query, request.content) == (b"beta=true&dry=true", b"null")
    assert request.headers["content-type"] == "application/json"


def test_an_operation_takes_the_specs_security_unless_it_has_its_own(package):
    api = package.module("api")
    assert (api.post_text(body="").authenticated, api.patch_thing().authenticated) == (True, False)


def test_a_patch_tells_null_from_omitted_and_sends_no_default(package):
    body = package.models.PatchThingBody
    requests = [sent(package, "patch_thing", body=each) for each in (None, body(), body(name=None))]
    assert [each.content and json.loads(each.content) for each in requests] == [b"", {}, {"name": None}]
    assert requests[-1].headers["content-type"] == "application/merge-patch+json"


def test_forms_repeat_lists_and_hold_objects_as_json(package):
    fields = {"live": True, "tags": ["a", "b"], "extra": {"n": 1}}
    expected = [("live", "true"), ("tags", "a"), ("tags", "b"), ("extra", '{"n": 1}')]
    form = sent(package, "post_form", body=package.models.Form(**fields)).content.decode()
    assert httpx.QueryParams(form).multi_items() == expected
    files = [package.module("types").File(io.BytesIO(each), "f") for each in (b"1", b"2")]
    parts = sent(package, "put_parts", body=package.models.PutPartsBody(**fields, files=files)).content.decode()
    assert re.findall(r' name="(\w+)".*?\r\n\r\n(.*?)\r\n', parts, re.S) == [*expected, ("files", "1"), ("files", "2")]


@pytest.mark.parametrize("blocking", [True, False])
def test_other_media_types_are_text_or_bytes(package, blocking):
    image = package.module("types").File(io.BytesIO(b"png"))
    reply = package.call("put_image", httpx.Response(200, content=b"zip"), body=image, blocking=blocking)
    assert reply.parsed.payload.read() == b"zip"
    sent(package, "post_text", body="é", blocking=blocking)
    requests = [(each.headers["content-type"], each.read()) for each in package.requests[-2:]]
    assert requests == [("image/png", b"png"), ("text/markdown", "é".encode())]


def refusal(schemas, paths):
    text = json.dumps({"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}})
    with pytest.raises(SpecError) as refused:
        Spec(text.replace('"@', '"#/components/schemas/')).for_parser()
    return str(refused.value)


@pytest.mark.parametrize(
    ("schema", "place", "advice"),
    [
        ("{properties: {a: {$ref: '@Gone'}}}", ".properties.a", "Put it under `components`"),
        ("{items: {$ref: 'other.yaml#/A'}}", ".items", "Put it under `components`"),
        ("{properties: {a: {type: int}}}", ".properties.a", "Use string, integer"),
        ("{properties: {a: string}}", "", "such as `{type: string}`"),
        ("{items: [type: string]}", "", "such as `{type: string}`"),
        ("{properties: [a]}", "", "Write it as a mapping"),
        ("{oneOf: {type: string}}", "", "Write it as a list"),
        ("{properties: {a: {}}, requried: [a]}", "", "Write `required`"),
        ("{oneOf: [type: string, type: integer], discriminator: {}}", "", "`propertyName`"),
        ("{type: [string, null]}", "", "the last in quotes"),
        ("{type: string, enum: [1.0, 1.1]}", "", "Put each value in quotes"),
        ("{properties: {a: {type: string, required: true}}}", ".properties.a", "`required` of its object"),
        ("{properties: {'+1': {}, '-1': {}}}", "", "x-python-name"),
        ("{allOf: [$ref: '@A'], properties: {a: {}}}", "", "Break the circle"),
        ("{allOf: [type: string, type: integer]}", "", "Use `oneOf`"),
        ("{oneOf: [properties: {a: {}}, properties: {a: {}}]}", "", "a required field with a `const`"),
        ("{properties: {k: {}}, discriminator: {propertyName: k, mapping: {b: B}}}", "", "lists the subclasses"),
        ("{oneOf: [type: string, type: integer], discriminator: {propertyName: k, mapping: {b: B}}}", "", "List it"),
        ("{properties: {a: {}}, x-snippet: gone}", "", "generator/templates/snippets"),
    ],
)
def test_a_schema_is_refused(schema, place, advice):
    message = refusal({"A": yaml.safe_load(schema)}, {})
    assert message.startswith(f"components.schemas.A{place}: ")
    assert advice in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("components: {schemas: {A: {properties: {1.10: {}}}}}", "components.schemas.A: .* Put it in quotes"),
        ("paths: {'/a?b={b}': {get: {}}}", r"paths./a\?b=\{b\}.get: .* `in: query`"),
        (
            """components:
              schemas:
                A: {properties: {k: {enum: [a, b]}}}
                B: {properties: {k: {enum: [a, b]}, n: {}}}
                C: {oneOf: [$ref: '@A', $ref: '@B'], discriminator: {propertyName: k}}""",
            "components.schemas.C: .* a `mapping`",
        ),
    ],
)
def test_a_spec_is_refused(text, message):
    with pytest.raises(SpecError, match=message):
        Spec("openapi: 3.1.0\n" + text.replace("@", "#/components/schemas/")).for_parser()


@pytest.mark.parametrize(
    ("operation", "place", "advice"),
    [
        ("operationId: getA", "", "an `operationId` of its own"),
        ("{operationId: b, tags: [b]}", "", "Choose another `operationId`"),
        ("responses: [200]", "", "openapi-spec-validator"),
        ("servers: [url: /v2]", "", "Remove `servers`"),
        ("security: [key: []]", ".security", "a header parameter"),
        ("responses: {ok: {}}", "", 'like "200"'),
        ("parameters: [{name: a, in: path, schema: {type: string}}]", "", "for each pair of braces"),
        ("parameters: [{name: a, schema: {}}]", ".parameters[0]", "Give it both"),
        ("parameters: [{name: a, in: cookie, schema: {}}]", ".parameters[0]", "`query` or `header`"),
        ("parameters: [{name: a, in: query, style: matrix, schema: {}}]", ".parameters[0]", "Use form or"),
        ("parameters: [{name: a, in: query, style: deepObject, schema: {type: array}}]", ".parameters[0]", "form"),
        ("parameters: [{name: a, in: query, content: {}}]", ".parameters[0]", "`type: string`"),
        ("parameters: [{name: a, in: header, schema: {type: array}}]", ".parameters[0]", "Declare it as a string"),
        ("requestBody: {content: {application/json: {schema: {format: binary}}}}", "", "`format: byte`"),
        ("requestBody: {content: {multipart/form-data: {schema: {type: string}}}}", ".requestBody", "type: object"),
        ("responses: {200: {content: {'*/*': {schema: {properties: {a: {}}}}}}}", ".responses", "application/json"),
    ],
)
def test_an_operation_is_refused(operation, place, advice):
    message = refusal({}, {"/a": {"get": {"operationId": "get_a"}, "put": yaml.safe_load(operation)}})
    assert message.startswith(f"paths./a.put{place}")
    assert advice in message
