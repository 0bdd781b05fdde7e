"""Creating, reading and deleting sessions."""

import uuid

from starlette.responses import JSONResponse

from ..platform import Session
from ..routing import PROJECT, SESSION, UUID, Call, route
from ..wire import Json, Refusal

SERVER_OWNED_KEYS = {"custom_name", "source", "name", "email", "slack", "opencode_model", "deletedAt", "trigger_slug"}
TEXT_FIELDS = ("session_id", "name", "agent_name", "model", "base_ref", "sandbox_slug", "provider", "initial_prompt")


@route("POST", PROJECT + "/sessions")
async def create_session(call: Call) -> JSONResponse:
    call.require_project()
    platform, body = call.platform, call.fields(labels=list, metadata=dict, **dict.fromkeys(TEXT_FIELDS, str))
    key = call.request.headers.get("idempotency-key", str(uuid.uuid4()))
    if earlier := platform.creation_keys.get(key):
        if earlier.deleted:
            raise Refusal(409, "that session was deleted", code="IDEMPOTENCY_KEY_SESSION_DELETED")
        return JSONResponse(earlier.to_json(), 201)
    session_id = body.get("session_id", str(uuid.uuid4()))
    if not UUID.fullmatch(session_id):
        raise Refusal(400, "session_id must be a UUID")
    if session_id in platform.sessions:
        raise Refusal(409, "the session exists", code="session_already_exists")
    if owned := SERVER_OWNED_KEYS & body.get("metadata", {}).keys():
        raise Refusal(400, f"the server owns the metadata key {min(owned)!r}")
    session = platform.sessions[session_id] = platform.creation_keys[key] = Session(platform, session_id, body)
    session.sandbox.wake()
    if "initial_prompt" in body:
        session.inbox.add_own(body["initial_prompt"])
    return JSONResponse(session.to_json(), 201)


@route("GET", SESSION)
async def get_session(call: Call) -> Json:
    return call.session.to_json()


@route("DELETE", SESSION)
async def delete_session(call: Call) -> Json:
    session = call.session
    session.deleted = True
    del call.platform.sandboxes[session.sandbox.external_id]
    await session.sandbox.stop()
    return {"ok": True}
