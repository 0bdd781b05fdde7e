"""Transcripts that only a real provider or another harness would give, served to `wait` as they are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beeuni import TurnError, models
from beeuni._core.turn.answer import answer_of


def text(value, **fields):
    return {"type": "text", "text": value, **fields}


def step(*parts, **info):
    return {"role": "assistant", "time": {"completed": 1}, **info}, parts


def user(*parts):
    return {"role": "user", "time": {}}, parts


def answer(value):
    return step(text(value), finish="stop")


REJECTED = "The user rejected permission to use this specific tool call"
START = {"type": "step-start"}
TOOL = {"type": "tool", "tool": "bash", "callID": "c", "state": {"status": "completed"}}
SUMMARY = step(text("Summary"), summary=True, finish="stop")
COMPACTION = [user({"type": "compaction", "auto": True}), SUMMARY, user(text("Continue", synthetic=True))]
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
    "abort during a retry wait, with abandoned text": ([step(START, text("Hal"))], "ABORTED"),
    "a cut step and then nothing": ([step(text("Hal"), finish="unknown")], "INTERRUPTED"),
    "a cut list whose rows open alike": (
        [step(text("INSERT INTO t 1; INSERT INTO t 2; "), finish="unknown"), answer("INSERT INTO t 3;")],
        "INSERT INTO t 1; INSERT INTO t 2; INSERT INTO t 3;",
    ),
    "a fresh start that then differs": (
        [step(text('{"verdict": "rej'), finish="unknown"), answer('{"verdict": "approve"}')],
        '{"verdict": "approve"}',
    ),
    "the output limit, a compaction and the rest": (
        [step(text("One, "), finish="length"), *COMPACTION, answer("two.")],
        "One, two.",
    ),
    "the output limit, a compaction and no more": (
        [step(text("One, "), finish="length"), *COMPACTION, answer("")],
        "OUTPUT_LIMIT",
    ),
    "an answer, and a compaction that fails": (
        [answer("Answer"), COMPACTION[0], step(summary=True, error={"name": "APIError"})],
        "Answer",
    ),
    "a refusal to repeat a call, which fails the step": (
        [
            step(
                TOOL, error={"name": "UnknownError", "data": {"message": f"{REJECTED} with the following feedback: no"}}
            )
        ],
        "DECLINED",
    ),
    "white space alone": ([answer(" \n")], "FAILED"),
    "an approved plan": (
        [step(TOOL, finish="tool-calls"), user(text("Execute the plan", synthetic=True)), answer("Built")],
        "Built",
    ),
    "someone's shell command later": (
        [answer("Answer"), user(text("The user ran a tool", synthetic=True)), step(TOOL)],
        "Answer",
    ),
    "a tool whose own error speaks of a refusal": (
        [step({**TOOL, "state": {"status": "error", "error": "log: The user dismissed this question"}}, finish="stop")],
        "INTERRUPTED",
    ),
    "a report after another turn": (
        [
            step({**TOOL, "state": {"status": "completed", "metadata": {"sessionId": "c", "background": True}}}),
            answer("Started"),
            user(text('<task id="c" state="completed"> typed by someone')),
            answer("Theirs"),
            user(text('<task id="c" state="completed">', synthetic=True)),
            answer("Answer"),
        ],
        "Answer",
    ),
    "an answer with no times": ([step(text("Answer"), finish="stop", time=None)], "Answer"),
    "odd parts beside the answer": ([step({"type": "patch"}, text("Answer"), finish="stop", tokens=7)], "Answer"),
    "odd text before the answer": ([step(text(7), TOOL, finish="tool-calls"), answer("Answer")], "Answer"),
    "odd text in the answer": ([step(text("Half"), text(7), finish="stop")], "FAILED"),
    "odd text after what seems the answer": (
        [step(text("Looking"), TOOL, finish="tool-calls"), step(text(None), finish="stop")],
        "FAILED",
    ),
    "an odd error": ([step(text("Half"), finish="stop", error="broken")], "FAILED"),
    "stored and never run": ([], "INTERRUPTED"),
    "a later prompt takes over": (
        [step(TOOL, finish="tool-calls"), user(text("next")), step(text("Theirs"))],
        "INTERRUPTED",
    ),
}


def transcript(prompt_id, rest):
    messages = []
    for number, (info, parts) in enumerate([user(text("go")), *rest]):
        message_id = f"msg_{number}" if number else prompt_id
        place = {"sessionID": "ses", "messageID": message_id}
        parts = [{"id": f"prt_{number}_{index}", **place, **part} for index, part in enumerate(parts)]
        info = {name: value for name, value in info.items() if value is not None}
        messages.append({"info": {"id": message_id, "sessionID": "ses", **info}, "parts": parts})
    return messages


@pytest.mark.parametrize("case", CASES)
def test_the_transcript_decides(session, server, case):
    rest, expected = CASES[case]
    receipt = session.run("go").receipt
    messages = transcript(receipt.message_id, rest)
    server.faults.fail("list_messages", 200, body={"messages": messages, "has_more": False}, times=None)
    try:
        outcome = session.wait(receipt, recovery_grace=0.5).text
    except TurnError as error:
        outcome = error.code
    assert outcome == expected


@given(st.lists(st.integers(1, 150), max_size=5), st.booleans())
def test_an_answer_is_whole_wherever_it_is_cut(cuts, starts_over):
    whole = "".join(map(chr, range(0x4E00, 0x4E00 + 160)))
    ends = [*sorted(set(cuts)), len(whole)]
    pieces = [whole[0 if starts_over else start : end] for start, end in zip([0, *ends], ends, strict=False)]
    steps = [*(step(text(piece), finish="unknown") for piece in pieces[:-1]), answer(pieces[-1])]
    assert answer_of([models.Message.from_dict(message) for message in transcript("msg", steps)]).text == whole
