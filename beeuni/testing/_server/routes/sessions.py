"""Creating, listing, changing and deleting sessions."""

import json
import uuid
from collections import defaultdict
from itertools import islice

from ..._wire import NULL, Json, Refusal, runtime_id, timestamp
from ..bodies import JSONResponse
from ..platform import Platform, Session
from ..routing import PROJECT, SESSION, UUID, Call, route
from .secrets import check_pool

SERVER_OWNED_KEYS = {"custom_name", "source", "name", "email", "slack", "opencode_model", "deletedAt", "trigger_slug"}
TEXT_FIELDS = ("session_id", "name", "agent_name", "model", "base_ref", "sandbox_slug", "provider", "initial_prompt")
OBJECT_FIELDS = ("metadata", "pending_prompt", "runtime_context", "connector_bindings", "provider_secret_pools")
CREATE_FIELDS = {
    **dict.fromkeys(TEXT_FIELDS, str),
    "fork_from_session_id": str,
    "labels": list,
    **dict.fromkeys(OBJECT_FIELDS, dict),
    "secrets": list,
    "inherit_unbound": bool,
}


@route("POST", PROJECT + "/sessions")
async def create_session(call: Call) -> JSONResponse:
    call.require_project()
    platform, body = call.platform, call.fields(**CREATE_FIELDS)
    if source := platform.sessions.get(body.get("fork_from_session_id", "")):
        await source.mirror.refresh()  # first, so that no repeat gets in between the checks and the creation
    key = call.request.headers.get("idempotency-key", str(uuid.uuid4()))
    if earlier := platform.creation_keys.get(key):
        if earlier.deleted:
            raise Refusal(409, "that session was deleted", code="IDEMPOTENCY_KEY_SESSION_DELETED")
        return JSONResponse(earlier.to_json(), 201)
    session_id = body.get("session_id", str(uuid.uuid4()))
    if not UUID.fullmatch(session_id):
        raise Refusal(400, "session_id must be a UUID")
    if session_id in platform.sessions:
        raise Refusal(500, "the session could not be stored")  # as a real server did; newer ones answer 409
    platform.require_funds()
    _require_room(platform)
    for provider, ids in body.get("provider_secret_pools", {}).items():
        check_pool(platform, provider, ids)
    session = Session(platform, session_id, _checked(body))
    if "fork_from_session_id" in body:
        _fork(session, source)
    if "pending_prompt" in body:
        _add_pending(session, body["pending_prompt"])
    platform.sessions[session_id] = platform.creation_keys[key] = session
    session.sandbox.wake()
    if "initial_prompt" in body:
        session.inbox.add_own(body["initial_prompt"])
    return JSONResponse(session.to_json(), 201)


@route("POST", PROJECT + "/sessions/warm")
async def ensure_warm_session(call: Call) -> Json:
    call.require_project()
    platform, excluded = call.platform, call.fields(exclude_session_id=str).get("exclude_session_id")
    platform.require_feature("warm_sessions")
    for session in platform.sessions.values():
        if session.metadata.get("warm") and not session.deleted and session.id != excluded:
            return {"session": session.to_json(), "reused": True}
    if not platform.values.funded:
        raise Refusal(409, "no warm session could be made", code="WARM_SESSION_UNAVAILABLE")
    session = Session(platform, str(uuid.uuid4()), {"metadata": {"warm": True}})
    platform.sessions[session.id] = session
    session.sandbox.wake()
    return {"session": session.to_json(), "reused": False}


@route("GET", SESSION)
async def get_session(call: Call) -> Json:
    return call.session.to_json()


@route("GET", PROJECT + "/sessions")
async def list_sessions(call: Call) -> JSONResponse:
    call.require_project()
    query, limit, cursor = call.request.query_params, call.limit(50, 200), call.number("cursor", 10**17)
    parent, labels, search = query.get("parent"), set(query.getlist("label")), query.get("q", "").lower()
    visible = {
        session.id: session
        for session in sorted(call.platform.sessions.values(), key=lambda session: -session.activity)
        if query.get("scope") == "project" or not (session.deleted or session.metadata.get("warm"))
    }
    children = defaultdict(list)
    for session in visible.values() if parent == "root" else ():
        children[session.parent_id].append(session)

    def has_text(session: Session) -> bool:
        return session.id.startswith(search) or search in "\n".join([session.name or "", *session.labels]).lower()

    def matches(session: Session) -> bool:
        """In a list of roots, a child's labels and text count for its parent."""
        family = [session, *children.get(session.id, ())]
        return (
            parent in (None, session.parent_id or "root")
            and query.get("started_by", "me") == "me"  # the one user started them all
            and any(labels <= set(each.labels) for each in family)
            and any(map(has_text, family))
        )

    found = list(islice((each for each in visible.values() if each.activity < cursor and matches(each)), limit + 1))
    page = found[:limit]
    if not (parent or labels):
        for session in page:  # a page ends with its sessions' ancestors, whether or not they match
            if (ancestor := visible.get(session.parent_id or "")) and ancestor not in page:
                page.append(ancestor)
    records = [session.to_json() for session in page]
    if search and parent == "root":
        for session, record in zip(page, records, strict=True):
            record["search_match"] = "self" if has_text(session) else "child"
    headers = {"X-Next-Cursor": str(found[limit - 1].activity)} if len(found) > limit else {}
    return JSONResponse(records, headers=headers)


@route("PATCH", SESSION)
async def update_session(call: Call) -> Json:
    session, body = call.session, _checked(call.fields(name=(str, NULL), labels=list, metadata=dict))
    session.name = body.get("name", session.name) or None
    session.labels = body.get("labels", session.labels)
    for key, value in body.get("metadata", {}).items():
        session.metadata[key] = value
        if value is None:
            del session.metadata[key]
    session.touch()
    return session.to_json()


@route("DELETE", SESSION)
async def delete_session(call: Call) -> Json:
    session = call.managed_session
    session.deleted_at = timestamp()
    del call.platform.sandboxes[session.sandbox.external_id]
    await session.sandbox.stop()
    return {"ok": True}


def _require_room(platform: Platform) -> None:
    if (most := platform.values.most_sessions) is None:
        return
    active = sum(each.sandbox.status in ("provisioning", "active") for each in platform.sessions.values())
    if active >= most:
        raise Refusal(429, "too many sessions", code="concurrent_session_limit", limit=most, active_sessions=active)


def _checked(body: Json) -> Json:
    """Return the body with its labels tidied, once they and the metadata are within the rules."""
    metadata = body.get("metadata", {})
    if owned := SERVER_OWNED_KEYS & metadata.keys():
        raise Refusal(400, f"the server owns the metadata key {min(owned)!r}")
    if len(json.dumps(metadata, ensure_ascii=False, separators=(",", ":"))) > 16_384:
        raise Refusal(400, "metadata is at most 16,384 characters as JSON")
    if "labels" not in body:
        return body
    labels = list(dict.fromkeys(label.strip() if isinstance(label, str) else "" for label in body["labels"]))
    if len(labels) > 20 or not all(1 <= len(label) <= 64 for label in labels):
        raise Refusal(400, "a session has at most 20 labels, of 1 to 64 characters each")
    return {**body, "labels": labels}


def _fork(session: Session, source: Session | None) -> None:
    if source is None or source.deleted:
        raise Refusal(404, "the session to fork was not found")
    root = source.sandbox.root
    if not (root and (messages := source.mirror.conversations.get(root))):
        raise Refusal(409, "the session to fork has no saved conversation")
    session.sandbox.forked_from, session.metadata["forkedFromSessionId"] = (root, messages), source.id


def _add_pending(session: Session, prompt: Json) -> None:
    text = prompt.get("text")
    if not isinstance(text, str) or not (text.strip() or prompt.get("attachment_names")):
        raise Refusal(400, "pending_prompt needs text or attachment_names")
    parts = prompt.get("parts") or [{"type": "text", "text": text}]
    request = {"client_message_id": f"pending:{session.id}", "message_id": runtime_id("msg"), "parts": parts}
    session.inbox.add({**request, "overrides": {"variant": prompt.get("variant")}})
