"""The log in place of the transcript route, and other routes that are gone."""

import pytest

from beeuni import ApiError, NotFoundError
from beeuni.testing import Compact, Fail, FollowThrough, Say, Spend, Subagent, Think, Tool, Truncate
from support.turns import code_of


def outline(messages):
    def content(part):
        return part.text if part.type in ("text", "reasoning") else (part.tool, part.state.input, part.state.output)

    return [(m.info.id, m.info.parent_id, [(part.id, content(part)) for part in m.parts]) for m in messages]


def test_a_saved_turn_equals_the_live_one_and_wakes_nothing(session, server, agent, other):
    long = "é" * 200_000
    agent.script = [Think("Hm"), Tool("bash", {"command": "cat"}, output="ok"), Spend(input=7, output=3), Say(long)]
    live = session.run("Go")
    session.stop()
    start = len(server.received())
    saved = other.poll(live.receipt).result
    assert (saved.text, saved.usage) == (long, live.usage)
    assert outline(saved.messages) == outline(live.messages) == outline(other.transcript_sync().messages)
    assert {request.method for request in server.received()[start:]} == {"GET"}
    assert len(server.received("get_transcript")) == 1


@pytest.mark.parametrize(("last", "code"), [(Fail("no", 400), "FAILED"), (Truncate(), "OUTPUT_LIMIT")])
def test_a_saved_turn_keeps_its_error(session, agent, other, last, code):
    agent.script = [Say("Half"), last]
    receipt = session.send("Go")
    assert code_of(session.wait, receipt) == code
    session.stop()
    assert other.poll(receipt).error.code == code


def test_a_saved_turn_goes_on_past_a_compaction(session, agent, other):
    agent.script = [Tool("read", {"path": "a"}), Compact("So far"), Say("Done")]
    receipt = session.run("Go").receipt
    session.stop()
    result = other.poll(receipt).result
    assert result.text == "Done"
    assert [message.text for message in result.messages if message.info.summary] == ["So far"]


def test_windows_page_back_to_the_start_and_into_a_subagent(session, agent):
    agent.script = [Subagent("Look", [Say("Seen")]), Say("Done")]
    results = [session.run(text) for text in ("One", "Two")]
    texts, before = [], None
    while True:
        window = session.transcript_sync(limit=2, before=before)
        texts[:0] = [message.text for message in window.messages]
        if not (before := window.next_cursor):
            break
    assert texts == ["One", "", "Done", "Two", "", "Done"]
    child = results[0].tool_calls[0].state.metadata["sessionId"]
    assert [message.text for message in session.transcript_sync(child=child).messages] == ["Look", "Seen"]
    assert not session.transcript_sync(child="ses_unknown").available
    with pytest.raises(ValueError, match="next_cursor"):
        session.transcript_sync(before="msg_1")


def test_the_brief_transcript_is_cut_as_the_server_would(session, agent):
    assert session.transcript().messages == []
    agent.script = [Tool("bash", {"command": "ls"}, output="a\nb"), Say("one\n\ntwo " + "x" * 200)]
    session.run("Go")
    session.stop()
    _, step, answer = session.transcript(chars=80).messages
    assert (answer.text, step.tools[0].output) == ("one two " + "x" * 72, None)
    _, step, answer = session.transcript(detail="full").messages
    assert answer.text.startswith("one\n\ntwo")
    assert (step.tools[0].input, step.tools[0].output) == ('{"command": "ls"}', "a\nb")


def test_a_deleted_session_is_not_taken_for_an_empty_one(session):
    session.delete()
    for read in session.transcript, session.transcript_sync:
        with pytest.raises(NotFoundError):
            read()


def test_a_retired_route_is_a_feature_that_is_not_supported(project):
    with pytest.raises(ApiError) as caught:
        project.sessions.ensure_warm()
    assert (caught.value.code, caught.value.retryable) == ("feature_not_supported", False)


def test_a_conversation_that_moved_to_pi_is_not_taken_for_opencodes_if_no_capability_is_listed(server, project, agent):
    server.values.newer_server, server.values.harness = False, "opencode"
    session = project.sessions.create()
    conversation = session.run("One").messages[0].info.session_id
    session.stop()
    server.values.newer_server, server.values.start_lists_capabilities = True, False
    agent.script = [Say("A"), FollowThrough(), Say("B")]
    results = [session.run(text) for text in ("Two", "Three")]
    assert {(result.text, result.messages[0].info.session_id) for result in results} == {("A\n\nB", conversation)}
    assert len(server.received("get_health")) == 1
