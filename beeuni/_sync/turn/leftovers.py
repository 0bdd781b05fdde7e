# Generated from beeuni/_async/turn/leftovers.py by `make generate`. Do not edit.
"""Closes the asks that an aborted turn has left behind.

OpenCode keeps them, and carries out a tool call whenever its ask is approved: by a late answer, or by an "always" on
a later ask of the same kind.
"""

from __future__ import annotations

from collections.abc import Iterable

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn import timing
from ..._core.turn.asks import Ask, by_kind
from ..._core.turn.harness import harness_of
from ..._core.turn.memory import SessionMemory
from ..._core.turn.messages import is_open, tool_calls
from ..._core.turn.reply import to_permission, to_question, was_settled
from ...errors import ApiError
from ...types import Pending, Runtime
from ..http.transport import Transport
from .asks import find_calls, read_permissions
from .transcript import read_newest


def read_pending(http: Transport, memory: SessionMemory, runtime: Runtime) -> Pending:
    """Read the asks that a turn waits at, and close the others."""
    listed = _list_asks(http, memory, runtime, must_be_whole=True)
    statuses = http.send(api.get_statuses(runtime.sandbox_id))
    left = _close_left(http, memory, runtime, listed, statuses)
    return Pending(statuses, *by_kind([ask for ask in listed if ask.id not in left]))


def close(http: Transport, memory: SessionMemory, runtime: Runtime) -> None:
    """Close them after an abort. A failure is logged, since the abort itself has worked."""

    def attempt() -> None:
        if listed := _list_asks(http, memory, runtime):
            _close_left(http, memory, runtime, listed, http.send(api.get_statuses(runtime.sandbox_id)))

    if not harness_of(runtime).abort_leaves_asks:
        return
    try:
        http.retry(attempt, retry.Backoff(http.clock, timing.SETTLE_TIME, when=_may_pass))
    except ApiError as error:
        if not retry.missed_runtime(error):
            _warn(error)


def _may_pass(error: ApiError) -> bool:
    """A runtime that is gone has taken its asks with it."""
    return retry.is_transient(error) and not retry.missed_runtime(error)


def is_left(http: Transport, memory: SessionMemory, runtime: Runtime, ask_id: str) -> bool:
    """Whether this ask is one of them. They are then closed."""
    if not harness_of(runtime).abort_leaves_asks:
        return False
    listed = _list_asks(http, memory, runtime)
    statuses = http.send(api.get_statuses(runtime.sandbox_id))
    return ask_id in _close_left(http, memory, runtime, listed, statuses)


def would_be_approved_with(http: Transport, memory: SessionMemory, runtime: Runtime, ask_id: str) -> bool:
    """Whether "always" on this ask could approve one of them. They cannot be refused first: so would this one be."""
    if not harness_of(runtime).abort_leaves_asks:
        return False
    listed = read_permissions(http, runtime, memory)
    ask = next((each for each in listed if each.id == ask_id), None)
    return ask is not None and any(_is_of_another_step(other, ask) for other in listed)


def _is_of_another_step(other: models.PermissionAsk, ask: models.PermissionAsk) -> bool:
    is_alike = (other.session_id, other.permission) == (ask.session_id, ask.permission)
    return is_alike and bool(other.tool and ask.tool and other.tool.message_id != ask.tool.message_id)


def _list_asks(http: Transport, memory: SessionMemory, runtime: Runtime, *, must_be_whole: bool = False) -> list[Ask]:
    permissions = read_permissions(http, runtime, memory, must_be_whole=must_be_whole)
    return [*permissions, *http.send(api.list_questions(runtime.sandbox_id))]


def _close_left(
    http: Transport, memory: SessionMemory, runtime: Runtime, listed: list[Ask], statuses: dict[str, models.Status]
) -> set[str]:
    """Return the ids of the asks that were left, closed or not. `statuses` must have been read after `listed`."""
    if not harness_of(runtime).abort_leaves_asks:
        return set()
    left: set[str] = set()
    for conversation in sorted({ask.session_id for ask in listed}):
        asks = [ask for ask in listed if ask.session_id == conversation]
        if conversation in statuses and statuses[conversation].type != "idle":
            calls = find_calls(http, runtime, conversation, {ask.id: ask.tool for ask in asks})
            over = [ask for ask in asks if ask.id in calls and not is_open(calls[ask.id])]
            # A refusal settles all of a conversation's permission asks, so it must wait while a call may have one.
            may_refuse = len(over) == len(asks) and not _has_open_call(http, runtime, conversation)
        else:
            over, may_refuse = asks, True
        left.update(ask.id for ask in over)
        if may_refuse:
            _refuse(http, memory, runtime, over)
    return left


def _has_open_call(http: Transport, runtime: Runtime, conversation: str) -> bool:
    return any(is_open(call) for step in read_newest(http, runtime, conversation) for call in tool_calls(step))


def _refuse(http: Transport, memory: SessionMemory, runtime: Runtime, asks: Iterable[Ask]) -> None:
    for ask in asks:
        refusal = to_question(ask.id, None) if isinstance(ask, models.QuestionAsk) else to_permission(ask.id, "reject")
        try:
            http.send(refusal.request(runtime))
        except ApiError as error:
            if error.status == 403:
                return _warn(error)
            if not was_settled(error):
                raise
        memory.on_answered(ask.id)


def _warn(error: ApiError) -> None:
    retry.log.warning("an aborted turn may have left an ask open, which acts if anyone approves it: %s", error.message)
