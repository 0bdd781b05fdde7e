"""What the server does between turns: it resumes a failed one, and delivers the next prompt as asked."""

import pytest

from beeuni.testing import Fail, Gate, Say, Tool
from support.frames import wire


@pytest.fixture
def session(server):
    server.values.resume_delays = (0, 0, 0)
    with wire(server) as session:
        yield session


def prompts(session):
    return [each["parts"][0]["text"].split()[0] for each in session.messages() if each["info"]["role"] == "user"]


def settle(session, agent):
    """Run one more prompt, which a resume that is due at once would precede."""
    while session.call("GET", f"{session.path}/turn")["turns"]:
        pass
    agent.script = [Say("last")]
    session.send("last")
    session.until("message.part.delta", delta="last")


@pytest.mark.parametrize(("status", "resumes"), [(408, 3), (429, 3), (529, 3), (401, 0), (400, 0)])
def test_a_passing_failure_is_resumed_three_times(session, agent, status, resumes):
    agent.script = [Fail("Overloaded", status)]
    session.send("go")
    session.until_idle(2 + 2 * resumes)
    settle(session, agent)
    assert prompts(session) == ["go", *["[auto-recovery]"] * resumes, "last"]


def test_with_no_status_the_message_decides(session, agent):
    agent.script = [Fail("Socket hang up", 200), Say("Recovered.")]
    session.send("go")
    session.until_idle(3)
    *_, resume, step = session.messages()
    assert (step["info"]["parentID"], step["parts"][1]["text"]) == (resume["info"]["id"], "Recovered.")


def test_a_waiting_prompt_takes_the_place_of_the_resume(session, agent):
    agent.script = lambda prompt: [gate, Fail("Overloaded", 529)] if prompt.text == "go" else [Say("next")]
    gate = Gate()
    session.send("go")
    session.send("next")
    gate.open()
    session.until_idle(3)
    settle(session, agent)
    assert prompts(session) == ["go", "next", "last"]


def test_reading_the_turn_closes_a_retryable_failure_as_completed(session, server, agent):
    server.values.resume_delays, agent.script = [60], [Fail("Overloaded", 529)]
    session.send("go")
    session.until_idle(2)
    while (reply := session.call("GET", f"{session.path}/turn"))["turns"]:
        pass
    assert (reply["last_ended"]["end_reason"], reply["recent_failures"]) == ("completed", [])


def test_an_interrupt_goes_first_once_the_running_tool_has_ended(session, agent):
    agent.script = lambda prompt: [Tool("bash", ask=True), Gate()] if prompt.text == "go" else [Say("done")]
    session.send("go")
    ask = session.until("permission.asked")
    session.send("steered", delivery="steer")
    session.send("urgent", delivery="interrupt")
    rows = session.call("GET", f"{session.path}/prompts")["prompts"]
    assert [(row["text"], row.get("steer_fallback")) for row in rows] == [("urgent", None), ("steered", "unsupported")]
    session.post(f"/permission/{ask['id']}/reply", {"reply": "once"})
    session.until_idle(4)
    assert prompts(session) == ["go", "urgent", "steered"]
    assert session.messages()[1]["parts"][1]["state"]["status"] == "completed"
