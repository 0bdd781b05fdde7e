"""The ways in which models wrap a typed answer. Whatever the wrapping, no other value than the answer is returned."""

import json
import random
from dataclasses import dataclass
from typing import Any, Literal

import pytest
from pydantic import AliasChoices, BaseModel, Field

from beeuni._core.turn.output_type import InvalidOutputError, OutputReader


@dataclass
class Verdict:
    cause: str
    fixed: bool


class Problem(BaseModel):
    text: str = ""
    line: int | None = None


class Review(BaseModel):
    problems: list[Problem] = []
    blocking: bool = False


class Tree(BaseModel):
    title: str
    children: list["Tree"] = []


TEXTS = ["A leap day", 'a "quoted" } brace', "```json\n[1]\n```", "<think>", "</think> {", "é 时区", "\\", "[1]"]


def problem(rng):
    return {"text": rng.choice(TEXTS), "line": rng.randrange(1000)}


def tree(rng, depth=2):
    return {"title": f"{rng.choice(TEXTS)} {rng.random()}", "children": [tree(rng, depth - 1) for _ in range(depth)]}


KINDS = {
    "required fields": (Verdict, lambda rng: {"cause": f"{rng.choice(TEXTS)} {rng.random()}", "fixed": True}),
    "defaults": (Review, lambda rng: {"problems": [problem(rng), problem(rng)], "blocking": True}),
    "optional": (Review | None, lambda rng: {"problems": [problem(rng)], "blocking": True}),
    "recursive": (Tree, tree),
    "objects": (list[Problem], lambda rng: [problem(rng), problem(rng)]),
    "numbers": (list[int], lambda rng: rng.sample(range(2, 1000), 3)),
    "schema": (Review.model_json_schema(), lambda rng: {"problems": [problem(rng)], "blocking": True}),
}
# In these, ANSWER is the value that the model means, and OTHER is another that fits as well.
FORMS = [
    *("ANSWER", "```json\nANSWER\n```", "```\nANSWER\n```", "````JSON \nANSWER\n````", "```json\nANSWER```"),
    *("```json ANSWER```", "Here it is: ```json\nANSWER\n```", "`ANSWER`", "**Result:** ANSWER"),
    *("<answer>ANSWER</answer>", "<json>\nANSWER\n</json>", "~~~json\nANSWER\n~~~", "结果如下：ANSWER"),
    "ANSWER\n\nOnce more:\n```json\nANSWER\n```",
]
THOUGHTS = [
    *("", "", "<think>\n\n</think>\n\n", "<think>Perhaps OTHER</think>", "Maybe:\nOTHER\nNo.\n</think>\n\n"),
    *("<thinking>\n```json\nOTHER\n```\n</thinking>\n", '<think>{"cause": "cut</think>\n', "[THINK]OTHER[/THINK]"),
    "<|channel|>analysis<|message|>OTHER<|end|><|start|>assistant<|channel|>final<|message|>",
    *("<thoughts>OTHER</thoughts>", '<think effort="low">OTHER</think>', "<|channel>thought\nOTHER<channel|>"),
    "<draft>\nOTHER\n</draft>\n",
]
OPENINGS = [
    *("", "", "Sure! Here is the JSON:\n\n", "I fixed `a[0]`, and set the default to {} (see [1]).\n\n"),
    *("I ran:\n```bash\npytest -k '[1]'\n```\n", "The parser drops `<think>` tags, and a { too.\n"),
    *("```python\nx = [1]\n```\n\n", "- [x] Read the [docs](a.md)\n\n", "The schema is:\n```json\nSCHEMA\n```\n"),
]
CLOSINGS = [
    "",
    "",
    "\n",
    "\n\nTell me if you need more [1].",
    "\n\nTo check:\n```sh\nmake test\n```",
    "\n<think>OTHER</think>",
]
# These may be repaired. MANGLED is the answer with a fault in its syntax, and WRAPPED has it under another key.
DOUBTFUL = [
    *("ANSWER\n\nHad it failed, it would be:\nOTHER", "```json\nANSWER\n```\nFor example:\n```json\nOTHER\n```"),
    *("Draft:\nOTHER\nThat is wrong.\nANSWER\nDone.", "OTHER\nANSWER", "<think>So far:\nOTHER", "SCHEMA"),
    *("MANGLED", "```json\nMANGLED\n```", "Draft:\nOTHER\nFinal answer:\nMANGLED", "WRAPPED", "Result:\nWRAPPED"),
    *("MANGLED\n\nIt has the same form as:\nOTHER", "```json\nSCHEMA\n```", "I found nothing in [1], or in {}."),
    *("OTHER\n\nWait, it is ANSWER instead.", "OTHER\n\nActually, that is wrong."),
    *("ANSWER\nOnce corrected, it would be:\nOTHER", "ANSWER\n\nIf you fix it, the revised result is:\nOTHER"),
    *("**Draft:**\nOTHER\nI have my doubts.", "Before:\nOTHER\nNow the answer is ANSWER as shown."),
]


def mangled(rng, text):
    cut = text[: rng.randrange(len(text) // 2, len(text) - 1)]
    faults = [cut, f"{text[:-1]},{text[-1]}", f"{text[0]} // a note\n{text[1:]}", text + text[-1]]
    if '"' in text:
        faults += [repr(json.loads(text)), text.replace('"', "“", 1), text.replace(",", "},", 1)]
    return rng.choice(faults)


def write(rng, template, reader, answer, other):
    def dumps(value):
        return json.dumps(value, indent=rng.choice([None, 2]), ensure_ascii=rng.random() < 0.5)

    wrapped = rng.choice([{"Review": answer}, {"type": "object", "properties": answer}, {"result": answer}])
    values = {"ANSWER": answer, "OTHER": other, "SCHEMA": reader.schema, "WRAPPED": wrapped}
    text = template.replace("MANGLED", mangled(rng, dumps(answer)))
    for name, value in values.items():
        text = text.replace(name, dumps(value))
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def read(reader, text):
    try:
        return reader.read(text)
    except InvalidOutputError:
        return "repaired"


@pytest.mark.parametrize("kind", KINDS)
def test_a_clear_answer_is_found_with_no_repair(kind):
    output_type, make = KINDS[kind]
    reader, rng = OutputReader.check(output_type), random.Random(kind)
    for _ in range(500):
        answer = make(rng)
        template = "".join(map(rng.choice, [THOUGHTS, OPENINGS, FORMS, CLOSINGS]))
        if rng.random() < 0.1:
            template = f"First:\nOTHER\nWait, that is wrong.\n{rng.choice(FORMS[:4])}"
        text = write(rng, template, reader, answer, make(rng))
        assert read(reader, text) == reader.read(json.dumps(answer)), text


@pytest.mark.parametrize("kind", KINDS)
def test_a_doubtful_answer_is_never_read_as_another(kind):
    output_type, make = KINDS[kind]
    reader, rng = OutputReader.check(output_type), random.Random(kind)
    for _ in range(500):
        answer = make(rng)
        template = "".join(map(rng.choice, [THOUGHTS, OPENINGS, DOUBTFUL, CLOSINGS]))
        text = write(rng, template, reader, answer, make(rng))
        assert read(reader, text) in ("repaired", reader.read(json.dumps(answer))), text


class Aliased(BaseModel):
    name: str = Field("", validation_alias=AliasChoices("name", "label"))


@pytest.mark.parametrize(
    ("output_type", "text", "value"),
    [
        (Review, '{"problems": [], "is_blocking": true}', "repaired"),
        (Review, '{"problems": [{"message": "x"}], "blocking": true}', "repaired"),
        (Review, '{"blocking": true, "blocking": false}', "repaired"),
        (dict[str, Review], '{"a.py": {"Review": {"blocking": true}}}', "repaired"),
        (Review, '{"problems": [], "blocking": true, "note": "x"}', Review(blocking=True)),
        (Review, '{"blocking": true}', Review(blocking=True)),
        (Review | Verdict, '{"cause": "x", "fixed": true}', Verdict("x", True)),
        (Aliased, '{"label": "x"}', Aliased(name="x")),
        (dict[str, Any], 'I set {"debug": true} in the file.', "repaired"),
        (Literal["yes", "no"], '<think>"yes"</think>"no"', "no"),
        (list[int], "```json\n[1, 2]", [1, 2]),
        (list[int], "Draft:\n[1]\nNow:\n[2, 3\n```sh\nmake\n```", "repaired"),
        (bool, "It printed\n```\ntrue\n```\nso the answer is false.", "repaired"),
        (int, "There are:\n\n42\n", 42),
        (int, "```\n$ wc -l\n3\n```\nSo there are four.", "repaired"),
    ],
)
def test_unknown_keys_and_plain_values(output_type, text, value):
    assert read(OutputReader.check(output_type), text) == value
