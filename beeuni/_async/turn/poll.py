"""One look at a turn, with no wait, and without waking its sandbox."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from attrs import evolve

from beeuni_client import api

from ..._core.http import retry
from ..._core.sessions import boot
from ..._core.turn import timing
from ..._core.turn.asks import by_kind
from ..._core.turn.decide import Limits, decide
from ..._core.turn.ending import HELD, PARKED_AND_CLOSED, Ending, invalid_output
from ..._core.turn.memory import SessionMemory
from ..._core.turn.prompt import find_row
from ..._core.turn.state import Phase, TurnState
from ..._core.turn.terms import Terms
from ...errors import ApiError
from ...status import TurnStatus
from ...turns import Receipt
from ...types import Runtime
from ..http.transport import AsyncTransport
from ..sandbox.address import AsyncAddress, with_capabilities
from . import parked, parked_below, saved, subagents
from .abort import take_back_placeholder
from .inbox import read_inbox, server_time
from .observe import AsyncObserver
from .repair import Repair
from .review import AsyncReview

LIMITS = Limits(patience=0)
MOST_CHECKS = 3


async def poll(
    http: AsyncTransport, address: AsyncAddress, receipt: Receipt, memory: SessionMemory, terms: Terms
) -> TurnStatus:
    try:
        return await _poll(http, address, address.runtime, receipt, memory, terms)
    except ApiError as error:
        if not retry.missed_runtime(error):
            raise
    # The sandbox has stopped or moved since its address was learnt.
    return await _poll(http, address, None, receipt, memory, terms)


async def _poll(
    http: AsyncTransport,
    address: AsyncAddress,
    known: Runtime | None,
    receipt: Receipt,
    memory: SessionMemory,
    terms: Terms,
) -> TurnStatus:
    ids = address.ids
    if not receipt.prompt_id and (row := find_row(await http.send(api.list_prompts(*ids)), receipt)):
        receipt = evolve(receipt, prompt_id=row.prompt_id)
    session = await http.send(api.get_session(*ids))
    runtime = None
    # Asking for the id of a prompt that may never have been stored would use up its key.
    if receipt.prompt_id and session.status == "running" and session.runtime_status in ("active", None):
        runtime = known or await _find_runtime(http, ids)
    state = TurnState(receipt, runtime or saved.stand_in(session), memory)
    if runtime:
        ending = await _look(http, state)
        await take_back_placeholder(http, state, address)
    else:
        ending = await _look_at_saved(http, state)
    if not ending and state.phase is Phase.PARKED and await _is_closed_for_good(http, state):
        ending = PARKED_AND_CLOSED
    review = AsyncReview(terms, state)
    verdict = ending and await review.at_end(http, ending, is_asleep=runtime is None)
    if isinstance(verdict, Repair):
        verdict = invalid_output(verdict.problem, "poll sends no repair; wait would")
    return _status(state, review, verdict if isinstance(verdict, Ending) else None, "running" if runtime else "unknown")


async def _find_runtime(http: AsyncTransport, ids: tuple[str, str]) -> Runtime | None:
    start = await http.send(api.start_session(*ids, body={}))
    return boot.ready_runtime(await with_capabilities(http, start), http.base_url)


async def _look_at_saved(http: AsyncTransport, state: TurnState) -> Ending | None:
    ending = await read_inbox(http, state)
    if ending or state.prompt.row:
        return ending
    ending = await saved.read_ending(http, state)
    if state.awaits_late_answer(ending):
        await parked.observe(http, state, http.clock.now(), is_asleep=True)
        return None
    seen = ending and await parked_below.observe(http, state, is_asleep=True)
    decision = decide(seen, LIMITS) if seen else ending
    return decision if isinstance(decision, Ending) else None


async def _look(http: AsyncTransport, state: TurnState) -> Ending | None:
    """A waiter would sit out the grace of a turn at rest. Here the server's own times must show that it is over."""
    observer = AsyncObserver(state, LIMITS)
    ending = await _check(http, observer)
    if ending or state.phase not in (Phase.SETTLING, Phase.AWAITING_SUBAGENTS):
        return ending
    if not await _has_been_quiet(http, state, http.clock.real_seconds(LIMITS.grace)):
        return None
    state.restart_wait(since=http.clock.now() - LIMITS.grace - timing.SHORTEST_PAUSE)
    return await _check(http, observer)


async def _check(http: AsyncTransport, observer: AsyncObserver) -> Ending | None:
    """Check, and again while that finds something that the next check, made at once, would confirm."""
    for _ in range(MOST_CHECKS):
        decision = decide(await observer.observe(http), LIMITS)
        if isinstance(decision, Ending):
            return decision
        if decision.after > timing.AT_ONCE:
            break
    return None


async def _is_closed_for_good(http: AsyncTransport, state: TurnState) -> bool:
    """Whether no answer to the parked asks is on its way. A question may be dismissed; a permission only expires."""
    if state.asks.open or await parked.may_bring_answer(http, state):
        return False
    are_questions = all(call.is_question for call in state.parked_calls)
    seconds = timing.LONGEST_DELIVERY if are_questions else timing.PARKED_LIFETIME
    return await _has_been_quiet(http, state, http.clock.real_seconds(seconds))


async def _has_been_quiet(http: AsyncTransport, state: TurnState, seconds: float) -> bool:
    """Whether no turn has begun or ended for so long that nothing lags, and no recovery or report is to come."""
    if state.phase is Phase.AWAITING_SUBAGENTS and await _has_subagent_at_work(http, state):
        return False
    log = await http.send(api.get_turns(*state.ids))
    if any(turn.message_id in state.message_ids for turn in log.turns):
        return False
    moments: list[datetime | None] = [turn.started_at for turn in log.turns]
    moments.append(log.last_ended.ended_at if log.last_ended else None)
    if state.phase is Phase.AWAITING_SUBAGENTS:
        moments += [child.working.since for child in await subagents.spawned(http, state.ids) if child.working]
    now = await server_time(http, state.ids) / 1000
    return all(now - moment.timestamp() >= seconds for moment in moments if moment)


async def _has_subagent_at_work(http: AsyncTransport, state: TurnState) -> bool:
    if state.harness.subagents_have_sessions:
        return bool(state.sessions_at_work) or await subagents.report_waits(http, state.ids)
    return not state.turn.background_subagents.isdisjoint(state.statuses)


def _status(
    state: TurnState, review: AsyncReview, ending: Ending | None, otherwise: Literal["running", "unknown"]
) -> TurnStatus:
    error = review.error(ending)
    if ending and ending.is_final:
        state.asks.settle_all()
        return TurnStatus("failed", error=error) if error else TurnStatus("done", result=review.result(ending))
    if state.asks.waiting or (ending and ending.code == "INPUT_REQUIRED"):
        permissions, questions = by_kind(state.asks.waiting)
        return TurnStatus("needs_input", permissions=permissions, questions=questions)
    if state.prompt.row and not state.turn.messages:
        return TurnStatus("queued", error=error)
    # Under a hold, the id of a prompt that has left the inbox cannot be asked for.
    return TurnStatus("unknown" if ending == HELD else otherwise, error=error)
