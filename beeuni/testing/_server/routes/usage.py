"""What a session and its descendants have used, on the newer service."""

from collections.abc import Iterator

from ..._wire import Json
from ..charges import totals
from ..platform import Session
from ..routing import SESSION, Call, route


@route("GET", SESSION + "/usage")
async def get_usage(call: Call) -> Json:
    family = list(_family(call.session, 0))
    rows = [
        {"session_id": each.id, "parent_session_id": each.parent_id, "depth": depth, "title": each.name}
        | totals(each.sandbox.charges)
        for each, depth in family
    ]
    total = totals([charge for each, _ in family for charge in each.sandbox.charges])
    return {
        "session_id": call.session.id,
        "currency": "USD",
        "total": total,
        "sessions": rows,
        "hidden_sessions": 0,
        "truncated": False,
    }


def _family(session: Session, depth: int) -> Iterator[tuple[Session, int]]:
    yield session, depth
    for each in session.platform.sessions.values():
        if each.parent_id == session.id:
            yield from _family(each, depth + 1)
