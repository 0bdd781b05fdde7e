"""An aborted turn leaves no ask that can still act, and an ask that cannot be listed is not lost."""

import httpx
import pytest

from beeuni import Pending
from beeuni.testing import Gate, Parallel, Question, Say, Subagent, Tool
from support.files import eventually
from support.turns import code_of, on

UNWANTED = Tool("bash", {"command": "touch unwanted"}, ask=True)
WANTED = Tool("bash", {"command": "touch wanted"}, ask=True)
UNLISTABLE = Tool("glob", {"pattern": "*.py"}, ask=True)


def first_ask(turn):
    return next(event.ask for event in turn if event.type in ("permission", "question"))


def as_another_program(rig, method, path):
    """Call the runtime without the SDK, which closes whatever it meets."""
    runtime = rig.session.ensure_ready()
    url = runtime.runtime_url + path.format(root=runtime.runtime_session_id)
    return httpx.request(method, url, headers={"authorization": f"Bearer {rig.server.api_key}"}).json()


def listed(rig):
    return [ask["id"] for kind in ("/permission", "/question") for ask in as_another_program(rig, "GET", kind)]


@on("scripted", "opencode")
@pytest.mark.parametrize("whose", ["the turn's", "the session's"])
@pytest.mark.parametrize(
    "step",
    [Parallel(UNWANTED, Question("Sure?", ["Yes"])), Subagent("look around", [UNWANTED])],
    ids=["the root's", "a subagent's"],
)
def test_an_abort_closes_the_asks(rig, whose, step):
    rig.plan("first", [step, never := Gate()])
    rig.plan("second", [Say("Two.")])
    with rig.session.run_stream("first", on_permission="wait", on_question="wait") as turn:
        first_ask(turn)
        (turn if whose == "the turn's" else rig.session).abort()
        assert listed(rig) == []
        assert code_of(turn.result) == "ABORTED"
    assert rig.session.run("second").text == "Two."
    assert [message.text for message in rig.session.history() if message.info.role == "user"] == ["first", "second"]
    never.open()


@on("scripted")
def test_a_key_that_may_not_answer_gets_a_warning(rig, caplog):
    rig.plan("first", [UNWANTED])
    assert code_of(rig.session.run, "first") == "INPUT_REQUIRED"
    rig.faults.fail("answer_permission", 403)
    rig.session.abort()
    assert "may have left an ask open" in caplog.text


def test_abort_pending_and_answers_wake_nothing(session, server):
    session.run("go")
    session.stop()
    before = len(server.received("start_session"))
    session.abort()
    assert session.pending() == Pending({}, [], [])
    assert session.answer_permission("per_1", "once") is False
    assert (len(server.received("start_session")), session.get().status) == (before, "stopped")


def test_abort_waits_for_a_boot(project, server, background):
    server.faults.slow_boot(booting := Gate())
    aborted = background(project.sessions.create().abort)
    booting.wait_until_reached()
    eventually(lambda: server.received("get_session"))
    booting.open()
    aborted.result()
    assert [sent.status for sent in server.received("abort_conversation")] == [200]
