"""Pages of the newer service's log."""

from ..._wire import Json, Refusal, encode
from ..routing import SESSION, Call, route

LARGEST_PAGE_BYTES = 2 * 2**20


@route("GET", SESSION + "/log")
async def get_log(call: Call) -> Json:
    session, query, limit = call.session, call.request.query_params, call.limit(40, 500)
    await session.mirror.refresh()
    saved, root = session.mirror.conversations, session.sandbox.root
    thread = query.get("thread", root)
    is_live = query.get("live") == "1" and "before_seq" not in query and session.sandbox.up.is_set()
    if not (is_live or saved.get(root)):
        raise Refusal(404, "the session has no log", code="session_log_missing")
    if thread is None or thread not in saved:
        raise Refusal(404, "thread not found")
    messages = await session.sandbox.transcript(thread) if is_live else saved[thread]
    entries = session.log.entries(thread, messages, is_live=is_live and bool(session.inbox.turns.running))
    before = call.number("before_seq", 2**53)
    older = [entry for entry in entries if entry["seq"] < before]
    page = _within_size(older[-limit:])
    return {
        "session": {"session_id": session.id},
        "generation": 0,
        "threads": _threads(root, saved),
        "thread_id": thread,
        "messages": page,
        "has_more": len(page) < len(older),
        "source": "box" if is_live else "store",
    }


def _within_size(entries: list[Json]) -> list[Json]:
    """Return the newest that fit in a page, and at least one."""
    size = 0
    for count, entry in enumerate(reversed(entries)):
        size += len(encode(entry))
        if size > LARGEST_PAGE_BYTES and count:
            return entries[-count:]
    return entries


def _threads(root: str | None, saved: dict[str | None, list[Json]]) -> list[Json]:
    threads: list[Json] = [{"thread_id": root, "parent_thread_id": None, "spawned_by": None}]
    calls = (part for messages in saved.values() for each in messages for part in each["parts"] if "state" in part)
    for part in calls:
        child = part["state"].get("metadata", {}).get("sessionId", "")
        if child in saved:
            origin = {"message_id": part["messageID"], "call_id": part["callID"]}
            threads.append({"thread_id": child, "parent_thread_id": part["sessionID"], "spawned_by": origin})
    return threads
