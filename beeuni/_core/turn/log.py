"""The log that a newer server keeps of a session, read as the messages that the runtime would give."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from beeuni_client import models

OWN_ID_PREFIX = "pi:"
"""Begins the id of a message that only the log has, such as the system prompt."""
FAILED_ATTEMPT = "failed_attempt"


def is_finished(record: models.LogMessage) -> bool:
    """Whether the model chose to stop after this step. The runtime's transcript shows a cut reply the same way."""
    return record.finish == "stop" and record.hidden_reason != FAILED_ATTEMPT


def is_failed_attempt(step: models.Message) -> bool:
    """Whether the step comes from the log, where it may be one that the runtime meant to make again."""
    return step.info.error is not None and step.info.error.code == FAILED_ATTEMPT


def may_precede(step_ids: Collection[str], page: models.LogPage) -> bool:
    """Whether an older page may hold one of these steps. The ids of steps grow with time."""
    on_page = [record.message_id for record in page.messages if record.role == "assistant"]
    return bool(step_ids and page.has_more and page.messages) and (not on_page or min(step_ids) < on_page[0])


def cut_texts(records: Iterable[models.LogMessage]) -> Iterator[models.LogBlock | models.LogContent]:
    """Yield each piece of text that holds only its start. Its `ref` names the whole."""
    for record in records:
        for block in record.blocks:
            pieces = (block, *(block.result.content if block.result else ()))
            yield from (piece for piece in pieces if piece.type == "text" and piece.ref)


def messages_of(records: Iterable[models.LogMessage]) -> list[models.Message]:
    """Unlike pi's own, these steps say how they ended: each has a `finish` or an `error` once it is complete."""
    messages: list[models.Message] = []
    for record in records:
        if record.role != "assistant" and (record.role != "user" or record.message_id.startswith(OWN_ID_PREFIX)):
            continue
        parts = [part for block in record.blocks if (part := _part(record, block))]
        messages.append(models.Message(info=_info(record), parts=parts))
        messages += [_summary(record, block) for block in record.blocks if block.type == "compaction"]
    return messages


def _info(record: models.LogMessage) -> models.MessageInfo:
    created = _milliseconds(record.created_at)
    completed = None if record.status in ("streaming", "interrupted") else _milliseconds(record.completed_at)
    if record.role == "user":
        time = models.MessageTime(created=created)
        return models.MessageInfo(
            id=record.message_id, session_id=record.thread_id, role="user", time=time, agent=record.agent
        )
    error, model = _error(record), record.model or models.LogModel()
    return models.MessageInfo(
        id=record.message_id,
        session_id=record.thread_id,
        role="assistant",
        time=models.MessageTime(created=created, completed=completed),
        agent=record.agent,
        parent_id=record.reply_to,
        provider_id=model.provider,
        model_id=model.model,
        finish=None if error else record.finish and record.finish.replace("_", "-"),
        error=error,
        cost=(record.usage.cost or 0) if record.usage else None,
        tokens=_tokens(record.usage),
    )


def _error(record: models.LogMessage) -> models.AgentError | None:
    data = models.AgentErrorData(message=record.error.message if record.error else None)
    if record.status == "aborted":
        return models.AgentError(name="MessageAbortedError", code="aborted", data=data)
    if record.finish == "length":
        goes_on = any(block.type == "tool_call" for block in record.blocks)  # only the call that was cut fails
        return None if goes_on else models.AgentError(name="MessageOutputLengthError", code="output_length", data=data)
    if record.error or record.status == "error" or record.hidden_reason == FAILED_ATTEMPT:
        return models.AgentError(name="UnknownError", code=FAILED_ATTEMPT, data=data)
    return None


def _tokens(usage: models.LogUsage | None) -> models.Tokens | None:
    if usage is None:
        return None
    cache = models.CacheTokens(read=usage.cache_read, write=usage.cache_write)
    return models.Tokens(input=usage.input, output=usage.output, reasoning=usage.reasoning or 0, cache=cache)


def _part(record: models.LogMessage, block: models.LogBlock) -> models.Part | None:
    place: dict[str, Any] = {"id": block.id, "session_id": record.thread_id, "message_id": record.message_id}
    match block.type:
        case "text":
            return models.TextPart(**place, text=block.text or "", synthetic=block.synthetic)
        case "reasoning":
            return models.ReasoningPart(**place, text=block.text or "")
        case "tool_call":
            return models.ToolPart(
                **place, call_id=block.call_id or block.id, tool=block.name or "", state=_state(block)
            )
        case "attachment":
            return models.FilePart(**place, mime=block.mime or "", url=block.ref, filename=block.name)
        case "compaction":
            return models.CompactionPart(**place, auto=block.additional_properties.get("trigger") != "manual")
        case _:
            return None


def _state(call: models.LogBlock) -> models.ToolState:
    content = call.result.content if call.result else []
    text = "\n".join(piece.text or "" for piece in content if piece.type == "text")
    return models.ToolState(
        status="completed" if call.status == "complete" else call.status or "pending",
        input=call.input if isinstance(call.input, dict) else None,
        title=call.title,
        output=text if call.status == "complete" else None,
        error=text if call.status == "error" else None,
        metadata=_metadata(call),
        time=models.Span(start=_milliseconds(call.started_at), end=_milliseconds(call.ended_at)),
    )


def _metadata(call: models.LogBlock) -> dict[str, Any] | None:
    found: object = call.ext
    for key in ("pi", "data", "details"):
        found = found.get(key) if isinstance(found, Mapping) else None
    return found if isinstance(found, dict) else None


def _summary(record: models.LogMessage, block: models.LogBlock) -> models.Message:
    """The runtime has a second message for a compaction, which the log gives no id."""
    message_id, at = f"{record.message_id}-summary", _milliseconds(record.created_at)
    info = models.MessageInfo(
        id=message_id,
        session_id=record.thread_id,
        role="assistant",
        time=models.MessageTime(created=at, completed=at),
        parent_id=record.message_id,
        summary=True,
        cost=record.usage.cost if record.usage else None,
        tokens=_tokens(record.usage),
    )
    text = models.TextPart(
        id=f"{message_id}-p0", session_id=record.thread_id, message_id=message_id, text=block.summary or ""
    )
    return models.Message(info=info, parts=[text])


def _milliseconds(moment: datetime | None) -> int | None:
    return None if moment is None else round(moment.timestamp() * 1000)
