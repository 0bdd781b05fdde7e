"""The main job, on both clients and both agents."""

import json

import pytest

from beeuni import InputRequiredError, Receipt, Reject, TurnError
from beeuni.testing import Fail, Gate, Question, Say, Subagent, Think, Tool
from support.turns import tool_states

CHUNKS = ["Hello, ", "你好，", "مرحبا ", "🌍 line\u2028separator", "\n\nsecond ", "paragraph 👩‍💻."]
ECHO = Tool("bash", {"command": "echo approved"}, output="approved\n", ask=True)


def test_text_with_reasoning_in_several_scripts(rig):
    rig.plan("greet", [Think("A greeting. ", "用中文 🤔"), Say(*CHUNKS)])
    with rig.session.run_stream("greet me 你好 🙂") as turn:
        events = list(turn)
        result = turn.result()
    assert result.text == "".join(CHUNKS)
    assert "".join(event.text for event in events if event.type == "text") == result.text
    assert "".join(event.text for event in events if event.type == "reasoning") == "A greeting. 用中文 🤔"
    assert [message.info.role for message in result.messages] == ["user", "assistant"]
    assert result.messages[0].parts[0].text == "greet me 你好 🙂"
    assert result.receipt == turn.receipt


def test_text_streams_before_the_turn_ends(rig):
    gate = Gate()
    rig.plan("count", [Say("one ", gate, "two")])
    with rig.session.run_stream("count") as turn:
        texts = iter(turn.text_stream)
        assert next(texts) == "one "
        gate.open()
        assert list(texts) == ["two"]


def test_tool_calls_show_as_events_and_stay_out_of_the_answer(rig):
    write = Tool("write", {"filePath": "hello.txt", "content": "你好\n"})
    cat = Tool("bash", {"command": "cat hello.txt"}, output="你好\n", ask=True)
    rig.plan("write", [Say("Writing. "), write, cat, Say("Done ✅")])
    with rig.session.run_stream("write it", on_permission="once") as turn:
        events = list(turn)
        result = turn.result()
    assert result.text == "Done ✅"
    assert "".join(event.text for event in events if event.type == "text") == "Writing. Done ✅"
    finished = [event.part for event in events if event.type == "tool" and event.part.state.status == "completed"]
    assert [part.tool for part in finished] == ["write", "bash"]
    assert finished[1].state.output == "你好\n"


def test_a_permission_allowed(rig):
    asks = []
    rig.plan("run", [ECHO, Say("It ran.")])
    result = rig.session.run("run it", on_permission=lambda ask: asks.append(ask) or "once")
    assert [(ask.permission, ask.patterns) for ask in asks] == [("bash", ["echo approved"])]
    assert [state.output for state in tool_states(result)] == ["approved\n"]
    assert result.text == "It ran."


def test_a_permission_refused_ends_the_turn(rig):
    rig.plan("run", [Say("Trying."), ECHO, *rig.time_to_abort, Say("It ran.")])
    with pytest.raises(TurnError) as caught:
        rig.session.run("run it", on_permission="reject")
    assert (caught.value.code, caught.value.result.text) == ("DECLINED", "Trying.")
    assert [state.status for state in tool_states(caught.value.result)] == ["error"]
    with pytest.raises(TurnError) as seen_later:
        rig.session.wait(caught.value.receipt)
    assert seen_later.value.code == "DECLINED"


def test_a_refusal_with_a_reason_lets_the_model_go_on(rig):
    rig.plan("run", [ECHO, Say("Understood.")])
    result = rig.session.run("run it", on_permission=lambda ask: Reject("Only read."))
    assert result.text == "Understood."
    assert ("Only read." in tool_states(result)[0].error) == (rig.harness != "pi")


def test_a_question(rig):
    rig.plan("ask", [Question("继续吗? 🚦", ["Yes", "No"]), Say("Going on.")])
    result = rig.session.run("ask me", on_question=lambda ask: [[ask.questions[0].options[0].label]])
    assert result.text == "Going on."
    assert "Yes" in tool_states(result)[0].output


def test_a_dismissed_question_ends_the_turn(rig):
    rig.plan("ask", [Question("Go on?", ["Yes"]), Say("Going on.")])
    with pytest.raises(TurnError) as caught:
        rig.session.run("ask me", on_question=lambda ask: None)
    assert caught.value.code == "DECLINED"


def test_a_subagent_asks_through_the_handler_and_its_text_stays_out(rig):
    asks = []
    rig.plan("delegate", [Subagent("count the lines", [ECHO, Say("Child: 一行")]), Say("Parent: done")])
    with rig.session.run_stream("delegate", on_permission=lambda ask: asks.append(ask) or "once") as turn:
        assert "".join(turn.text_stream) == "Parent: done"
        assert "Child: 一行" in tool_states(turn.result())[0].output
    (ask,) = asks
    root, child = rig.session.ensure_ready().runtime_session_id, tool_states(turn.result())[0].metadata["sessionId"]
    assert ask.session_id == (root if rig.harness == "pi" else child)
    assert rig.session.messages(child=child).messages[0].parts[0].text == "count the lines"


def test_a_provider_error_and_then_a_good_turn(rig):
    rig.plan("first", [Fail("The key is wrong", 401)])
    rig.plan("second", [Say("Fine now.")])
    with pytest.raises(TurnError, match="The key is wrong") as caught:
        rig.session.run("first")
    assert caught.value.code == "FAILED"
    assert caught.value.result.messages[-1].info.error.data.status_code == 401
    assert rig.session.run("second").text == "Fine now."


def test_a_cold_boot(rig, background):
    boot = Gate()
    rig.faults.slow_boot(boot)
    rig.plan("hello", [Say("Awake.")])
    with rig.project.sessions.create() as session:
        answer = background(session.run, "hello")
        boot.wait_until_reached()
        assert session.get().status == "provisioning"
        boot.open()
        assert answer.result().text == "Awake."


def test_a_stopped_session_wakes_with_its_history(rig):
    rig.plan("first", [Say("One.")])
    rig.plan("second", [Say("Two.")])
    rig.session.run("first")
    rig.client.session(rig.session.project_id, rig.session.session_id).stop()
    assert rig.session.run("second").text == "Two."
    assert len(rig.session.messages().messages) == 4


def test_two_turns_in_a_row(rig):
    rig.plan("first", [Say("One.")])
    rig.plan("second", [Say("Two.")])
    first, second = rig.session.run("first"), rig.session.run("second")
    assert (first.text, second.text) == ("One.", "Two.")
    assert [len(result.messages) for result in (first, second)] == [2, 2]
    assert len(rig.prompts_sent()) == 2


def test_a_stored_receipt_gives_the_answer_and_its_stream_later(rig):
    rig.plan("first", [Say("Looking. "), ECHO, Say("One.")])
    rig.plan("second", [Say("Two.")])
    stored = json.dumps(rig.session.send("first").to_dict())
    receipt = Receipt.from_dict(json.loads(stored))
    session = rig.client.session(receipt.project_id, receipt.session_id)
    assert session.wait(receipt, on_permission="once").text == "One."
    session.run("second")
    with session.turn(receipt) as turn:
        assert list(turn.text_stream) == ["Looking. ", "One."]
    assert rig.server.api_key not in stored


def test_an_ask_without_a_handler_can_be_answered_and_rejoined(rig):
    rig.plan("run", [ECHO, Question("More?", ["No"]), Say("It ran.")])
    session = rig.session
    with pytest.raises(InputRequiredError, match="on_permission") as first:
        session.run("run it")
    (permission,) = first.value.permissions
    pending = session.pending()
    assert (pending.permissions, pending.statuses[permission.session_id].type) == ([permission], "busy")
    assert [session.answer_permission(permission.id, "once") for _ in range(2)] == [True, False]
    with pytest.raises(InputRequiredError, match="on_question") as second:
        session.wait(first.value.receipt)
    (question,) = second.value.questions
    assert [session.answer_question(question.id, ["No"]) for _ in range(2)] == [True, False]
    assert session.wait(second.value.receipt).text == "It ran."


def test_wait_leaves_each_ask_to_someone_else(rig):
    rig.plan("run", [ECHO, Say("It ran.")])
    with rig.session.run_stream("run it", on_permission="wait") as turn:
        answered = [rig.session.answer_permission(event.ask.id, "once") for event in turn if event.type == "permission"]
        assert (answered, turn.result().text) == ([True], "It ran.")


def test_an_abort_gives_the_text_so_far(rig):
    rig.plan("count", [Say("one two", Gate(), "three")])
    with rig.session.run_stream("count") as turn:
        assert next(iter(turn.text_stream)) == "one two"
        rig.session.abort()
        with pytest.raises(TurnError) as caught:
            turn.result()
    assert (caught.value.code, caught.value.result.text) == ("ABORTED", "one two")
