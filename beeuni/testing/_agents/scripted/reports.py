"""Reads the prompt with which the server reports the end of a subagent's session."""

import re

from ..._wire import Json

REPORTED_TEXT = re.compile(r"<status>COMPLETE</status>.*?<task_result>\n(.*)\n</task_result>", re.DOTALL)


def text_of(prompt: Json) -> str:
    return "\n".join(part["text"] for part in prompt["parts"] if part["type"] == "text")


def is_report(prompt: Json) -> bool:
    return "<session-report>" in text_of(prompt) and bool(prompt["parts"][0].get("synthetic"))


def reported_text(prompt: Json) -> str | None:
    """The subagent's last text, or None if it failed."""
    found = REPORTED_TEXT.search(text_of(prompt))
    return found[1] if found else None
