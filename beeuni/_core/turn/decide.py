"""Decides, from what a check has seen, whether the turn is over or when to check again."""

from __future__ import annotations

from typing import TypeAlias, assert_never

from attrs import frozen

from ..sessions import boot
from . import ending, timing
from .diagnosis import logged_failure
from .ending import Ending
from .observation import (
    Ambiguous,
    Asleep,
    AtRest,
    AwaitingResume,
    AwaitingSubagents,
    Ended,
    Finishing,
    Observation,
    Obstacles,
    Outdated,
    Parked,
    Queued,
    Running,
    Settling,
)


@frozen
class Limits:
    patience: float = boot.READY_TIMEOUT
    """How long a boot or an outage may last."""
    grace: float = boot.RECOVERY_GRACE
    """How long the server gets to resume a turn whose runtime died."""


@frozen(kw_only=True)
class CheckAgain:
    after: float
    relies_on_events: bool = False
    """Whether events will show what the turn does next, so that the check can wait while the stream is healthy."""
    is_queued: bool = False
    """Then the events are another turn's, and a pause in them is no sign that one was lost."""


Decision: TypeAlias = Ending | CheckAgain


def decide(seen: Observation, limits: Limits) -> Decision:
    match seen:
        case Ended():
            return seen.ending
        case Queued():
            return _while_queued(seen, limits)
        case Outdated():
            return CheckAgain(after=timing.AT_ONCE)
        case Running():
            return _while_at_work(seen.obstacles, relies_on_events=seen.events_show_all)
        case Finishing():
            return CheckAgain(after=min(max(seen.waited, timing.SHORTEST_FINISH_PAUSE), timing.IN_DOUBT))
        case _:
            return _at_rest(seen, limits)


def _at_rest(seen: AtRest, limits: Limits) -> Decision:
    match seen:
        case Settling():
            return _while_settling(seen, limits)
        case Ambiguous():
            return _by_the_log(seen)
        case AwaitingResume():
            return _while_awaiting_resume(seen)
        case AwaitingSubagents():
            return _while_awaiting_subagents(seen, limits)
        case Parked():
            return _while_parked(seen)
        case Asleep():
            return _while_asleep(seen)
        case _:
            assert_never(seen)


def _while_queued(seen: Queued, limits: Limits) -> Decision:
    """The server keeps a row for many minutes while its runtime is away, even if someone stopped the session."""
    status = seen.session_status
    if status and (status in boot.ASLEEP or (seen.runtime_away_for or 0) >= limits.patience):
        return ending.left_in_inbox(status)
    if seen.on_its_way_for is not None and seen.on_its_way_for < timing.SETTLE_TIME:
        return CheckAgain(after=timing.IN_DOUBT)
    return CheckAgain(after=timing.POLL_INTERVAL, relies_on_events=seen.runtime_away_for is None, is_queued=True)


def _while_at_work(obstacles: Obstacles, *, relies_on_events: bool) -> Decision:
    if obstacles.hidden_ask:
        return ending.hidden_ask(obstacles.hidden_ask.tool)
    if retry := obstacles.long_retry:
        return ending.provider_wait(retry.next or 0, retry.message)
    if obstacles.has_unconfirmed_ask:
        return CheckAgain(after=timing.AT_ONCE)
    return CheckAgain(after=timing.POLL_INTERVAL, relies_on_events=relies_on_events)


def _while_settling(seen: Settling, limits: Limits) -> Decision:
    """Allow for lag and for a redelivery before naming a cause."""
    cause = seen.diagnosis and seen.diagnosis.cause(
        grace_is_over=seen.waited >= limits.grace, patience_is_over=seen.waited >= limits.patience
    )
    return cause or _after_settling_for(seen.waited)


def _by_the_log(seen: Ambiguous) -> Decision:
    if seen.is_abort and (failure := logged_failure(seen.log, seen.message_ids)):
        return failure
    is_logged = all(running.message_id not in seen.message_ids for running in seen.log.turns)
    if is_logged or seen.waited >= timing.SETTLE_TIME:
        return seen.ending
    return _after_settling_for(seen.waited)


def _after_settling_for(waited: float) -> CheckAgain:
    """Most lag is over in a moment, so the pauses start short and grow."""
    return CheckAgain(after=min(max(waited / 2, timing.SHORTEST_PAUSE), timing.IN_DOUBT))


def _while_awaiting_resume(seen: AwaitingResume) -> Decision:
    if seen.seconds_left <= 0:
        return seen.failure
    return CheckAgain(after=min(max(seen.seconds_left, timing.SHORTEST_PAUSE), timing.POLL_INTERVAL))


def _while_awaiting_subagents(seen: AwaitingSubagents, limits: Limits) -> Decision:
    decision = _while_at_work(seen.obstacles, relies_on_events=False)
    if isinstance(decision, Ending):
        return decision
    if seen.was_aborted:
        return ending.ABORTED
    if seen.idle_for >= max(limits.grace, timing.SETTLE_TIME):
        return ending.REPORT_LOST
    return decision


def _while_parked(seen: Parked) -> Decision:
    """An answer starts a turn, which events show. A dismissal shows nowhere but in the server's list."""
    if seen.is_open:
        return CheckAgain(
            after=timing.SILENT_INTERVAL if seen.is_asleep else timing.POLL_INTERVAL, relies_on_events=True
        )
    if seen.closed_for >= timing.LONGEST_DELIVERY:
        return ending.PARKED_AND_CLOSED
    return CheckAgain(after=timing.POLL_INTERVAL)


def _while_asleep(seen: Asleep) -> Decision:
    # Newer servers abort the turn as they stop.
    was_aborted_by_stop = seen.saved_ending == ending.ABORTED and not seen.was_aborted_here
    if seen.saved_ending is None or was_aborted_by_stop:
        return ending.end_not_seen(seen.session_status)
    return seen.saved_ending
