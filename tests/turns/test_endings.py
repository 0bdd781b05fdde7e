"""Transcripts that only a real provider or another harness would give, served to `wait` as they are."""

import pytest

from beeuni import TurnError


def text(value, **fields):
    return {"type": "text", "text": value, **fields}


def step(*parts, **info):
    return {"role": "assistant", "time": {"completed": 1}, **info}, parts


def user(*parts):
    return {"role": "user", "time": {}}, parts


TOOL = {"type": "tool", "tool": "bash", "callID": "c", "state": {"status": "completed"}}
SUMMARY = step(text("Summary"), summary=True, finish="stop")
CASES = {
    "abort during a retry wait": ([step()], "ABORTED"),
    "stop with a tool call, and then nothing": ([step(text("I will"), TOOL, finish="stop")], "INTERRUPTED"),
    "a tool that the provider ran": ([step(TOOL, text("Answer"), finish="stop")], "Answer"),
    "no finish, as on another harness": ([step(text("Answer"))], "Answer"),
    "a content filter": ([step(text("Hal"), finish="content-filter")], "FAILED"),
    "an output length error": ([step(error={"name": "MessageOutputLengthError"})], "OUTPUT_LIMIT"),
    "an abandoned part": ([step(text(""), text("Answer"), finish="stop")], "Answer"),
    "a manual compaction later": (
        [step(text("Answer"), finish="stop"), user({"type": "compaction", "auto": False}), SUMMARY],
        "Answer",
    ),
    "an overflow that repeats the prompt": (
        [
            step(),
            user({"type": "compaction", "auto": True, "overflow": True}),
            SUMMARY,
            user(text("go")),
            step(text("Answer")),
        ],
        "Answer",
    ),
    "a compaction that fails": (
        [step(TOOL), user({"type": "compaction", "auto": True}), step(summary=True, error={"name": "APIError"})],
        "FAILED",
    ),
    "stored and never run": ([], "INTERRUPTED"),
    "a later prompt takes over": (
        [step(TOOL, finish="tool-calls"), user(text("next")), step(text("Theirs"))],
        "INTERRUPTED",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_transcript_decides(session, server, case):
    rest, expected = CASES[case]
    receipt = session.run("go").receipt
    messages = []
    for number, (info, parts) in enumerate([user(text("go")), *rest]):
        message_id = f"msg_{number}" if number else receipt.message_id
        place = {"sessionID": "ses", "messageID": message_id}
        parts = [{"id": f"prt_{number}_{index}", **place, **part} for index, part in enumerate(parts)]
        messages.append({"info": {"id": message_id, "sessionID": "ses", **info}, "parts": parts})
    server.faults.fail("list_messages", 200, body={"messages": messages, "has_more": False}, times=None)
    try:
        outcome = session.wait(receipt, recovery_grace=0.5).text
    except TurnError as error:
        outcome = error.code
    assert outcome == expected
