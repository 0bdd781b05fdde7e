"""What `make check-api` says of a change to the spec."""

import pytest
from codegen.changes import Changes
from codegen.spec import Spec

SPEC = """
openapi: 3.1.0
servers: [url: /v1]
security: [token: [read]]
paths:
  /pets/{id}:
    put:
      operationId: put_pet
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, maximum: 50, default: 10}}
        - {name: sort, in: query, schema: {type: array, items: {enum: [up, down]}}}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Change"}}}
      responses:
        "200":
          headers: {X-Next: {}}
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
        "206": {content: {text/event-stream: {x-frame: {title: Frame, properties: {n: {type: number}}}}}}
components:
  securitySchemes: {token: {type: oauth2}, other: {type: oauth2}}
  schemas:
    Change: {properties: {nick: {type: [string, "null"]}}}
    Pet:
      required: [name]
      properties:
        name: {type: string, description: Its name.}
        mood: {enum: [calm, wild]}
        parent: {$ref: "#/components/schemas/Pet"}
        toy: {anyOf: [{title: Ball, properties: {a: {}}}, {title: Bone, properties: {b: {}}}]}
"""


def changed(old, new):
    assert SPEC.count(old) == 1
    return Changes(Spec(SPEC), Spec(SPEC.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("/pets/", "/animals/", "the route moved from PUT /pets/{id} to PUT /animals/{id}"),
        ("put:", "post:", "the route moved from PUT /pets/{id} to POST /pets/{id}"),
        ("put:", "x-put:", "the operation was removed"),
        ("put_pet", "set_pet", "the operation is now called set_pet"),
        ("[read]", "[read, write]", "security changed from [{'token': ['read']}] to [{'token': ['read', 'write']}]"),
        ("[token: [read]]", "[other: []]", "security changed from [{'token': ['read']}] to [{'other': []}]"),
        ("limit, in: query", "limit, in: header", "query parameter limit was removed"),
        ("name: limit,", "name: limit, required: true,", "query parameter limit is now required"),
        ("type: integer", "type: string", "query parameter limit is no longer integer and may now be string"),
        ("maximum: 50", "maximum: 20", "query parameter limit changed its maximum from 50 to 20"),
        ("default: 10", "default: 20", "query parameter limit changed its default from 10 to 20"),
        ("up, down", "up", "query parameter sort[] lost the value 'down'"),
        ("name: sort,", "name: sort, explode: false,", "query parameter sort changed its explode from True to False"),
        ("schema: {type: string}", "schema: {enum: [a]}", "path parameter id now takes only ['a']"),
        ("requestBody:", "x-body:", "the body was removed"),
        ("requestBody:", "requestBody:\n        required: true", "the body is now required"),
        ("Change: {", "Change: {required: [nick], ", "Change.nick is now required"),
        ("Change: {", "Change: {additionalProperties: false, ", "Change now takes no other fields"),
        ('[string, "null"]', "string", "Change.nick is no longer null"),
        ('"200":', '"201":', "reply 200 was removed"),
        ("responses:", 'responses:\n        "202": {}', "reply 202 is a success of a new type"),
        ("X-Next", "X-More", "reply 200 lost the header x-next"),
        ("text/event-stream", "text/csv", "reply 206 changed its media type from text/event-stream to text/csv"),
        ("n: {type: number}", "m: {type: number}", "Frame.n was removed"),
        ("required: [name]", "required: []", "Pet.name may now be absent"),
        ("name: {type: string", 'name: {type: [string, "null"]', "Pet.name may now be null"),
        ("name: {type: string", "name: {format: date", "Pet.name is no longer string and may now be date"),
        (", {title: Bone, properties: {b: {}}}", "", "Pet.toy is no longer Bone"),
    ],
)
def test_a_break_is_named_with_its_operation(old, new, told):
    assert changed(old, new).breaks == {told: {"put_pet"}}


def test_a_new_base_path_breaks_every_operation():
    assert changed("/v1", "/v2").breaks == {"the server /v1 was removed": {"put_pet"}}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Its name.", "What it is called.", None),
        ("maximum: 50", "maximum: 90", None),
        ("[token: [read]]", "[]", None),
        ("required: [name]", "required: [name, mood]", None),
        ("n: {type: number}", "n: {type: integer}", "Frame.n may now be integer"),
        ("type: integer", "type: number", "query parameter limit may now be number"),
        ("up, down", "up, down, any", "the value 'any' of query parameter sort[]"),
        ("calm, wild", "calm, wild, shy", "the value 'shy' of Pet.mood"),
        ("parameters:", "parameters:\n        - {name: q, in: query, schema: {}}", "query parameter q"),
        ("        mood:", "        age: {}\n        mood:", "the field Pet.age"),
        ("{anyOf: [", "{anyOf: [{title: Rope, properties: {c: {}}}, ", "Pet.toy may now be Rope"),
    ],
)
def test_what_breaks_no_caller_is_at_most_new(old, new, told):
    changes = changed(old, new)
    assert (changes.breaks, list(changes.additions)) == ({}, [told] if told else [])
