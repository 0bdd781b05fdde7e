"""Costs, voice and the audit log, from the values that the test sets."""

from ..._wire import Json, Refusal
from .. import charges
from ..routing import SESSION, Call, route

AMOUNTS = (
    "total_cost",
    "llm_cost",
    "compute_cost",
    "compute_seconds",
    "request_count",
    "input_tokens",
    "output_tokens",
)


@route("GET", "/v1/usage/session-costs/{session_id}")
async def get_cost(call: Call) -> Json:
    platform = call.platform
    session = platform.sessions.get(call.params["session_id"])
    if session is None or call.request.query_params.get("project_id", platform.project_id) != platform.project_id:
        raise Refusal(404, "session not found")
    empty = {**dict.fromkeys(AMOUNTS, 0), "model_usage": [], "ledger_entries": []}
    amounts = empty | charges.session_cost(session.sandbox.charges) | platform.values.cost
    return {"session_id": session.id, "project_id": platform.project_id, **amounts}


@route("GET", SESSION + "/model-usage")
async def get_model_usage(call: Call) -> Json:
    return {"latest": None, **charges.model_usage(call.session.sandbox.charges), **call.platform.values.model_usage}


@route("GET", SESSION + "/voice-transcript")
async def get_voice_transcript(call: Call) -> Json:
    spoken, after = call.platform.values.voice_turns, call.number("cursor", 0)
    turns = [{**turn, "cursor": number} for number, turn in enumerate(spoken, 1)][after:][: call.limit(200, 500)]
    place = {"cursor": after + len(turns), "count": len(turns)}
    return {"session_id": call.session.id, "live": bool(spoken), "turns": turns, **place}


@route("GET", SESSION + "/audit")
async def get_audit(call: Call) -> Json:
    values, limit, start = call.platform.values, call.limit(200, 1000), call.number("cursor", 0)
    actions, end = values.audit_actions[:limit], start + limit
    audit = {"session_id": call.session.id, "audit_access": True, "count": len(actions), "actions": actions}
    if call.request.query_params.get("include_events") == "false":
        return audit
    more = end < len(values.audit_events)
    return {**audit, "events": values.audit_events[start:end], "next_cursor": str(end) if more else None}
