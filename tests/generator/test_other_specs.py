"""What other services' specs are written with, and ours is not."""

import datetime
import json

import httpx
import pytest
import yaml
from codegen.render import render

from support.generated import Package, type_errors

SPEC = """
openapi: 3.0.3
security: [key: []]
paths:
  /a: {get: {operationId: get_a, tags: [things], responses: {200: {description: OK}}}}
  /b: {get: {operationId: get_b, tags: [things], responses: {200: {description: OK}}, security: [token: [], key: []]}}
  /c: {get: {operationId: get_c, tags: [things], responses: {200: {}}, security: [{token: [], team: []}]}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-API-Key}
    team: {type: apiKey, in: header, name: X-Team}
    token: {type: http, scheme: bearer}
  schemas:
    Quota: {properties: {limit: {type: integer}}}
    Quotas: {properties: {plan: {type: string}}, additionalProperties: {$ref: "#/components/schemas/Quota"}}
    Days: {properties: {n: {type: integer}}, patternProperties: {"^d": {format: date}}, additionalProperties: false}
    Team:
      required: [disk]
      properties:
        cpu: {anyOf: [{$ref: "#/components/schemas/Quota"}, {nullable: true}]}
        disk: {oneOf: [{nullable: true, description: None.}, {$ref: "#/components/schemas/Quota"}]}
"""


@pytest.fixture(scope="module")
def package(importable):
    (importable / "other.json").write_text(json.dumps(yaml.safe_load(SPEC)))
    render(importable / "other.json", importable / "other_spec")
    return Package(importable / "other_spec")


def test_the_code_type_checks(package):
    assert type_errors(package.folder) == ""


def test_fields_that_the_spec_types_and_does_not_name_have_that_type(package):
    models = package.models
    quotas = models.Quotas(plan="pro", additional_properties={"cpu": models.Quota(limit=4)})
    days = models.Days(additional_properties={"d1": datetime.date(2026, 1, 2)})
    for value, data in (quotas, {"plan": "pro", "cpu": {"limit": 4}}), (days, {"d1": "2026-01-02"}):
        assert (value.to_dict(), type(value).from_dict(data)) == (data, value)


def test_a_member_that_is_only_nullable_stands_for_null(package):
    team, data = package.models.Team(cpu=package.models.Quota(limit=4), disk=None), {"cpu": {"limit": 4}, "disk": None}
    assert (team.to_dict(), package.models.Team.from_dict(data)) == (data, team)


def test_the_key_goes_in_the_header_that_serves_most_operations(package):
    requests = []
    transport = httpx.MockTransport(lambda request: requests.append(request) or httpx.Response(200))
    client = package.root.AuthenticatedClient("http://127.0.0.1", token="secret", httpx_args={"transport": transport})
    package.module("api.things.get_a").sync_detailed(client=client)
    assert (requests[0].headers["x-api-key"], "authorization" in requests[0].headers) == ("secret", False)
    first, last = (" ".join(package.module(f"api.things.get_{name}").call.__doc__.split()) for name in "ac")
    assert "needs a client" not in first
    assert "`auth_header_name='Authorization', prefix='Bearer'`, and X-Team in its `headers`" in last
