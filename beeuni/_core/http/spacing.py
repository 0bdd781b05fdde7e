"""Spaces the requests of one piece of work for a limiter that tells nothing of itself, such as nginx's `limit_req`."""

import math
import random

from ...errors import ApiError, RateLimitError
from . import retry

FIRST_GAP = 0.125
LONGEST_GAP = 8.0
RECENT = 1.0
"""A refusal that comes this soon after a success, or within a few gaps of it, is taken to be caused by it."""
FORGOTTEN_AFTER = 30.0


class Spacing:
    """Such a limiter lets the first of two quick requests through, and refuses the second.

    Work that started over would fail at the same request every time. So the gap between its requests doubles
    until they get through.
    """

    def __init__(self) -> None:
        self.gap = 0.0
        self._next_at = -math.inf
        self._succeeded_at = -math.inf
        self._refused_at = -math.inf

    def book(self, now: float) -> float:
        """Return how long the next request must wait."""
        if now - self._refused_at > FORGOTTEN_AFTER:
            self.gap = 0
        send_at = max(self._next_at, now)
        self._next_at = send_at + self.gap
        return send_at - now

    def on_success(self, now: float) -> None:
        self._succeeded_at = now

    def on_failure(self, error: ApiError, gap: float, now: float) -> bool:
        """Take the failure of a request that was sent at this `gap`. Return whether a wider one may mend it."""
        if not retry.may_be_throttled(error) or now - self._succeeded_at > RECENT + 4 * gap:
            return False
        asked_for = (error.retry_after if isinstance(error, RateLimitError) else None) or 0
        if gap >= LONGEST_GAP or asked_for > LONGEST_GAP:
            return False
        self.gap = max(self.gap, 2 * gap, FIRST_GAP)
        self._refused_at = now
        # The jitter keeps work that was refused together from coming back together.
        self._next_at = max(self._next_at, now + max(self.gap * random.uniform(1, 1.5), asked_for))
        return True
