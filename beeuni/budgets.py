"""A limit on cost that many turns share."""

from __future__ import annotations

import math
import threading
from collections import defaultdict
from typing import NoReturn, Self


class Budget:
    """A limit on what many turns may cost together. Pass it as `max_cost`, from any number of threads or tasks.

    Once it is spent, a call sends no prompt, boots no sandbox, and raises `TurnError` with code `LIMIT`. A turn that
    is under way ends with its step, so each may overspend by that step. A turn counts once, however many calls wait
    for it.

    Args:
        limit: In the currency of `Usage.cost`.
    """

    def __init__(self, limit: float) -> None:
        self._limit = _amount("limit", limit)
        self._spent = 0.0
        self._turns: dict[tuple[str, str], float] = {}
        self._seen: defaultdict[str, float] = defaultdict(float)
        """The cost of each session's turns in `_turns`."""
        self._charged: defaultdict[str, float] = defaultdict(float)
        self._lock = threading.Lock()

    @property
    def limit(self) -> float:
        """What the turns may cost."""
        return self._limit

    @property
    def spent(self) -> float:
        """What they have cost so far, with what was charged."""
        return round(self._spent, 9)  # or else ten steps of 0.1 would leave a budget of 1 unspent

    @property
    def is_spent(self) -> bool:
        """Whether nothing is left."""
        return self.spent >= self._limit

    def charge(self, cost: float, *, session_id: str | None = None) -> None:
        """Count a cost that no call with this budget has seen, such as that of an earlier attempt.

        Args:
            cost: The amount.
            session_id: Says that this is all that the session has cost so far. Its turns then add only what they cost
                beyond that, so that a turn which is joined again is not counted twice.
        """
        cost = _amount("cost", cost)
        with self._lock:
            if session_id is None:
                self._spent += cost
            else:
                session = session_id.lower()
                self._spent += max(cost - self._cost_of(session), 0)
                self._charged[session] = max(self._charged[session], cost)

    def _on_turn(self, session_id: str, prompt_key: str, cost: float) -> None:
        """Take what a turn has cost so far."""
        session = session_id.lower()
        with self._lock:
            known = self._turns.get((session, prompt_key), 0)
            if cost > known:
                before = self._cost_of(session)
                self._turns[session, prompt_key] = cost
                self._seen[session] += cost - known
                self._spent += self._cost_of(session) - before

    def _cost_of(self, session: str) -> float:
        return max(self._seen[session], self._charged[session])

    def __repr__(self) -> str:
        return f"Budget(limit={self._limit:g}, spent={self.spent:g})"

    def __deepcopy__(self, memo: object) -> Self:
        return self  # a copy would double the limit

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Budget cannot be shared between processes; give each process a part of the limit")


def _amount(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)
