"""What a tool call has carried out. A failed one may have run, and pi's `codemode` runs other tools from a script."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from beeuni_client import models

SCRIPT_TOOL = "codemode"
UNKNOWN_PATH = "*"
# pi calls a command that fails or is cut short an error, as it does one that it has denied.
FAILED_RUN = re.compile(r"\bexit(?:ed with)? (?:code|status) \d|\bCommand (?:timed out|aborted|terminated)")
# A script that fails may lose its metadata. Its error still names the tools that it called.
FAILED_SCRIPT = re.compile(r"^Tool calls made before the failure[^:\n]*:(.*)", re.MULTILINE)
CUT = "..."


def carried_out(call: models.ToolPart) -> Iterator[tuple[int, models.ToolPart]]:
    """Yield the call if it has run, or each call of its script that has, with its place in the script."""
    state = call.state
    if call.tool != SCRIPT_TOOL:
        if state.status == "completed" or FAILED_RUN.search(state.error or ""):
            yield 0, call
        return
    for place, inner in enumerate(_inner_calls(call)):
        if isinstance(inner, Mapping) and _has_run(inner):
            given = _arguments(str(inner.get("args", "")))
            yield place, evolve(call, tool=str(inner.get("name")), state=evolve(state, input=given, metadata=None))


def subject(call: models.ToolPart) -> object:
    """Return the call's command or path, for a message."""
    given = call.state.input or {}
    return given.get("command" if call.tool == "bash" else "path") or given.get("filePath")


def _inner_calls(script: models.ToolPart) -> list[Any]:
    if isinstance(calls := (script.state.metadata or {}).get("calls"), list):
        return calls
    error = script.state.error or ""
    named = re.findall(r"(\w+) \((\w+)\)", "".join(FAILED_SCRIPT.findall(error)[-1:]))
    return [{"name": name, "status": status, "error": error} for name, status in named]


def _has_run(inner: Mapping[str, Any]) -> bool:
    if inner.get("status") != "error":
        return inner.get("status") in ("ok", "cancelled")
    error = str(inner.get("error"))
    return error.endswith(CUT) or FAILED_RUN.search(error) is not None  # only a command's output is long enough to cut


def _arguments(preview: str) -> dict[str, Any]:
    """pi keeps only 200 characters of them. No policy covers a command or a path that was cut."""
    try:
        whole = json.loads(preview)
    except ValueError:
        whole = None
    if isinstance(whole, dict):
        return whole
    texts = re.findall(r'[{,]"(command|path)":("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*+")', preview)
    known = {name: json.loads(text, strict=False) for name, text in texts}
    return {"command": f"(not known in full) {preview}", "path": UNKNOWN_PATH} | known
