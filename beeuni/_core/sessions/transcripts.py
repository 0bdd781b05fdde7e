"""The two transcripts that an older server gives, made from a page of a newer one's log."""

from __future__ import annotations

import json
from datetime import UTC, datetime

from beeuni_client import models

from ..turn.log import messages_of
from ..turn.messages import tool_calls

DEFAULT_CHARS = {"compact": 700, "full": 16_000}


def seq_of(cursor: str | None) -> int | None:
    if cursor is not None and not cursor.isdecimal():
        raise ValueError(f"before must be the next_cursor of a window of this transcript, not {cursor!r}")
    return None if cursor is None else int(cursor)


def saved(page: models.LogPage | None, *, is_newest: bool) -> models.SavedTranscript:
    """`page` is None if the log holds nothing of the conversation."""
    if page is None:
        return models.SavedTranscript(
            available=False, messages=[], complete=False, reason="nothing is saved", source="none", message_count=0
        )
    messages = messages_of(page.messages)
    return models.SavedTranscript(
        available=True,
        messages=messages,
        complete=is_newest and not page.has_more,
        source="live" if page.source == "box" else "mirror",
        runtime_session_id=page.thread_id,
        opencode_session_id=page.thread_id,
        message_count=len(messages),
        next_cursor=str(page.messages[0].seq) if page.has_more and page.messages else None,
    )


def in_brief(whole: models.SavedTranscript, chars: int | None, detail: str) -> models.Transcript:
    longest = chars or DEFAULT_CHARS[detail]
    return models.Transcript(
        available=whole.available,
        messages=[_message(message, longest, is_full=detail == "full") for message in whole.messages],
        complete=whole.complete,
        reason=whole.reason,
        source=whole.source,
        runtime_session_id=whole.runtime_session_id,
        opencode_session_id=whole.opencode_session_id,
        message_count=whole.message_count,
    )


def _message(message: models.Message, longest: int, *, is_full: bool) -> models.TranscriptMessage:
    info = message.info
    text = "\n".join(part.text for part in message.parts if isinstance(part, models.TextPart) and not part.synthetic)
    files = (part for part in message.parts if isinstance(part, models.FilePart))
    return models.TranscriptMessage(
        role=info.role,
        text=(text if is_full else " ".join(text.split()))[:longest],
        id=info.id,
        parent_id=info.parent_id,
        created=_moment(info.time.created),
        completed=_moment(info.time.completed),
        tools=[_tool(call, longest, is_full=is_full) for call in tool_calls(message)],
        files=[models.FileSummary(filename=part.filename, mime=part.mime) for part in files],
        reasoning_omitted=any(isinstance(part, models.ReasoningPart) for part in message.parts),
        error=_summary(info.error) if info.error else None,
    )


def _summary(error: models.AgentError) -> models.ErrorSummary:
    return models.ErrorSummary(name=error.name, message=error.data.message if error.data else None)


def _tool(call: models.ToolPart, longest: int, *, is_full: bool) -> models.TranscriptTool:
    state = call.state
    if not is_full:
        return models.TranscriptTool(tool=call.tool, status=state.status)
    given = json.dumps(state.input or {}, ensure_ascii=False)
    output = state.output or state.error or ""
    return models.TranscriptTool(tool=call.tool, status=state.status, input=given[:longest], output=output[:longest])


def _moment(milliseconds: float | None) -> datetime | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds / 1000, UTC)
