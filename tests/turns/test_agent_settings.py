"""A `Policy` reads the agent's settings before it lets a prompt go."""

import pytest

from beeuni import Beeuni, Policy, runs_unasked
from beeuni.testing import Gate, LocalServer, OpenCodeAgent, Say, Tool
from support import model, opencode
from support.turns import error_of

POLICY = Policy(commands=["git diff *"], edit=["src/**"], allow=["read"])
ASKS = {"bash": "ask", "edit": "ask"}


@pytest.fixture(params=["opencode", "pi", "newer"])
def session(request, project, server):
    if request.param == "newer":
        server.values.newer_server = True
    else:
        server.values.harness = request.param
    return project.sessions.create()


def refusal(session, policy=POLICY, **options):
    error = error_of(session.run, "go", on_permission=policy, **options)
    assert (error.code, error.receipt, error.result, error.retryable) == ("UNGUARDED", None, None, False)
    return str(error)


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if "get past the policy" in record.getMessage()]


@pytest.mark.parametrize(
    ("settings", "unasked"),
    [
        ([None], ["bash", "edit"]),
        (["allow"], ["bash", "edit"]),
        (["ask"], []),
        ([{"bash": "ask", "*": "allow"}], ["edit"]),
        ([{"*": "deny", "edit": {"src/*": "allow"}}], []),
        ([{"bash": {"rm *": "ask"}, "edit": {"**": "ask"}}], ["bash"]),
        ([ASKS, {"edit": "allow"}], ["edit"]),
        ([ASKS, {"bash": {"ls": "allow"}, "edit": 1}], []),
        (["allow", ASKS], []),
    ],
)
def test_which_rule_is_the_catch_all(settings, unasked):
    assert runs_unasked(*settings) == unasked


def test_nothing_is_sent_to_an_agent_that_does_not_ask_until_it_does(session, server):
    server.values.permission = None
    assert all(words in refusal(session) for words in ("{bash: ask, edit: ask, read: ", "beeuni.yaml", "built-in"))
    server.values.permission = {"bash": "ask"}
    assert "{edit: ask}" in refusal(session, idempotency_key="k")
    assert server.received("create_prompt") == []
    server.values.permission = ASKS
    assert session.run("go", on_permission=POLICY).text


def test_only_what_the_policy_restricts_must_be_asked_for(session, server):
    server.values.permission = {"bash": "ask"}
    for policy in Policy(edit=["**"]), Policy(otherwise="once"):
        assert session.run("go", on_permission=policy).text
    refusal(session, Policy(edit=["**", "!*.pem"]))


def test_the_settings_are_read_once_for_each_agent(session, server, caplog):
    server.values.agent_permissions = {"bold": "allow"}
    for _ in range(3):
        session.run("go", on_permission=POLICY)
    assert len(server.received("get_agent_config")) == (server.values.harness != "pi")
    assert "'bold'" in refusal(session, agent="bold")
    assert warnings(caplog) == []


def test_an_agents_own_rules_outrank_those_for_all(session, server):
    server.values.permission, server.values.agent_permissions = "allow", {"careful": ASKS}
    assert session.run("go", on_permission=POLICY, agent="careful").text
    refusal(session)


def test_narrower_allowances_get_one_warning(session, server, caplog):
    bash = {"*": "ask", "git diff *": "allow", "git *": "allow", "rm *": "deny"}
    server.values.permission = {"bash": bash, "edit": {"*": "ask", "src/*": "allow", "*.md": "allow"}}
    for _ in range(2):
        session.run("go", on_permission=POLICY)
    [warning] = warnings(caplog)
    assert "allow bash 'git *', edit '*.md'" in warning
    assert ("read '.env'" in warning) == (server.values.harness == "pi")  # which has no rule of its own for it


@pytest.mark.parametrize("status", [403, 404])
def test_settings_that_cannot_be_read_get_one_warning(session, server, caplog, status):
    server.values.permission = None
    for operation in "get_snapshot", "get_agent_config":
        server.faults.fail(operation, status, times=None)
    for _ in range(2):
        session.run("go", on_permission=POLICY)
    [warning] = warnings(caplog)
    assert "could not be read" in warning


def test_an_outage_does_not_turn_the_check_off(session, server):
    server.values.permission = None
    for operation in "get_snapshot", "get_agent_config":
        server.faults.fail(operation, 500, times=2)
    refusal(session)


def test_a_call_that_joins_skips_the_check(session, server, agent):
    finish = Gate()
    server.values.permission, agent.script = None, [finish, Say("Done.")]
    receipt = session.send("go", idempotency_key="k")
    with session.run_stream("go", idempotency_key="k", on_permission=POLICY) as turn:
        finish.open()
        assert turn.result().text == "Done."
    assert session.wait(receipt, on_permission=POLICY).text == "Done."
    assert session.run("go", idempotency_key="k", on_permission=POLICY).text == "Done."
    assert error_of(session.run, "more", idempotency_key="other", on_permission=POLICY).code == "UNGUARDED"


def test_a_stopped_session_is_judged_by_the_manifest_with_no_boot(session, server):
    server.values.permission = "allow"
    with session:
        text = session.run("go", idempotency_key="k").text
    assert session.run("go", idempotency_key="k", on_permission=POLICY).text == text
    assert error_of(session.run, "more", idempotency_key="other", on_permission=POLICY).code == "UNGUARDED"
    assert session.get().status == "stopped"


def test_opencode_with_its_default_settings(tmp_path, caplog):
    scripted = model.Model()
    scripted.plan("go", [Tool("read", {"filePath": name}) for name in ("a.py", ".env")] + [Say("Done.")])
    with model.serving(scripted) as url:
        agent = OpenCodeAgent(opencode.require_binary(), env=opencode.offline_environment(tmp_path, url))
        with LocalServer(agent) as server, Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
            session = client.project(server.project_id).sessions.create()
            assert "ask_edits=True" in refusal(session)
            for name in "a.py", ".env":
                session.files.upload((name, b"TEXT=1"))
            result = session.run("go", on_permission=Policy(edit=["**"], allow=["read"]), timeout=60)
    assert [call.state.status for call in result.tool_calls] == ["completed", "error"]
    assert [ask.patterns for ask in result.denied] == [[".env"]]
    assert warnings(caplog) == []
