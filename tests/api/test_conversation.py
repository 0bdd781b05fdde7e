"""The inbox, compaction, rewinding, history and the helpers that read messages and errors."""

import json
import queue
from datetime import timedelta

import httpx
import pytest
from attrs import evolve

import beeuni
from beeuni import ApiError, NotFoundError, TurnError
from beeuni.testing import Fail, FastClock, Say, Think, Tool


def prompts_in(messages):
    return [message.parts[0].text for message in messages if message.info.role == "user"]


def test_the_inbox(session, server):
    server.faults.fail_delivery("no")
    with pytest.raises(TurnError):
        session.run("first")
    prompts = session.prompts
    [failed] = prompts.hold()
    assert (failed.state, failed.last_error) == ("failed", "no")
    assert prompts.edit(failed.prompt_id, "edited").text == "edited"
    prompts.retry(failed.prompt_id)
    made = prompts.create(["a", {"type": "text", "text": "b"}], client_message_id="key")
    assert prompts.create("ignored", client_message_id="key").prompt_id == made.prompt_id
    session.run("last")
    assert (prompts_in(session.history()), prompts.list()) == (["edited", "a", "last"], [])
    with pytest.raises(ApiError, match="already"):
        prompts.delete(made.prompt_id)


@pytest.mark.parametrize("rig", ["scripted", "opencode"], indirect=True)
def test_rewind_its_undo_and_compact(rig):
    session = rig.session
    rig.plan("", [Say("fine")])
    session.run("one")
    second = session.run("two").receipt.message_id
    with pytest.raises(NotFoundError):
        session.rewind("msg_unknown")
    assert session.rewind(second).revert.message_id == second
    with pytest.raises(NotFoundError):  # though the runtime answers with the rewind that is staged
        session.rewind("msg_unknown")
    assert session.rewind(session.history()[-1].info.id).revert
    assert session.restore_rewind().revert is None
    session.rewind(second)
    assert session.run("three").text == "fine"
    assert prompts_in(session.history()) == ["one", "three"]
    assert session.compact() in ("rig/scripted", "scripted/echo")
    assert session.history()[-1].info.summary is True


def test_pi_has_fewer_capabilities(session, server):
    server.values.harness = "pi"
    capabilities = session.ensure_ready().capabilities
    assert [beeuni.runtime_supports(each, "session.compact") for each in (capabilities, None, ["x"])] == [
        False,
        True,
        True,
    ]
    for call in session.compact, session.restore_rewind:
        with pytest.raises(ApiError) as caught:
            call()
        assert (caught.value.status, caught.value.code) == (501, "feature_not_supported")


def test_a_long_history_is_read_in_large_pages_if_they_fit(connect, session, server, agent):
    agent.script = [Tool("read", {})] * 400
    session.run("long")
    whole = session.history()
    assert (len(whole), len(server.received("list_history"))) == (402, 2)
    most = len(json.dumps([message.to_dict() for message in whole])) // 2
    assert connect(max_response_bytes=most).session(server.project_id, session.session_id).history() == whole


def test_history_and_the_sync_controller_follow_cursors(connect, session, server, agent):
    agent.script = [Tool("read", {})] * 110
    session.run("long")
    whole, snapshots = session.history(), queue.Queue()
    assert (len(whole), len(server.received("list_history"))) == (112, 2)
    with connect(clock=FastClock(100)).session(server.project_id, session.session_id).sync_controller() as view:
        assert (view.get_snapshot().messages, view.get_snapshot().has_older) == (tuple(whole[-10:]), True)
        view.subscribe(snapshots.put)
        agent.script = [Tool("read", {})] * 20
        session.run("more")
        newest = session.messages(limit=1).messages[0].info.id
        while snapshots.get(timeout=20).messages[-1].info.id != newest:
            pass
        view.load_older()
        assert not view.load_older().has_older
        assert [each.info.id for each in view.get_snapshot().messages] == [each.info.id for each in session.history()]
        server.faults.fail("list_history", 410)
        while (snapshot := snapshots.get(timeout=20)).freshness != "error":
            pass
        assert len(snapshot.messages) == 134
        with pytest.raises(queue.Empty):
            snapshots.get(timeout=0.3)
        assert view.reconcile().freshness == "fresh"
        server.faults.move_runtime(session.session_id)
        with pytest.raises(NotFoundError):
            view.reconcile()


@pytest.mark.parametrize("change", ["stopped", "moved"])
def test_a_new_sync_controller_finds_a_sandbox_that_its_handle_lost(client, session, server, change):
    session.run("one")
    if change == "stopped":
        client.session(server.project_id, session.session_id).stop()
    else:
        server.faults.move_runtime(session.session_id)
    with session.sync_controller() as view:
        assert prompts_in(view.get_snapshot().messages) == ["one"]


def test_classify_turn(session, agent):
    agent.script = [Think("hm"), Tool("web_search", {}, output='{"success": false, "error": "quota"}'), Fail("down")]
    with pytest.raises(TurnError):
        session.run("go")
    messages = session.history()
    _, call, failure = map(beeuni.classify_turn, messages)
    assert [part.kind for part in call.parts] == ["step", "reasoning", "tool", "step"]
    assert (call.parts[2].tool.status, call.parts[2].tool.error, call.is_empty) == ("error", "quota", False)
    assert (failure.error.message, failure.is_empty) == ("down", False)
    assert beeuni.classify_turn(evolve(messages[1], parts=messages[1].parts[:1])).is_empty


def test_status_words(session):
    words = [beeuni.session_list_status(evolve(session.info, status=each)) for each in ("queued", "completed", "new")]
    assert words == ["starting", "done", "stopped"]
    assert beeuni.SESSION_LIST_STATUS[beeuni.session_list_status(session.info, 1)].tone == "actionable"
    assert (
        beeuni.session_list_status(evolve(session.info, status="stopped", metadata={"legacy_migration": 1})) == "legacy"
    )
    assert beeuni.session_connection_label("live") is None
    assert beeuni.session_connection_label("waking").description == beeuni.SESSION_NOTICE["waking"]
    assert list(map(beeuni.turn_retry_label, (5, 0, None))) == ["Retrying in 5s", "Retrying now", "Waiting to retry"]
    assert beeuni.turn_retry_label(timedelta(seconds=5)) == "Retrying in 5s"


@pytest.mark.parametrize(
    ("error", "matches"),
    [
        (ApiError("x", code="runtime_not_ready"), 3),
        ({"error": "OpenCode not ready"}, 3),
        (httpx.Response(503, json={"code": "runtime_not_ready"}), 3),
        ("sandbox not ready (status: stopped)", 2),
        (beeuni.SessionNotReadyError("x"), 1),
        (ApiError("runtime_not_ready_timeout", status=503), 0),
    ],
)
def test_each_predicate_includes_the_one_before(error, matches):
    tests = beeuni.is_runtime_starting_error, beeuni.is_sandbox_not_ready_error, beeuni.is_runtime_not_ready_response
    assert [test(error) for test in tests] == [index < matches for index in range(3)]
    assert beeuni.classify_send_error(error) == ("runtime-not-ready" if matches else "runtime-error")
    assert (beeuni.parse_billing_error(error), beeuni.format_billing_error_for_ui(error)) == (error, None)


def test_any_402_parses_as_a_billing_error():
    for body, expected in (None, ("payment is required", "402")), ({"error": "Top up", "code": "c"}, ("Top up", "c")):
        error = httpx.HTTPStatusError("x", request=None, response=httpx.Response(402, json=body))
        billing = beeuni.parse_billing_error(error)
        assert beeuni.is_billing_error(billing)
        assert (billing.message, billing.code) == expected
