"""The compact and the saved transcript."""

import pytest

from beeuni import ApiError
from beeuni.testing import Gate, Say, Subagent, Think, Tool


def test_the_compact_transcript_leaves_out_what_tools_saw(session, agent):
    agent.script = [Think("hm"), Tool("bash", {"command": "ls"}, output="secret.txt"), Say("a\n\n  b " + "c" * 900)]
    session.run("go")
    brief = session.transcript()
    prompt, call, answer = brief.messages
    assert (brief.source, brief.complete, prompt.text, answer.parent_id) == ("live", True, "go", prompt.id)
    assert (call.tools[0].tool, call.tools[0].output, call.reasoning_omitted) == ("bash", None, True)
    assert (answer.text[:4], len(answer.text)) == ("a b ", 700)
    assert [len(message.text) for message in session.transcript(limit=1, chars=80).messages] == [80]
    assert session.transcript(detail="full").messages[1].tools[0].output == "secret.txt"


def test_the_saved_transcript_is_whole_and_needs_no_sandbox(rig):
    rig.plan("delegate", [Subagent("look around", [Say("found")]), Say("done")])
    rig.plan("look around", [Say("found")])
    session = rig.session
    session.run("delegate")
    live = session.messages().messages
    session.stop()
    saved = session.transcript_sync()
    assert (saved.source, saved.complete, saved.total) == ("mirror", True, None if rig.is_newer else len(live))
    assert [message.parts for message in saved.messages] == [message.parts for message in live]
    [task] = [part for message in saved.messages for part in message.parts if part.type == "tool"]
    child = session.transcript_sync(child=task.state.metadata["sessionId"])
    assert "found" in [part.text for part in child.messages[-1].parts if part.type == "text"]
    assert session.transcript().source == "mirror"
    assert session.get().status == "stopped"


def test_saved_windows_run_backwards_and_are_capped(session, agent):
    agent.script = [Say("x" * 600_000)]
    session.run("one")
    session.run("two")
    newest = session.transcript_sync(limit=500)
    older = session.transcript_sync(before=newest.next_cursor)
    assert (len(newest.messages), len(older.messages), newest.total) == (2, 2, 4)
    assert (newest.complete, older.complete, older.next_cursor) == (False, False, None)
    assert len(session.transcript_sync(limit=1).messages) == 1
    with pytest.raises(ApiError, match="cursor"):
        session.transcript_sync(before="nonsense")


def test_a_running_turn_is_not_saved_yet(session, agent):
    agent.script = [Say("begun", gate := Gate())]
    with session.run_stream("go") as turn:
        next(iter(turn.text_stream))
        saved = session.transcript_sync()
        assert (saved.available, saved.complete, saved.total, saved.messages) == (True, True, 0, [])
        gate.open()
        turn.result()
    assert session.transcript_sync().total == 2


def test_a_session_that_never_booted_has_no_transcript(project, server):
    server.faults.slow_boot(Gate())
    saved = project.sessions.create().transcript_sync()
    assert (saved.available, saved.source) == (False, "none")
