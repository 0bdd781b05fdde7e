"""The scripted agent's imitation of pi sends the frames that the real pi leads to, in the same order."""

import pytest

from beeuni.testing import Compact, Cut, Empty, Fail, Nudge, Retry, Say, Spend, Think, Tool, Truncate
from support.frames import after_prompt, wire

ECHO = Tool("bash", {"command": "echo hi"}, output="hi\n")
SHORT = Truncate(short=True)
SCRIPTS = {
    "reasoning before text": [Spend(input=70, cache_read=30, output=6, reasoning=4), Think("a"), Say("b")],
    "reasoning before a tool, and an empty reply": [Think("a"), ECHO, Empty()],
    "a final error": [Fail()],
    "a refused request and a cut reply": [Retry(), Say("a"), Cut(), Say("b")],
    "a spent quota": [Retry("Monthly usage limit reached", wait=86_400)],
    "the model's maximum": [Say("a"), Truncate(), Say("never")],
    "a reply that stops short of it": [ECHO, Say("a"), SHORT, Say("b")],
    "two of those in a row": [ECHO, Say("a"), SHORT, Say("b"), SHORT],
    "a compaction between steps": [ECHO, Compact(), Say("b")],
    "a compaction after the answer": [ECHO, Say("a"), Nudge()],
}


def play(server, script):
    with wire(server) as session:
        session.send("go")
        session.until_idle()
        if Nudge() in script:
            session.until("session.compacted")
        tokens = session.messages()[1]["info"]["tokens"] if isinstance(script[0], Spend) else None
        return after_prompt(session), tokens


@pytest.mark.parametrize("case", SCRIPTS)
def test_the_frames_are_the_same(real_pi, server, agent, case):
    real_server, model, real_agent = real_pi
    server.values.harness, agent.script, real_agent.asks_for = "pi", SCRIPTS[case], set()
    model.plan("go", SCRIPTS[case])
    assert play(server, SCRIPTS[case]) == play(real_server, SCRIPTS[case])
