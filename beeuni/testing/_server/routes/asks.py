"""The project's list of unanswered asks, on the newer service."""

from ..._wire import Json, Refusal
from ..asks import StoredAsk
from ..platform import Session
from ..routing import PROJECT, UUID, Call, route


@route("GET", PROJECT + "/asks")
async def list_asks(call: Call) -> Json:
    call.require_project()
    surface, limit = call.request.query_params.get("surface_session_id"), call.limit(200, 500)
    if not call.platform.values.can_answer_asks:
        return {"asks": [], "total": 0}
    found = [
        (session, ask)
        for session in call.platform.sessions.values()
        if not session.deleted and surface in (None, _surface(session))
        for ask in session.asks.unanswered()
    ]
    found.sort(key=lambda pair: -pair[1].number)
    return {"asks": [_describe(session, ask) for session, ask in found[:limit]], "total": len(found)}


@route("POST", PROJECT + "/asks/{ask_id}/answer")
async def answer_ask(call: Call) -> Json:
    call.require_project()
    kind, _, row_id = call.params["ask_id"].partition(":")
    if kind not in ("permission", "question") or not UUID.fullmatch(row_id):
        raise Refusal(400, "an ask's id is <kind>:<row id>")
    reply = _reply(kind, call.fields(reply=str, answers=list, dismiss=bool))
    for session in call.platform.sessions.values():
        if not session.deleted and (ask := session.asks.find(call.params["ask_id"])):
            if not call.platform.values.can_answer_asks:
                raise Refusal(403, "only a project manager may answer the asks of a session that a key created")
            return {"ok": True, "delivery": await session.asks.answer(ask, reply)}
    raise Refusal(404, "ask not found")


def _reply(kind: str, body: Json) -> Json:
    """Return the reply as the runtime takes it, in which a dismissal is empty."""
    match kind, body:
        case "permission", {"reply": "once" | "always" | "reject" as decision}:
            return {"reply": decision}
        case "question", {"dismiss": True}:
            return {}
        case "question", {"answers": answers}:
            return {"answers": answers}
    raise Refusal(400, "a permission takes reply, and a question takes answers or dismiss")


def _surface(session: Session) -> str:
    while session.parent_id:
        session = session.platform.sessions[session.parent_id]
    return session.id


def _describe(session: Session, ask: StoredAsk) -> Json:
    return {
        "id": ask.id,
        "kind": ask.kind,
        "request_id": ask.request["id"],
        "session_id": session.id,
        "surface_session_id": _surface(session),
        "title": ask.title,
        "agent_name": session.agent_name,
        "session_title": session.name,
        "asked_at": ask.asked_at,
        "expires_at": ask.expires_at,
        ask.kind: ask.details(),
    }
