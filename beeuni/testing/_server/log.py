"""The newer service's log: a session's conversations in the service's own format, which marks abandoned replies."""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._wire import Json, timestamp_at
from .store import Blob, attachment_url, store_of

if TYPE_CHECKING:
    from .platform import Session

LONGEST_TEXT_BYTES = 256_000
KEPT_BYTES = 16_000
SEQ_STEP = 2
"""The service's own numbers have gaps."""
ERROR_ENDINGS: dict[str, Json] = {
    "MessageAbortedError": {"status": "aborted", "finish": "aborted", "in_context": False, "hidden_reason": "aborted"},
    "MessageOutputLengthError": {"status": "complete", "finish": "length"},
}
FAILED_ATTEMPT: Json = {"status": "error", "finish": "error", "in_context": False, "hidden_reason": "failed_attempt"}


class Log:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_steps: dict[str, str] = {}
        """By conversation."""
        self._abandoned: dict[str, str] = {}
        """Why each retried step was abandoned. The runtime's transcript does not say that it was."""
        session.sandbox.watchers.append(self._on_event)

    def entries(self, thread_id: str, messages: list[Json], *, is_live: bool) -> list[Json]:
        """Return a conversation's messages as the log holds them. With `is_live`, an open one is still streaming."""
        entries = [_system_prompt(thread_id, messages[0])] if messages else []
        for message, following in zip(messages, [*messages[1:], None], strict=False):
            if any(part["type"] == "compaction" for part in message["parts"]):
                entries += _compaction(message, following)
            elif message["info"].get("summary") is not True and "time" in message["info"]:
                entries.append(self._entry(message, is_live))
        return [{**entry, "thread_id": thread_id, "seq": n * SEQ_STEP} for n, entry in enumerate(entries, 1)]

    def _entry(self, message: Json, is_live: bool) -> Json:
        info = message["info"]
        entry = {**_head(info), "blocks": [self._block(part) for part in message["parts"]]}
        if info["role"] == "user":
            return entry
        tokens = info["tokens"]
        usage = {name: tokens[name] for name in ("input", "output", "reasoning")}
        usage |= {f"cache_{name}": count for name, count in tokens["cache"].items()}
        model = {"provider": info.get("providerID", "scripted"), "model": info.get("modelID", "echo")}
        step = {"reply_to": info["parentID"], "model": model, "usage": {**usage, "cost": info["cost"]}}
        return entry | step | self._ending(message, is_live)

    def _ending(self, message: Json, is_live: bool) -> Json:
        info = message["info"]
        if error := info.get("error"):
            cause = {"code": error.get("code", "unknown"), "message": error["data"].get("message", "")}
            return {**ERROR_ENDINGS.get(error["name"], FAILED_ATTEMPT), "error": cause}
        if info["id"] in self._abandoned:
            return {**FAILED_ATTEMPT, "error": {"code": "unknown", "message": self._abandoned[info["id"]]}}
        if ended_at(message) is None:
            return {"status": "streaming" if is_live else "interrupted", "completed_at": None}
        return {"finish": "tool_calls" if any(part["type"] == "tool" for part in message["parts"]) else "stop"}

    def _block(self, part: Json) -> Json:
        if part["type"] == "tool":
            return self._tool_call(part)
        if part["type"] in ("step-start", "step-finish"):  # from before the conversation moved to pi
            return {"id": part["id"], "type": "step"}
        synthetic = {"synthetic": True} if part.get("synthetic") else {}
        return {"id": part["id"], "type": part["type"], **self._text(part["id"], part.get("text", "")), **synthetic}

    def _tool_call(self, part: Json) -> Json:
        state = part["state"]
        block = {
            "id": part["id"],
            "type": "tool_call",
            "call_id": part["callID"],
            "name": part["tool"],
            "kind": "other",
            "input": state["input"],
            "status": "complete" if state["status"] == "completed" else state["status"],
            "started_at": _moment(state["time"]["start"]),
            "ext": {"pi": {"data": {"details": state.get("metadata", {})}}},
        }
        if "end" not in state["time"]:
            return block
        is_error = state["status"] == "error"
        text = self._text(part["id"], state["error" if is_error else "output"])
        error = {"error": {"message": text["text"]}} if is_error else {}
        result = {"content": [{"type": "text", **text}], "is_error": is_error, **error}
        title = {"title": state["title"]} if "title" in state else {}
        return {**block, **title, "ended_at": _moment(state["time"]["end"]), "result": result}

    def _text(self, part_id: str, text: str) -> Json:
        """Long text keeps its start, and goes whole to an attachment of the session."""
        content = text.encode(errors="replace")
        if len(content) <= LONGEST_TEXT_BYTES:
            return {"text": text}
        session, store = self._session, store_of(self._session.platform)
        attachment_id = str(uuid.uuid5(uuid.UUID(session.id), f"{part_id}:{len(content)}"))
        if (session.id, attachment_id) not in store.attachments:
            blob = Blob("text.txt", "text/plain", len(content), store.new_path())
            blob.path.write_bytes(content)
            store.attachments[session.id, attachment_id] = blob
        reference = attachment_url(session.platform.project_id, session.id, attachment_id)
        return {"text": content[:KEPT_BYTES].decode(errors="ignore"), "ref": reference, "bytes": len(content)}

    def _on_event(self, event: Json) -> None:
        match event:
            case {"type": "message.updated", "properties": {"info": {"role": "assistant"} as info}}:
                self._last_steps[info["sessionID"]] = info["id"]
            case {"type": "session.status", "properties": {"sessionID": thread, "status": {"type": "retry"} as retry}}:
                self._abandoned[self._last_steps.get(thread, "")] = retry.get("message", "")


def ended_at(message: Json) -> float | None:
    """When a prompt was added, or a step and its tool calls ended, in epoch ms. None while it is open."""
    info = message["info"]
    ends = [info.get("time", {}).get("created" if info["role"] == "user" else "completed")]
    ends += [part["state"].get("time", {}).get("end") for part in message["parts"] if part["type"] == "tool"]
    return None if None in ends else max(ends)


def _head(info: Json) -> Json:
    time = info["time"]
    return {
        "message_id": info["id"],
        "role": info["role"],
        "kind": "turn",
        "status": "complete",
        "in_context": True,
        "agent": info.get("agent"),
        **dict.fromkeys(("model", "finish", "error", "usage")),
        "created_at": _moment(time["created"]),
        "completed_at": _moment(time.get("completed", time["created"])),
    }


def _system_prompt(thread_id: str, first: Json) -> Json:
    message_id = f"pi:{thread_id}:system"
    block = {"id": f"{message_id}-p0", "type": "text", "text": "You are a coding agent."}
    head = _head({"id": message_id, "role": "system", "time": first["info"]["time"]})
    return {**head, "kind": "context", "blocks": [block]}


def _compaction(request: Json, summary: Json | None) -> Iterator[Json]:
    """One user message stands for the runtime's two, once there is a summary."""
    texts = [part["text"] for part in (summary or {"parts": []})["parts"] if part["type"] == "text"]
    if texts:
        block = {"id": request["parts"][0]["id"], "type": "compaction", "summary": "".join(texts)}
        yield {**_head(request["info"]), "kind": "compaction", "blocks": [{**block, "first_kept_message_id": None}]}


def _moment(epoch_ms: float) -> str:
    return timestamp_at(epoch_ms / 1000)
