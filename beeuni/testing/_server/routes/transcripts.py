"""The compact and the saved transcript."""

import json

from ..._wire import Json, Refusal, timestamp_at
from ..platform import Session
from ..routing import SESSION, Call, route

LARGEST_WINDOW = 1_000_000


@route("GET", SESSION + "/transcript")
async def get_transcript(call: Call) -> Json:
    query, limit = call.request.query_params, call.limit(40, 500)
    if query.get("shape") == "sync":
        return await _saved(call.session, limit, query.get("before"), query.get("child"))
    full = query.get("detail") == "full"
    return await compact(call.session, limit, call.number("chars", 16_000 if full else 700), full=full)


async def compact(session: Session, limit: int, chars: int, *, full: bool = False) -> Json:
    root, live = session.sandbox.root, session.sandbox.up.is_set()
    messages = await session.sandbox.transcript() if live else session.mirror.conversations.get(root)
    window = [_brief(message, chars, full) for message in (messages or [])[-limit:]]
    return _envelope(session, root, messages, window) | ({"source": "live", "captured_at": None} if live else {})


async def _saved(session: Session, limit: int, before: str | None, child: str | None) -> Json:
    await session.mirror.refresh()
    conversation = child or session.sandbox.root
    saved = session.mirror.conversations.get(conversation)
    messages = saved or []
    ids = [message["info"]["id"] for message in messages]
    if before is not None and before not in ids:
        raise Refusal(400, "before is not a cursor of this transcript")
    start = end = len(ids) if before is None else ids.index(before)
    size = 0
    while start > max(end - limit, 0):
        size += len(json.dumps(messages[start - 1], ensure_ascii=False))
        if size > LARGEST_WINDOW and start < end:
            break
        start -= 1
    place = {"total": len(ids), "next_cursor": ids[start] if start else None}
    return _envelope(session, conversation, saved, messages[start:end]) | place


def _envelope(session: Session, conversation: str | None, whole: list[Json] | None, window: list[Json]) -> Json:
    return {
        "available": whole is not None,
        "complete": whole is not None and len(window) == len(whole),
        "reason": "nothing is saved" if whole is None else None,
        "source": "none" if whole is None else "mirror",
        "captured_at": session.mirror.captured_at,
        "runtime_session_id": conversation,
        "opencode_session_id": conversation,
        "message_count": len(window),
        "messages": window,
    }


def _brief(message: Json, chars: int, full: bool) -> Json:
    info = message["info"]
    time, error = info.get("time", {}), info.get("error")

    def parts(kind: str) -> list[Json]:
        return [part for part in message["parts"] if part["type"] == kind]

    def tool(name: str, state: Json) -> Json:
        details = {"input": json.dumps(state.get("input", {}))[:chars], "output": state.get("output", "")[:chars]}
        return {"tool": name, "status": state["status"], **(details if full else {})}

    text = "\n".join(part["text"] for part in parts("text") if not part.get("synthetic"))
    return {
        "id": info["id"],
        "parent_id": info.get("parentID"),
        "role": info["role"],
        "text": (text if full else " ".join(text.split()))[:chars],
        **{name: timestamp_at(time[name] / 1000) for name in ("created", "completed") if name in time},
        "tools": [tool(part["tool"], part["state"]) for part in parts("tool")],
        "files": [{"filename": part.get("filename"), "mime": part["mime"]} for part in parts("file")],
        "reasoning_omitted": bool(parts("reasoning")),
        "error": error and {"name": error["name"], "message": error.get("data", {}).get("message")},
    }
