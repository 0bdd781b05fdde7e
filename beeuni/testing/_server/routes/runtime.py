"""The proxy to a sandbox's runtime. Only these routes pass, so the runtime's other powers stay out of reach."""

import re
from typing import Any

from starlette.responses import StreamingResponse

from ..._agents.opencode import OpenCodeAgent
from ..._wire import Json, Refusal
from ..bodies import JSONResponse
from ..routing import RUNTIME, Call, route
from ..sandbox import Sandbox
from .projects import DEFAULT_AGENT

LARGEST_PAGE = 200
LONGEST_TOOL_OUTPUT = 65_536


@route("GET", RUNTIME + "/beeuni/health")
async def get_health(call: Call) -> Json:
    ready, is_newer = call.sandbox.up.is_set(), call.platform.values.newer_server
    return {
        "daemon": "ok",
        "status": "ok" if ready else "starting",
        "runtimeReady": ready,
        "boot_error": None,
        "capabilities": call.platform.capabilities,
        **({"workspace_setup": call.sandbox.setup.report} if is_newer else {"repo_ready": True}),
        "harness": {
            "id": call.platform.values.harness,
            "ready": ready,
            "session": {"id": call.sandbox.root, "required": True},
        },
    }


@route("GET", RUNTIME + "/global/event")
async def stream_events(call: Call) -> StreamingResponse:
    call.sandbox.require_up()
    return StreamingResponse(call.sandbox.bus.stream(call.hang_up), media_type="text/event-stream")


@route("GET", RUNTIME + "/beeuni/runtime/messages/{conversation_id}")
async def list_messages(call: Call) -> Json:
    sandbox, before = call.sandbox, call.request.query_params.get("before")
    try:
        messages = await sandbox.transcript(runtime_reference(call, "conversation_id"))
    except Refusal as refusal:
        if refusal.status not in (400, 404):
            raise
        messages = []
    end = len(messages)
    if before is not None:
        end = next((index for index in reversed(range(end)) if messages[index]["info"]["id"] == before), 0)
    start = max(end - min(call.number("limit", 20) or 20, LARGEST_PAGE), 0)
    page = [{**message, "parts": [_trim(part) for part in message["parts"]]} for message in messages[start:end]]
    return {"session_id": call.params["conversation_id"], "messages": page, "has_more": start > 0}


@route("GET", RUNTIME + "/session/status")
async def get_statuses(call: Call) -> Any:
    return await call.sandbox.request("GET", "/session/status")


@route("GET", RUNTIME + "/beeuni/runtime/state")
async def get_snapshot(call: Call) -> Json:
    async def section(path: str, empty: object) -> Json:
        try:
            return {"known": True, "value": await sandbox.request("GET", path)}
        except Refusal:
            return {"known": False, "value": empty}

    sandbox = call.sandbox
    statuses = await section("/session/status", {})
    statuses["value"] = {name: {"type": status["type"]} for name, status in statuses["value"].items()}
    permissions = await section("/permission", [])
    return {
        "statuses": statuses,
        "permissions": permissions if permissions["known"] else {"known": True, "value": sandbox.open_asks.records()},
        "questions": await section("/question", []),
        "config": _config(sandbox),
    }


def _config(sandbox: Sandbox) -> Json:
    """pi reports the current agent's rules, and OpenCode those for all agents."""
    session, values = sandbox.session, sandbox.values
    if isinstance(session.platform.agent, OpenCodeAgent):
        return {"known": False, "value": None}
    rules = values.permission
    if values.harness == "pi":
        rules = values.agent_permissions.get(session.agent_name or DEFAULT_AGENT, rules)
    return {"known": True, "value": {"permission": rules}}


@route("POST", RUNTIME + "/session/{conversation_id}/abort")
async def abort_conversation(call: Call) -> Any:
    return await call.sandbox.request("POST", f"/session/{runtime_reference(call, 'conversation_id')}/abort")


@route("GET", RUNTIME + "/session/{conversation_id}/message")
async def list_history(call: Call) -> JSONResponse:
    messages = await call.sandbox.transcript(runtime_reference(call, "conversation_id"))
    end = min(call.number("before", len(messages)), len(messages))
    start = max(end - (call.number("limit", 0) or end), 0)
    return JSONResponse(messages[start:end], headers={"X-Next-Cursor": str(start)} if start else {})


@route("POST", RUNTIME + "/session/{conversation_id}/summarize")
async def compact_conversation(call: Call) -> Any:
    body = call.fields("providerID", "modelID", providerID=str, modelID=str)
    return await _verb(call, "session.compact", "summarize", body)


@route("POST", RUNTIME + "/session/{conversation_id}/revert")
async def rewind_conversation(call: Call) -> Any:
    return await _verb(call, "session.rewind", "revert", call.fields("messageID", messageID=str))


@route("POST", RUNTIME + "/session/{conversation_id}/unrevert")
async def restore_conversation(call: Call) -> Any:
    return await _verb(call, "session.rewind", "unrevert", None)


@route("GET", RUNTIME + "/session/{conversation_id}/todo")
async def list_todos(call: Call) -> Any:
    if "session.todo" not in call.platform.capabilities:
        raise Refusal(404, "not found")
    return await call.sandbox.request("GET", f"/session/{runtime_reference(call, 'conversation_id')}/todo")


@route("GET", RUNTIME + "/global/config")
async def get_runtime_config(call: Call) -> Json:
    if "session.config" not in call.platform.capabilities:
        raise Refusal(404, "not found")
    config = await call.sandbox.request("GET", "/config")
    return {"model": config["model"]} if config.get("model") else {}  # the rest may hold the user's own keys


@route("GET", RUNTIME + "/permission")
async def list_permissions(call: Call) -> Any:
    return await call.sandbox.request("GET", "/permission")


@route("POST", RUNTIME + "/permission/{ask_id}/reply")
async def answer_permission(call: Call) -> Any:
    body = call.fields("reply", reply=str, message=str)
    if body["reply"] not in ("once", "always", "reject"):
        raise Refusal(400, "reply must be once, always or reject")
    return await call.sandbox.request("POST", f"/permission/{runtime_reference(call, 'ask_id')}/reply", body)


@route("GET", RUNTIME + "/question")
async def list_questions(call: Call) -> Any:
    return await call.sandbox.request("GET", "/question")


@route("POST", RUNTIME + "/question/{ask_id}/reply")
async def answer_question(call: Call) -> Any:
    body = call.fields("answers", answers=list)
    return await call.sandbox.request("POST", f"/question/{runtime_reference(call, 'ask_id')}/reply", body)


@route("POST", RUNTIME + "/question/{ask_id}/reject")
async def dismiss_question(call: Call) -> Any:
    return await call.sandbox.request("POST", f"/question/{runtime_reference(call, 'ask_id')}/reject")


def runtime_reference(call: Call, name: str) -> str:
    """Return an id from the path, once it is sure to stay one segment of the runtime's."""
    if not re.fullmatch(r"\w+", call.params[name], re.ASCII):
        raise Refusal(404, f"{name} not found")
    return call.params[name]


async def _verb(call: Call, capability: str, verb: str, body: Json | None) -> Any:
    sandbox = call.sandbox
    if capability not in call.platform.capabilities:
        raise Refusal(501, f"this runtime lacks {capability}", code="feature_not_supported")
    if call.platform.values.harness != "pi" and await sandbox.is_busy():  # pi waits for the turn
        raise Refusal(409, "a turn is running", code="SESSION_BUSY")
    reply = await sandbox.request("POST", f"/session/{runtime_reference(call, 'conversation_id')}/{verb}", body)
    sandbox.rewind_is_staged = isinstance(reply, dict) and "revert" in reply
    return reply


def _trim(part: Json) -> Json:
    output = part.get("state", {}).get("output", "")
    if len(output) <= LONGEST_TOOL_OUTPUT:
        return part
    cut = {"output": f"{output[:LONGEST_TOOL_OUTPUT]}\n[output truncated]", "output_truncated": True}
    return {**part, "state": {**part["state"], **cut}}
