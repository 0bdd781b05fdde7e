import json
import re

import contract
import pytest

from beeuni_client import api

OPERATIONS = {name: "{method} {path}".format(**contract.operations()[name]) for name in contract.offered()}


@pytest.fixture(autouse=True)
def only_operations_with_a_method(monkeypatch):
    """The local server need not serve the others yet."""
    for name in api.ROUTES.keys() - OPERATIONS.keys():
        monkeypatch.delitem(api.ROUTES, name)


def test_it_knows_every_operation_and_only_reads(beeuni, server):
    known = {}
    for server.values.newer_server in False, True:
        report = json.loads(beeuni("doctor", "--json").out)
        known |= report["present"] | report["unchecked"]
    assert known == OPERATIONS
    assert {request.method for request in server.received()} == {"GET"}


def test_it_lists_what_a_deployment_lacks_and_what_it_cannot_check(beeuni, server):
    paths = {}
    for name, route in OPERATIONS.items():
        method, path = route.split()
        if name != "delete_session" and not path.startswith("/p/"):
            paths.setdefault("/v1" + re.sub("_id}", "Id}", path), {})[method.lower()] = {}
    server.faults.fail("get_openapi", 200, body={"paths": paths})
    unchecked, missing = beeuni("doctor", status=10).out.split("Missing")
    assert "stream_events" in unchecked
    assert missing.split()[1:] == ["delete_session", "DELETE", "/projects/{project_id}/sessions/{session_id}"]


def test_it_recognises_a_server_that_is_older_than_the_sdk(beeuni, server):
    assert json.loads(beeuni("doctor", "--json").out)["older"] is False
    server.values.older_server = True
    done = beeuni("doctor", "--json", status=10)
    assert (json.loads(done.out)["older"], "create_prompt" in json.loads(done.out)["missing"]) == (True, True)
    assert "older than this SDK" in done.err


@pytest.mark.parametrize(("is_newer", "words"), [(False, "the older generation"), (True, "the newer generation")])
def test_it_names_the_generation(beeuni, server, is_newer, words):
    server.values.newer_server = is_newer
    assert f"Service: {words}" in beeuni("doctor").out
    assert json.loads(beeuni("doctor", "--json").out)["newer"] is is_newer


@pytest.mark.parametrize(
    ("is_newer", "rules", "asks", "words"),
    [
        (True, "ask", [True, True], "'build' asks before commands and edits"),
        (True, None, [False, False], "does not ask before commands and edits"),
        (True, {"bash": {"*": "ask", "ls": "allow"}}, [True, False], "does not ask before edits"),
        (False, {"edit": "ask"}, [None, True], "might not ask before commands"),
    ],
)
def test_it_says_whether_the_default_agent_asks(beeuni, server, is_newer, rules, asks, words):
    server.values.newer_server, server.values.agent_permissions = is_newer, {"build": rules}
    assert words in beeuni("doctor").out
    assert list(json.loads(beeuni("doctor", "--json").out)["asking"]["asks"].values()) == asks


def test_it_checks_the_agent_that_is_named_and_goes_on_if_it_cannot(beeuni, server):
    server.values.newer_server, server.values.agent_permissions = True, {"bold": "allow"}
    assert "'bold' does not ask" in beeuni("doctor", "--agent-name", "bold").out
    server.faults.fail("get_agent_config", 403, body={"error": "managers only"})
    assert "could not be read: managers only" in beeuni("doctor").out


def test_it_says_whether_the_workspace_gets_a_repository(beeuni, server, project):
    def repository(*arguments):
        found = json.loads(beeuni("doctor", "--json", *arguments).out)["repository"]
        return found["present"], found["explanation"]

    assert repository("--boot")[0] is True
    server.values.newer_server = True
    assert repository()[0] is None
    assert not server.received("create_session")
    present, explanation = repository("--boot")
    assert (present, "workspace.repos" in explanation) == (False, True)
    server.values.repo_path = "/workspace"
    server.faults.fail_setup("no access")
    assert repository("--boot") == (False, "the clone into /workspace failed: no access")
    assert not list(project.sessions.list())


def test_with_no_project_it_lists_them(beeuni, server, monkeypatch):
    monkeypatch.delenv("BEEUNI_PROJECT_ID")
    assert server.project_id in beeuni("doctor").out


@pytest.mark.parametrize(("status", "body"), [(404, None), (200, "<html>"), (200, []), (200, {"paths": None})])
def test_a_deployment_with_no_description(beeuni, server, status, body):
    server.faults.fail("get_openapi", status, body=body)
    done = beeuni("doctor", status=10)
    assert "accepts the key" in done.out
    assert "no operation can be checked" in done.err
