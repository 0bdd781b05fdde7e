# Generated from beeuni/_async/turn/parked.py by `make generate`. Do not edit.
"""Reads and answers the asks that a newer server keeps. `_core/turn/parked.py` says how they come to be parked."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.sessions import boot
from ..._core.turn import ending, parked, timing
from ..._core.turn.asks import Ask, by_kind
from ..._core.turn.decide import CheckAgain, Decision
from ..._core.turn.harness import harness_of
from ..._core.turn.memory import SessionMemory
from ..._core.turn.observation import Parked
from ..._core.turn.reply import Reply, to_permission, to_question, was_settled
from ..._core.turn.state import Phase, TurnState
from ...errors import ApiError
from ...types import Pending, Runtime
from ..http.transport import Transport
from ..sandbox.routes import send_if_routed
from .asks import list_permissions

MOST_ASKS = 500


class Stored(NamedTuple):
    rows: list[models.StoredAsk]
    """The open asks of the session and of those below it, live ones too."""
    is_hidden: bool = False
    """Whether the session has an open ask that this key may neither list nor answer."""


def list_stored(http: Transport, ids: tuple[str, str]) -> Stored | None:
    """Return None if the server keeps no asks. It wakes nothing."""
    project_id, session_id = ids
    listed = send_if_routed(http, api.list_asks(project_id, surface_session_id=session_id, limit=MOST_ASKS))
    if listed is None:
        return None
    if listed.asks:
        return Stored(list(filter(parked.is_kept_ask, listed.asks)))
    session = http.send(api.get_session(*ids))
    if not session.attention:
        return Stored([])
    # A subagent's session is listed under its topmost parent. And an ask may have come since the first read.
    surface = None if session.parent_session_id else session_id
    listed = http.send(api.list_asks(project_id, surface_session_id=surface, limit=MOST_ASKS))
    rows = [row for row in listed.asks if row.session_id == session.session_id]
    if rows:
        return Stored(list(filter(parked.is_kept_ask, rows)))
    session = http.send(api.get_session(*ids))  # the ask may also have been answered since
    return Stored([], is_hidden=bool(session.attention))


def is_of_session(row: models.StoredAsk, session_id: str) -> bool:
    """False for an ask of a subagent's own session."""
    return (row.session_id or "").lower() == session_id.lower()


def send_answer(http: Transport, project_id: str, row_id: str, answer: models.AskAnswer) -> bool:
    """Returns False if the ask was settled already. Any answer to a parked one starts a turn, but a dismissal."""
    try:
        reply = http.send(api.answer_ask(project_id, row_id, body=answer))
    except ApiError as error:
        if error.status not in (404, 409):
            raise
        return False
    if reply.delivery in ("failed", "no-session"):
        raise ApiError(
            "the server has closed the ask, and could not give its answer to the agent", code="PROMPT_FAILED"
        )
    return True


def refuse(http: Transport, project_id: str, row: models.StoredAsk) -> bool:
    """Close an ask for good. To refuse a permission that is already parked starts a turn, which tells the agent."""
    answer = models.AskAnswer(reply="reject") if row.permission else models.AskAnswer(dismiss=True)
    return send_answer(http, project_id, row.id, answer)


def add_to_pending(
    http: Transport, ids: tuple[str, str], memory: SessionMemory, live: Pending, runtime: Runtime | None
) -> Pending:
    """Add the parked asks to those that the runtime lists. They outlast a stop."""
    stored = list_stored(http, ids) if _may_keep_asks(runtime) else None
    known = {ask.id for ask in live.permissions} | {ask.id for ask in live.questions} | memory.aborted_asks
    root = runtime.runtime_session_id if runtime else ""
    rows = reversed(stored.rows) if stored else ()
    permissions, questions = by_kind([parked.as_ask(row, root) for row in rows if row.request_id not in known])
    return Pending(live.statuses, live.permissions + permissions, live.questions + questions)


def find_stored(http: Transport, ids: tuple[str, str], ask_id: str, runtime: Runtime | None) -> models.StoredAsk | None:
    """Look for an ask that the runtime does not have. Raises `ApiError` if this key may not answer it."""
    stored = list_stored(http, ids) if _may_keep_asks(runtime) else None
    if stored is None:
        return None
    if stored.is_hidden and not (runtime and _list_live(http, runtime)):
        raise ApiError(ending.PARKED_OUT_OF_REACH.reason, status=403, code="403")
    return next((row for row in stored.rows if row.request_id == ask_id), None)


def refuse_before_abort(
    http: Transport, project_id: str, runtime: Runtime, on_refusing: Callable[[Ask], None] = lambda ask: None
) -> bool:
    """Refuse the live asks, where an abort would park them and anyone could then approve them for a day.

    Returns False if it looked, and found none. A failure is only logged, as the abort matters more.
    """
    try:
        if _keeps_asks(http, project_id, runtime):
            live = _list_live(http, runtime)
            for ask in live:
                on_refusing(ask)
                _refuse_live(http, runtime, ask)
            return bool(live)
    except ApiError as error:
        if not retry.missed_runtime(error):
            retry.log.warning("an abort may park an ask, which acts if anyone approves it: %s", error.message)
    return True


def _refuse_live(http: Transport, runtime: Runtime, ask: Ask) -> None:
    refusal = to_question(ask.id, None) if isinstance(ask, models.QuestionAsk) else to_permission(ask.id, "reject")
    try:
        http.send(refusal.request(runtime))
    except ApiError as error:
        if not was_settled(error):
            raise


def close_after_abort(
    http: Transport,
    ids: tuple[str, str],
    memory: SessionMemory,
    runtime: Runtime | None,
    calls: list[parked.ParkedCall] | None = None,
) -> None:
    """Close the asks that were parked before the abort: those of these calls, or else all of the session's.

    Only a question can be. To refuse a permission would start a turn, so this client just never answers it.
    """
    stored = list_stored(http, ids) if _may_keep_asks(runtime) and calls != [] else None
    if stored is None:
        return
    rows = [row for row in stored.rows if calls is None or any(call.may_have_asked(row) for call in calls)]
    live = {ask.id for ask in _list_live(http, runtime)} if rows and runtime else set()  # the next turn's
    stays_open = stored.is_hidden
    for row in rows:
        if row.request_id in live:
            continue
        if row.question:
            refuse(http, ids[0], row)
        else:
            memory.on_ask_aborted(row.request_id or row.id)
            stays_open = True
    if stays_open:
        retry.log.warning("session %s keeps an ask of the aborted turn; to answer it elsewhere starts a turn", ids[1])


def _keeps_asks(http: Transport, project_id: str, runtime: Runtime) -> bool:
    if harness_of(runtime).is_newer:
        return True
    return _may_keep_asks(runtime) and send_if_routed(http, api.list_asks(project_id, limit=1)) is not None


def _may_keep_asks(runtime: Runtime | None) -> bool:
    return runtime is None or harness_of(runtime).may_be_newer


def _list_live(http: Transport, runtime: Runtime) -> list[Ask]:
    permissions = list_permissions(http, runtime) or []
    return [*permissions, *http.send(api.list_questions(runtime.sandbox_id))]


def observe(http: Transport, state: TurnState, began_at: float, *, is_asleep: bool = False) -> Parked:
    """Open the asks of the turn's parked calls again. The turn is at rest."""
    state.enter(Phase.PARKED)
    stored = list_stored(http, state.ids) or Stored([])
    calls = state.parked_calls
    if stored.is_hidden:
        asks = [parked.unlisted_ask(call, state.asks.id_for(call.origin), state.root) for call in calls]
    else:
        own = [row for row in stored.rows if is_of_session(row, state.ids[1])]
        asks = parked.stored_asks(calls, own, state.root, state.asks.id_for)
    state.asks.on_parked(asks)
    if asks or may_bring_answer(http, state):
        state.restart_wait()
    return Parked(is_open=bool(asks), closed_for=state.waited(began_at), is_asleep=is_asleep)


def send_replies(http: Transport, state: TurnState) -> Decision:
    """Send the handlers' replies to asks that `observe` has just found open."""
    for ask, reply in state.asks.unsent:
        row_id = state.asks.parked[ask.id].row_id
        if row_id is None or not _send_reply(http, state, ask.id, row_id, reply):
            state.asks.take_back_reply(ask.id)
            return ending.PARKED_OUT_OF_REACH
    if state.is_declined:
        state.memory.on_stopped(state.turn.messages[0].info.id, ending.DECLINED)
        return ending.DECLINED
    return CheckAgain(after=timing.IN_DOUBT)


def _send_reply(http: Transport, state: TurnState, ask_id: str, row_id: str, reply: Reply) -> bool:
    """Returns False if this key may not."""
    if reply.ends_turn:  # before the request, whose reply may be lost
        state.asks.on_declined(ask_id)
    try:
        send_answer(http, state.ids[0], row_id, reply.late)
    except ApiError as error:
        if error.status != 403:
            raise
        return False
    state.asks.settle(ask_id)
    return True


def may_bring_answer(http: Transport, state: TurnState) -> bool:
    """A late answer waits for the sandbox to wake, and for any other turn. The inbox does not list it."""
    session = http.send(api.get_session(*state.ids))
    return session.status in boot.BOOTING or bool(session.working and session.working.state == "working")
