# Generated from beeuni/_async/turn/routine.py by `make generate`. Do not edit.
"""The check that a running turn makes on a healthy stream, in case an event was lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from beeuni_client import api, models

from ..._core.turn.state import TurnState
from ...errors import ApiError
from ..http.transport import Transport
from . import asks

# An ask that so many reads of the transcript do not give to this turn is another's, such as one that an abort left.
READS_TO_PLACE_AN_ASK = 2


class Overview(NamedTuple):
    """What goes on in a sandbox: the status of each conversation that is not idle, and the ids of the open asks."""

    statuses: dict[str, str]
    asks: set[str]


class RoutineCheck:
    """Reads no transcript, which may be large.

    Asking the runtime takes three requests. The sandbox's snapshot takes one, but the sandbox keeps it from events of
    its own. So it serves only to confirm that what the runtime last said still holds.
    """

    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._last: Overview | None = None
        self._trusts_snapshots = True
        self._times_unplaced = Counter[str]()

    def forget(self) -> None:
        """Something has happened, so the next check asks the runtime."""
        self._last, self._trusts_snapshots = None, True

    def missed_nothing(self, http: Transport) -> bool:
        """Whether the turn still runs as its events have shown."""
        state, last = self._state, self._last
        if state.harness.subagents_have_sessions and state.asks.subagents:
            return False  # no event shows their asks, and a call may give one of them new work
        if last and self._trusts_snapshots:
            if self._read_snapshot(http) == last:
                return True
            self._trusts_snapshots = False  # it may be missing or stale, and would then only add a request
        statuses = _not_idle(http.send(api.get_statuses(state.runtime.sandbox_id)))
        if state.root not in statuses or "retry" in statuses.values():
            return False
        unplaced = asks.refresh(http, state, set(statuses))
        self._times_unplaced.update(unplaced)
        if state.asks.is_unlisted or any(self._times_unplaced[each] <= READS_TO_PLACE_AN_ASK for each in unplaced):
            return False
        self._last = Overview(statuses, state.asks.listed_ids)
        return True

    def _read_snapshot(self, http: Transport) -> Overview | None:
        try:
            snapshot = http.send(api.get_snapshot(self._state.runtime.sandbox_id))
        except ApiError:  # a failure that matters also meets the reads that follow
            return None
        statuses, permissions, questions = snapshot.statuses, snapshot.permissions, snapshot.questions
        if not (statuses.known and permissions.known and questions.known):
            return None
        return Overview(_not_idle(statuses.value), {ask.id for ask in (*permissions.value, *questions.value)})


def _not_idle(statuses: Mapping[str, models.Status]) -> dict[str, str]:
    return {conversation: status.type for conversation, status in statuses.items() if status.type != "idle"}
