"""A session's configuration, model and scope."""

import json
import re
from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

from ..._wire import NULL, Json, Refusal
from ..platform import Session
from ..routing import SESSION, Call, route


@route("GET", SESSION + "/config")
async def get_config_state(call: Call) -> Json:
    session, latest = call.session, call.platform.values.config_version
    reachable = session.sandbox.up.is_set()
    return {
        "base_ref": session.base_ref or "HEAD",
        "running_etag": session.config_version if reachable else None,
        "latest_etag": latest,
        "stale": session.config_version != latest if reachable else None,
        "sandbox_reachable": reachable,
        "release": _release(session),
    }


@route("POST", SESSION + "/reload")
async def reload_config(call: Call) -> Json:
    frames = [frame async for frame in _reload(call.managed_session, call.fields(refresh_repo=bool, force=bool))]
    result: Json = frames[-1]["result"]
    return result


@route("POST", SESSION + "/reload-stream")
async def stream_config_reload(call: Call) -> StreamingResponse:
    frames = _reload(call.managed_session, call.fields(refresh_repo=bool, force=bool))

    async def stream() -> AsyncIterator[str]:
        try:
            async for frame in frames:
                yield f"data: {json.dumps(frame)}\n\n"
        except Refusal as refusal:
            yield f"data: {json.dumps({'type': 'error', 'status': refusal.status, **refusal.body})}\n\n"

    return StreamingResponse(stream(), media_type="text/event-stream")


@route("PUT", SESSION + "/model")
async def change_model(call: Call) -> Json:
    session, model = (
        call.managed_session,
        call.fields("opencode_model", model=str, opencode_model=str)["opencode_model"],
    )
    if not re.fullmatch(r"\S{1,128}", model):
        raise Refusal(400, "the model has 1 to 128 characters, and no whitespace", code="INVALID_SESSION_MODEL")
    session.pin_model(model)
    if live := session.sandbox.up.is_set():
        await session.restart()
    return {"model": model, "opencode_model": model, "applied_live": live}


@route("GET", SESSION + "/scope")
async def get_scope(call: Call) -> Json:
    return _scope(call.session, _scope_state(call.session))


@route("PUT", SESSION + "/scope")
async def set_scope(call: Call) -> Json:
    session, body = call.managed_session, call.fields(secrets=(list, NULL), connector_bindings=(dict, NULL))
    if not body:
        raise Refusal(400, "give secrets or connector_bindings", code="INVALID_SESSION_SCOPE")
    before = _scope_state(session)
    session.secrets = body.get("secrets", session.secrets)
    if "connector_bindings" in body:
        session.bindings, session.inherit_unbound = body["connector_bindings"], False
    if session.secrets != before[0] and session.sandbox.up.is_set():
        await session.restart()
    return _scope(session, before)


def _scope_state(session: Session) -> tuple[list[str] | None, Json]:
    inherits = session.bindings is None or session.inherit_unbound
    defaults = session.platform.values.connector_defaults if inherits else {}
    return session.secrets, {alias: {"connection_id": id} for alias, id in defaults.items()} | (session.bindings or {})


def _scope(session: Session, before: tuple[list[str] | None, Json]) -> Json:
    (old_secrets, old_bindings), (secrets, bindings) = before, _scope_state(session)
    dropped = [] if secrets is None else [name for name in old_secrets or [] if name not in secrets]
    return {
        "secrets_allowlist": secrets,
        "connector_bindings": bindings,
        "connector_bindings_configured": session.bindings is not None,
        "connector_bindings_inherit_unbound": session.inherit_unbound,
        "added_secrets": [name for name in secrets or [] if name not in (old_secrets or [])],
        "dropped_secrets": dropped,
        "dropped_bindings": [alias for alias in old_bindings if alias not in bindings],
        "retroactive": not dropped and not (old_secrets is None and secrets is not None),
        "detail": "The scope applies from the next prompt.",
    }


def _release(session: Session) -> Json:
    desired = session.platform.values.config_version
    return {
        "mode": "follow-base",
        "source": "release",
        "proven": True,
        "running_release_id": session.config_version,
        "desired_release_id": desired,
        "failed_release_id": desired if session.config_error else None,
        "fallback_reason": session.config_error,
    }


async def _reload(session: Session, options: Json) -> AsyncIterator[Json]:
    values, previous, refresh = session.platform.values, session.config_version, options.get("refresh_repo", True)
    yield {"type": "phase", "phase": "checking-session"}
    if not session.sandbox.up.is_set():
        yield {"type": "done", "result": {"applied": False, "detail": "The sandbox is not running."}}
        return
    busy = await session.sandbox.is_busy()
    if busy and not options.get("force"):
        raise Refusal(409, "a turn is running", code="SESSION_BUSY", reason="turn_active")
    for phase in (*["refreshing-workspace"] * refresh, "compiling-config", "applying-config"):
        yield {"type": "phase", "phase": phase}
    session.config_error = values.config_error
    if applied := not values.config_error:
        session.config_version = values.config_version
        await session.restart()
    yield {"type": "phase", "phase": "confirming-config"}
    result = {
        "applied": applied,
        "detail": values.config_error or "The configuration was reloaded, and the workspace was left as it is.",
        "workspace_checkout": "already-current" if refresh else "not-requested",
        "repo_refreshed": False,
        "previous_etag": previous,
        "etag": session.config_version,
        "turn_ended": busy and applied,
        "release": _release(session),
    }
    yield {"type": "done", "result": result}
