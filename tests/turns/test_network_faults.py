"""The promise holds whatever the network does."""

import asyncio

import pytest

from beeuni import ApiError, AuthError, Clock, NetworkError, TurnTimeoutError
from beeuni.testing import Gate, Question, Say, Subagent, Think, Tool
from support.turns import error_of

ECHO = Tool("bash", {"command": "echo hi"}, output="hi\n", ask=True)
STEPS = [Think("Hm, ", "so."), Say("One ", "two ", "three. "), ECHO, Question("Sure?", ["Yes"]), Say("Four ", "five.")]
SCRIPTED = pytest.mark.parametrize(("rig", "flavour"), [("scripted", "sync"), ("pi", "async")], indirect=True)


def run_and_check(rig, prompt="go"):
    asks = []
    rig.plan(prompt, STEPS)
    handlers = {
        "on_permission": lambda ask: asks.append("permission") or "once",
        "on_question": lambda ask: asks.append("question") or ["Yes"],
    }
    with rig.session.run_stream(prompt, **handlers) as turn:
        assert "".join(turn.text_stream) == "One two three. Four five."
        assert turn.result().text == "Four five."
    assert (asks, len(rig.prompts_sent())) == (["permission", "question"], 1)


@SCRIPTED
@pytest.mark.parametrize("position", range(0, 48, 3))
def test_the_stream_may_drop_anywhere(rig, position):
    rig.faults.cut_stream(skip=position, mid_frame=position % 2 == 1)
    run_and_check(rig)


@pytest.mark.parametrize("lost", ["message.part.delta", "permission.asked"])
def test_a_cut_swallows_an_event_for_good(rig, lost):
    rig.faults.cut_stream(lost, skip=3 if lost == "message.part.delta" else 0)
    run_and_check(rig)


@SCRIPTED
@pytest.mark.parametrize(
    "fault",
    [
        lambda faults: faults.swallow("session.*", times=None),
        lambda faults: faults.swallow("*.asked", times=None),
        lambda faults: faults.swallow("message.updated", times=None),
        lambda faults: faults.silence_stream("message.part.delta", skip=3),
        lambda faults: faults.silence_stream(times=None),
        lambda faults: faults.fail("stream_events", 502, times=None),
        lambda faults: faults.fail("stream_events", 403, times=None),
        lambda faults: faults.stall("stream_events", times=None),
        lambda faults: faults.drop("create_prompt", after=True),
        lambda faults: faults.drop("create_prompt", times=3),
        lambda faults: faults.fail("create_prompt", 503, after=True),
        lambda faults: faults.drop("answer_*", after=True, times=3),
        lambda faults: faults.fail("answer_*", 502, times=3),
        lambda faults: faults.fail("list_messages", 500, times=4),
        lambda faults: faults.drop("get_statuses", times=7),
        lambda faults: faults.fail("*", 429, headers={"Retry-After": "2"}, skip=4, times=3),
        lambda faults: (faults.replace_ids(), faults.drop("create_prompt", after=True, times=2)),
    ],
    ids=[
        *("no idle", "no asks", "no messages", "silent midway", "always silent", "never opens", "stream refused"),
        *("stream stalls", "prompt's reply lost", "prompt lost", "stored and 503", "answers' replies lost"),
        *("answers fail", "reads fail", "reads drop", "rate limit", "new id and lost replies"),
    ],
)
def test_a_transient_fault_costs_nothing(rig, fault):
    fault(rig.faults)
    run_and_check(rig)


def test_the_token_rotates_and_the_sandbox_moves_mid_turn(connect, server, agent):
    gate = Gate()
    agent.script = [Say("One ", gate, "two."), ECHO, Say("Done.")]
    session = connect(api_key=lambda: server.api_key).project(server.project_id).sessions.create()
    with session.run_stream("go", on_permission="once") as turn:
        texts = iter(turn.text_stream)
        assert next(texts) == "One "
        server.faults.rotate_key()
        server.faults.move_runtime(session.session_id)
        gate.open()
        assert "".join(texts) == "two.Done."


def test_a_subagents_ask_is_found_with_no_events_and_its_idle_ends_nothing(rig):
    asks = []
    rig.plan("delegate", [Subagent("look", [ECHO, Say("Child.")]), Say("Parent.")])
    rig.faults.silence_stream("session.created", times=None)
    assert rig.session.run("delegate", on_permission=lambda ask: asks.append(ask) or "once").text == "Parent."
    assert len(asks) == 1


def test_the_ask_of_a_subagents_subagent_is_found_with_no_events(session, server, agent):
    agent.script = [Subagent("a", [Subagent("b", [ECHO, Say("Grandchild.")]), Say("Child.")]), Say("Parent.")]
    server.faults.silence_stream("session.created", times=None)
    assert session.run("go", on_permission="once").text == "Parent."


def test_an_idle_that_comes_before_the_answer_shows_is_no_empty_success(session, server, agent):
    speaking, lag = Gate(), Gate()
    agent.script = [Say(speaking, "The answer.")]
    with session.run_stream("go") as turn:
        speaking.wait_until_reached()
        server.faults.lag_transcript(session.session_id, lag)
        server.faults.delay("list_prompts", lag, skip=2)
        speaking.open()
        assert next(iter(turn.text_stream)) == "The answer."
        server.faults.lag_transcript(session.session_id, 0.2)
        lag.open()
        assert turn.result().text == "The answer."


@pytest.mark.parametrize(("step", "expected"), [(Say, "abEnd."), (Think, "End.")])
def test_a_delta_before_its_part_is_neither_lost_nor_doubled(session, server, agent, step, expected):
    gate = Gate()
    agent.script = [step("a", gate, "b"), Say("End.")]
    server.faults.swallow("message.part.updated", skip=2)
    with session.run_stream("go") as turn:
        gate.wait_until_reached()
        part = session.messages().messages[-1].parts[-1]
        server.faults.emit(session.session_id, {"type": "message.part.updated", "properties": {"part": part.to_dict()}})
        gate.open()
        assert "".join(turn.text_stream) == expected


@pytest.mark.parametrize("hindrance", [None, "list_messages", "create_prompt", "start_session", "retries"])
def test_one_deadline_covers_reads_retries_and_pauses(connect, session, server, agent, hindrance):
    gate = Gate()
    agent.script = [Say("So far", gate, " and the rest.")]
    # Only a client that has not just created the session reads its messages before the prompt.
    session = connect(clock=Clock(), timeout=3600).session(session.project_id, session.session_id)
    if hindrance == "retries":
        server.faults.fail("list_messages", 429, headers={"Retry-After": "60"}, times=None)
    elif hindrance:
        server.faults.stall(hindrance, after=True)
    with pytest.raises(TurnTimeoutError, match=session.session_id) as caught:
        session.run("go", timeout=0.7)
    assert hindrance or caught.value.result.text == "So far"
    server.faults.clear()
    gate.open()
    if hindrance in (None, "create_prompt"):
        assert session.wait(caught.value.receipt).text == "So far and the rest."
    else:
        assert (caught.value.receipt, server.received("create_prompt")) == (None, [])


def test_an_outage_that_lasts_is_an_error_with_the_way_back(session, server, agent):
    agent.script = [Say("Done.")]
    session.ensure_ready()
    server.faults.drop("get_statuses", times=None)
    with pytest.raises(NetworkError) as caught:
        session.run("go", ready_timeout=3)
    server.faults.clear()
    assert session.wait(caught.value.receipt).text == "Done."


@pytest.mark.parametrize("stored", [True, False])
def test_send_does_not_repeat_and_its_errors_receipt_settles_the_doubt(session, server, stored):
    server.faults.drop("create_prompt", after=stored)
    with pytest.raises(NetworkError) as caught:
        session.send("go")
    assert len(server.received("create_prompt")) == 1
    session.run("another")
    assert [session.wait(caught.value.receipt).text[-2:] for _ in range(2)] == ["go", "go"]
    assert len(session.messages().messages) == 4


@pytest.mark.parametrize("replaced", [True, False])
def test_a_transcript_far_behind_is_not_taken_for_a_deleted_prompt(session, server, background, replaced):
    lag, asked_twice = Gate(), Gate()
    session.ensure_ready()
    server.faults.replace_ids(replaced)
    server.faults.lag_transcript(session.session_id, lag)
    server.faults.delay("get_turns", asked_twice, skip=1)
    answer = background(session.run, "go", recovery_grace=0)
    asked_twice.wait_until_reached(10)
    lag.open()
    asked_twice.open()
    assert answer.result().text.endswith("go")


def test_a_token_function_that_fails_mid_turn_leaves_the_way_back(connect, server, session):
    def token():
        return 1 / 0 if server.received("create_prompt") else server.api_key

    with pytest.raises(AuthError, match="ZeroDivisionError") as caught:
        connect(api_key=token).session(session.project_id, session.session_id).run("go")
    assert session.wait(caught.value.receipt).text.endswith("go")


@pytest.mark.parametrize("flavour", ["async"])
def test_the_timeout_bounds_an_async_token_function(connect, session):
    client = connect(api_key=lambda: asyncio.Event().wait())
    with pytest.raises(TurnTimeoutError):
        client.session(session.project_id, session.session_id).run("go", timeout=0.2)


def test_a_refused_prompt_is_not_repeated_and_has_no_receipt(connect, server):
    seen = []
    session = connect(on_error=seen.append).project(server.project_id).sessions.create()
    server.faults.fail("list_messages", 500)
    server.faults.fail("create_prompt", 402)
    with pytest.raises(ApiError) as caught:
        session.run("go")
    assert (caught.value.receipt, seen, len(server.received("create_prompt"))) == (None, [caught.value], 1)


def test_a_timeout_before_the_prompt_is_stored_names_the_failure(session, server):
    session.ensure_ready()
    server.faults.fail("list_messages", 500, body={"error": "the disk is full"}, times=None)
    errors = (error_of(session.run, "go", timeout=seconds) for seconds in (0.3, 1, 4))
    assert "the disk is full" in next(error for error in errors if error.last_cause).message
