"""The proxy to a sandbox's runtime. Only these routes pass, so the runtime's other powers stay out of reach."""

import re
from typing import Any

from starlette.responses import StreamingResponse

from ..routing import RUNTIME, Call, route
from ..wire import Json, Refusal

FEATURES = ("rewind", "compact", "commands", "fork", "subagents", "mcp", "todo", "shell", "attach", "config")
CAPABILITIES = [f"session.{feature}" for feature in FEATURES]
LARGEST_PAGE = 200
LONGEST_TOOL_OUTPUT = 65_536


@route("GET", RUNTIME + "/beeuni/health")
async def get_health(call: Call) -> Json:
    ready = call.sandbox.up.is_set()
    return {
        "daemon": "ok",
        "status": "ok" if ready else "starting",
        "runtimeReady": ready,
        "boot_error": None,
        "capabilities": CAPABILITIES,
        "repo_ready": True,
        "harness": {"id": "opencode", "ready": ready, "session": {"id": call.sandbox.root, "required": True}},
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


@route("POST", RUNTIME + "/session/{conversation_id}/abort")
async def abort_conversation(call: Call) -> Any:
    return await call.sandbox.request("POST", f"/session/{runtime_reference(call, 'conversation_id')}/abort")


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


def _trim(part: Json) -> Json:
    output = part.get("state", {}).get("output", "")
    if len(output) <= LONGEST_TOOL_OUTPUT:
        return part
    cut = {"output": f"{output[:LONGEST_TOOL_OUTPUT]}\n[output truncated]", "output_truncated": True}
    return {**part, "state": {**part["state"], **cut}}
