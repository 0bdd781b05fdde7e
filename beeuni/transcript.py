"""A conversation's messages, in the form that an interface shows."""

from __future__ import annotations

import json
from typing import Any, Literal, TypeAlias

from attrs import frozen

from beeuni_client import models

from .errors import ApiError

PartKind: TypeAlias = Literal[
    "text",
    "reasoning",
    "tool",
    "file",
    "step",
    "patch",
    "snapshot",
    "agent",
    "retry",
    "compaction",
    "subtask",
    "unknown",
]

LONGEST_PARSED = 256 * 1024


@frozen
class SyncSnapshot:
    """What a sync controller knows at one moment."""

    messages: tuple[models.Message, ...] = ()
    """The loaded messages, oldest first."""
    status: models.Status | None = None
    """What the conversation is doing, once that has been read."""
    has_older: bool = False
    """Whether `load_older()` has more to read."""
    freshness: Literal["idle", "loading", "fresh", "error"] = "idle"
    """`idle` before the first read, and `loading` while the sandbox is not ready."""
    error: ApiError | None = None
    """Why the last read failed."""


@frozen
class ClassifiedTool:
    """A tool call."""

    name: str
    """The tool."""
    title: str
    """The runtime's title for the call, or else the tool's name in words."""
    status: Literal["pending", "running", "done", "error"]
    """`error` too if the call completed with JSON that reports a failure."""
    input: dict[str, Any]
    """Its arguments."""
    output: str | None
    """Its result."""
    output_parsed: Any
    """The result as JSON, if it is JSON of up to 256 KiB."""
    error: str | None
    """Why it failed."""


@frozen
class ClassifiedPart:
    """A part of a message, sorted by how it is shown."""

    kind: PartKind
    """Both of a step's parts are `step`, and a type that this version lacks is `unknown`."""
    part: models.Part
    """The part itself, with all its fields."""
    text: str = ""
    """The text or reasoning, a file's or agent's name, a subtask's title, or a retry's cause."""
    tool: ClassifiedTool | None = None
    """Set if `kind` is `tool`."""
    is_image: bool = False
    """Whether it is an image file."""
    is_pdf: bool = False
    """Whether it is a PDF file."""


@frozen
class ClassifiedError:
    """Why a step of the model failed."""

    name: str
    """The kind of error."""
    message: str
    """The cause, in prose."""
    provider: str | None = None
    """The model's provider."""
    code: str | None = None
    """A code for programs."""
    suggestion: str | None = None
    """What a person could do."""
    upstream_status: int | None = None
    """The provider's HTTP status."""
    request_id: str | None = None
    """The gateway's id for the request."""


@frozen
class ClassifiedTurn:
    """A message, ready to show."""

    parts: list[ClassifiedPart]
    """Its parts, in order."""
    error: ClassifiedError | None
    """Why it failed."""
    is_empty: bool
    """Whether there is nothing to show: no error, and only steps and blank text."""


def classify_turn(message: models.Message) -> ClassifiedTurn:
    """Sort one message's parts for display, and dig out its error."""
    parts = [_classify(part) for part in message.parts]
    error = _error(message.info.error) if message.info.role == "assistant" and message.info.error else None
    blank = all(part.kind == "step" or (part.kind in ("text", "reasoning") and not part.text.strip()) for part in parts)
    return ClassifiedTurn(parts, error, blank and error is None)


def _classify(part: models.Part) -> ClassifiedPart:
    match part:
        case models.TextPart() | models.ReasoningPart():
            return ClassifiedPart(part.type, part, part.text)
        case models.ToolPart():
            return ClassifiedPart("tool", part, tool=_tool(part))
        case models.FilePart():
            is_image, is_pdf = part.mime.startswith("image/"), part.mime == "application/pdf"
            return ClassifiedPart("file", part, part.filename or "", is_image=is_image, is_pdf=is_pdf)
        case models.StepStartPart() | models.StepFinishPart():
            return ClassifiedPart("step", part)
        case models.AgentPart():
            return ClassifiedPart("agent", part, part.name or "")
        case models.SubtaskPart():
            return ClassifiedPart("subtask", part, part.description or "")
        case models.RetryPart():
            cause = _error(part.error).message if isinstance(part.error, models.AgentError) else part.error
            return ClassifiedPart("retry", part, cause or "")
        case models.PatchPart() | models.SnapshotPart() | models.CompactionPart():
            return ClassifiedPart(part.type, part)
    return ClassifiedPart("unknown", part)


def _tool(part: models.ToolPart) -> ClassifiedTool:
    state, parsed = part.state, _json(part.state.output)
    error = state.error
    if state.status == "completed" and isinstance(parsed, dict):
        reported = parsed.get("error") if isinstance(parsed.get("error"), str | dict) else None
        if reported or parsed.get("success") is False:
            error = str((reported.get("message", reported) if isinstance(reported, dict) else reported) or "It failed.")
    title = state.title or part.tool.replace("_", " ").replace("-", " ").title()
    shown: Any = "error" if error else "done" if state.status == "completed" else state.status
    return ClassifiedTool(part.tool, title, shown, state.input or {}, state.output, parsed, error)


def _error(error: models.AgentError) -> ClassifiedError:
    outer, data = error.to_dict(), error.data.to_dict() if error.data else {}
    body = _json(data.get("responseBody"))
    # The gateway's own account is the most exact, and may be wrapped once or twice.
    wrapped = [body.get("error"), body] if isinstance(body, dict) else []
    layers = [layer for layer in (*wrapped, outer.get("error"), outer, data) if isinstance(layer, dict)]

    def first(kind: type, *names: str) -> Any:
        values = (layer.get(name) for layer in layers for name in names)
        return next((value for value in values if type(value) is kind and value), None)

    return ClassifiedError(
        error.name,
        first(str, "message", "error") or "The agent failed, and gave no reason.",
        first(str, "provider", "providerID"),
        first(str, "code"),
        first(str, "suggestion"),
        first(int, "upstream_status", "statusCode"),
        first(str, "request_id"),
    )


def _json(text: object) -> Any:
    try:
        return json.loads(text) if isinstance(text, str) and len(text) <= LONGEST_PARSED else None
    except (ValueError, RecursionError):
        return None
