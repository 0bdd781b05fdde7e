"""A `Policy` on a runtime that does not ask."""

import json

import pytest

from beeuni import Policy, TurnError, models
from beeuni._core.permissions.tool_calls import carried_out
from beeuni.testing import Gate, Say, Subagent, Tool

POLICY = Policy(commands=["echo *"], edit=["src/**"])


def bash(command, **options):
    return Tool("bash", {"command": command}, **options)


def write(path, **options):
    return Tool("write", {"filePath": path, "content": "x"}, **options)


def unguarded(session, policy=POLICY):
    with pytest.raises(TurnError) as caught:
        session.run("go", on_permission=policy, timeout=60)
    assert caught.value.code == "UNGUARDED"
    return str(caught.value)


@pytest.fixture(params=["opencode", "pi"])
def session(request, project, server):
    server.values.harness = request.param
    return project.sessions.create()


def test_an_unasked_edit_aborts_the_turn(rig):
    never = Gate()
    rig.faults.fail("get_agent_config", 403)  # or the real runtime's settings would show it before the prompt
    folder = rig.session.exec(["pwd", "-P"]).stdout.strip() if rig.is_real else "/workspace"
    rig.plan("go", [write("src/fine.py"), write(f"{folder}/src/also_fine.py"), write("setup.py"), never])
    rig.plan("next", [Say("Free.")])
    message = unguarded(rig.session)
    assert all(words in message for words in ("setup.py", "permission.edit", "ask_edits=True"))
    assert rig.session.run("next", timeout=60).text == "Free."
    never.open()


@pytest.mark.parametrize(
    "call",
    [
        bash("make"),
        bash("make", error="Command exited with code 2"),
        bash("make", error="Command timed out after 5 seconds"),
        Subagent("help", [bash("make"), Say("Ok")]),
        Tool("codemode", error="Error: no\n\nTool calls made before the failure (they are not undone): bash (ok)"),
    ],
)
def test_it_fails_even_if_the_turn_is_over_first(session, agent, call):
    agent.script = [call, Say("Done.")]
    assert "permission.bash" in unguarded(session)


@pytest.mark.parametrize(
    ("name", "given", "outcome", "withheld"),
    [
        ("bash", {"command": "make"}, {"status": "ok"}, "bash"),
        ("bash", {"command": "make"}, {"status": "cancelled"}, "bash"),
        ("bash", {"command": "make"}, {"status": "error", "error": "a long output..."}, "bash"),
        ("bash", {"command": "make"}, {"status": "error", "error": "A rule denies this call"}, None),
        ("bash", {"command": "make"}, {"status": "running"}, None),
        ("bash", {"command": "echo hi"}, {"status": "ok"}, None),
        ("bash", {"command": f"echo {'a' * 200}; make"}, {"status": "ok"}, "bash"),
        ("write", {"path": "src/a.py", "content": "x" * 200}, {"status": "ok"}, None),
        ("write", {"path": "setup.py", "content": "x" * 200}, {"status": "ok"}, "edit"),
        ("write", {"content": "x" * 200, "path": "setup.py"}, {"status": "ok"}, "edit"),
        ("read", {"path": "setup.py"}, {"status": "ok"}, None),
    ],
)
def test_the_calls_in_a_script_are_judged_by_what_pi_keeps_of_them(name, given, outcome, withheld):
    whole = json.dumps(given, separators=(",", ":"))
    inner = {"name": name, "args": whole if len(whole) <= 200 else f"{whole[:197]}...", **outcome}
    state = {"status": "completed", "input": {"code": ""}, "metadata": {"calls": [inner]}}
    place = {"id": "prt_1", "sessionID": "ses_1", "messageID": "msg_1", "callID": "call_1"}
    script = models.ToolPart.from_dict({**place, "type": "tool", "tool": "codemode", "state": state})
    verdicts = [POLICY.withheld_permission(call) for _, call in carried_out(script)]
    assert [verdict for verdict in verdicts if verdict] == ([withheld] if withheld else [])


def test_what_was_asked_denied_allowed_or_harmless_does_not_count(session, agent):
    asked = [bash("make", ask=True), bash("rm x", ask=True), Subagent("help", [bash("make", ask=True), Say("Ok")])]
    unasked = [bash("cd src"), bash("A=1"), bash("echo hi"), write("src/a.py"), Tool("read", {"filePath": "b"})]
    agent.script = [*asked, *unasked, bash("sudo x", error="A rule denies this call"), Say("Done.")]
    policy = Policy(
        commands=["echo *"], edit=["src/**"], otherwise=lambda ask: "once" if ask.command == "make" else POLICY(ask)
    )
    assert session.run("go", on_permission=policy).text == "Done."


def test_a_read_of_secrets_counts_unless_it_was_asked_or_may_be(session, agent):
    agent.script = [Tool("read", {"path": ".env.example"}), Tool("read", {"path": ".env"}, ask=True), Say("Done.")]
    assert session.run("go", on_permission=Policy(otherwise=lambda ask: "once")).text == "Done."
    agent.script = [Tool("read", {"path": "app/.env.local"}), Say("Done.")]
    assert session.run("go", on_permission=Policy(otherwise="once")).text == "Done."
    assert 'permission.read to {"*.env": "ask"' in unguarded(session, Policy(allow=["read"]))


def test_an_earlier_always_covers_only_its_own_calls(session, server, agent):
    agent.script = [bash("tox test", ask=True), Say("Done.")]
    session.run("go", on_permission="always")
    agent.script = [bash("tox"), bash("tox lint"), Say("Done.")]
    assert session.run("go", on_permission=POLICY).text == "Done."
    agent.script = [write("setup.py") if server.values.harness == "pi" else bash("tox && rm x"), Say("Done.")]
    unguarded(session)


def test_an_ask_that_may_have_been_missed_does_not_count(session, server, agent):
    agent.script = [bash("make", ask=True), Say("Done.")]
    server.faults.cut_stream(at="permission.asked")
    assert session.run("go", on_permission=Policy(otherwise=lambda ask: "once")).text == "Done."
    agent.script = [bash("make"), Say("Done.")]
    assert session.wait(session.run("go").receipt, on_permission=POLICY).text == "Done."


def test_a_call_whose_events_were_missed_gets_one_warning(session, server, agent, caplog):
    server.faults.fail("stream_events", 503, times=None)
    agent.script = [bash("make", ask=True), bash("echo hi"), Say("Done.")]
    session.run("go", on_permission=Policy(commands=["echo *"], otherwise=lambda ask: "once"))
    assert "saw no ask" not in caplog.text
    agent.script = [bash("git push"), bash("rm x"), Say("Done.")]
    assert session.run("go", on_permission=POLICY).text == "Done."
    assert (caplog.text.count("saw no ask"), "'git push'" in caplog.text) == (1, True)
