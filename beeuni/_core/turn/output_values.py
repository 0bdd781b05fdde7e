"""Finds the JSON values in a model's reply, among its prose, its code blocks and its thinking."""

from __future__ import annotations

import json
import math
import re
from typing import Any, NamedTuple

# How model servers mark thinking when they leave it in the text.
_THOUGHT = r"(?:\w+:)?(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad|draft)"
_THOUGHT_START = (
    rf"<{_THOUGHT}(?: [^<>/\n]*+)?>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis|<\|channel>thought"
)
_THOUGHT_END = rf"</{_THOUGHT}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>|<channel\|>"
_STRING = r'"(?:[^"\\\n]|\\.)*+'
_SCALAR = rf'{_STRING}"|-?\d[\d.e+-]*+|true|false|null'
_OPENING = r"""\{(?=\s*+(?:["'“}/]|\w++\s*+:))|\[(?=\s*+(?:["'“{\[\]\d/-]|true|false|null))"""

LANDMARK = re.compile(
    rf"(?<!`)(?:(?P<thought_start>{_THOUGHT_START})|(?P<thought_end>{_THOUGHT_END}))"
    r"|(?<!`)```++[ \t]*+(?P<language>[\w+#-]*+)[ \t\r]*+\n(?P<code>(?s:.*?))(?:^[ \t]*+```++|(?<!`)```++[ \t\r]*+$)"
    rf"|(?P<opening>{_OPENING})"
    rf"|^[ \t]*+(?P<scalar>{_SCALAR})[ \t\r]*+$",
    re.IGNORECASE | re.MULTILINE,
)
# The first choice passes over the strings of a draft, which may quote the mark.
THOUGHT_END = re.compile(rf'[:\[][ \t]*+{_STRING}"(?=\s*+[,}}\]])|(?P<mark>{_THOUGHT_END})', re.IGNORECASE)
BRACKET = re.compile(rf'{_STRING}"?|(?P<open>[{{\[])|(?P<close>[}}\]])|(?P<stop>```|(?i:{_THOUGHT_END})\r?\n)')
GOES_ON = re.compile(r"""\s*+(?:[}\]]|,\s*+["{\[])""")
AFTER_LABEL = re.compile(r"(?:\n|[:：>]|```json|\[/THINK\]|▷)[ \t*_`]*\Z")
AT_LINE_END = re.compile(r"[ \t\r*_`.]*+(?:$|<)", re.MULTILINE)
LONGEST_LABEL_GAP = 40


class Found(NamedTuple):
    """A stretch of the reply that is JSON, or was meant to be."""

    text: str
    start: int
    end: int
    stands_apart: bool
    """False within a sentence, or in code of another language."""


def parse(text: str) -> Any:
    """Raises `ValueError` unless the text is JSON with one meaning."""
    try:  # pydantic would take NaN, which passes no comparison and has no JSON form
        return json.loads(text, parse_float=_finite, parse_constant=_finite, object_pairs_hook=_unambiguous)
    except RecursionError as error:
        raise ValueError(error) from None


def find_values(reply: str) -> list[Found]:
    """Return the outermost values in order, without those that the model only thought of."""
    found: list[Found] = []
    position = 0
    while landmark := LANDMARK.search(reply, position):
        position = landmark.end()
        if landmark["thought_start"]:
            position = _end_of_thought(reply, position)
            if position < 0:  # the model was still thinking, so nothing is its last word
                return []
        elif landmark["thought_end"]:  # some chat templates open the block themselves
            found.clear()
        elif landmark["opening"]:
            found.append(_bracketed(reply, landmark.start()))
            position = found[-1].end
        elif landmark["scalar"]:
            found.append(Found(landmark["scalar"], *landmark.span(), stands_apart=True))
        else:
            found.append(_fenced(landmark))
    if not found and position and re.fullmatch(_SCALAR, rest := reply[position:].strip()):  # as in `</think>42`
        return [Found(rest, position, len(reply), stands_apart=True)]
    return found


def _end_of_thought(reply: str, position: int) -> int:
    """Return where the block that is open at `position` ends, or -1."""
    return next((end.end() for end in THOUGHT_END.finditer(reply, position) if end["mark"]), -1)


def _fenced(block: re.Match[str]) -> Found:
    language, code = block["language"].lower(), block["code"].strip()
    looks_like_json = re.match(rf"{_OPENING}|(?:{_SCALAR})\Z", code) is not None
    return Found(code, *block.span(), stands_apart=language.startswith("json") or (not language and looks_like_json))


def _bracketed(reply: str, start: int) -> Found:
    """Take all of a value, even a malformed one, or a part of it might pass for the answer."""
    depth, end = 0, len(reply)
    for token in BRACKET.finditer(reply, start):
        if token["stop"]:
            end = token.start()
            break
        depth += bool(token["open"]) - bool(token["close"])
        if depth <= 0 and token["close"] and not GOES_ON.match(reply, token.end()):
            end = token.end()
            break
    before = reply[max(start - LONGEST_LABEL_GAP, 0) : start]
    begins_apart = AFTER_LABEL.search(before if start > LONGEST_LABEL_GAP else f"\n{before}")
    ends_apart = depth > 0 or AT_LINE_END.match(reply, end)
    return Found(reply[start:end], start, end, stands_apart=bool(begins_apart and ends_apart))


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number:.20} is no finite number")
    return value


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if fields[name] != value:
                raise ValueError(f"the key {name!a:.100} has two values")
    return fields
