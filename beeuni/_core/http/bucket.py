"""The client's estimate of the server's token bucket, which gives all requests from one address a token each."""

from __future__ import annotations

import re
from collections import OrderedDict
from typing import NamedTuple

import httpx

from .priority import Priority

RESERVES = {
    Priority.STOP: 0.0,
    Priority.FINISH: 0.05,
    Priority.WORK: 0.15,
    Priority.WAKE: 0.4,
    Priority.CREATE: 0.5,
    Priority.ROUTINE: 0.6,
}
"""The share of the bucket that a request must leave in it.

So a stop finds a token at once, even one from another process, and an estimate that is a little high costs no refusal.
A sandbox that is created or woken will need several more tokens, and is billed while it waits for them.
"""
USUAL_REFILL_SECONDS = 60
LONGEST_REFILL_SECONDS = 86_400
"""A larger `X-RateLimit-Reset` is a date, from some other limiter."""
MOST_GAINED_BY_A_REPLY = 2
"""Each replica has a bucket of its own, so one reply that shows many tokens must not set off a burst."""
LONGEST_PAUSE_AFTER_REFUSAL = 5.0
LONGEST_WAY = 2.0
"""How many seconds a request may take to reach the server."""
HAS_LIMITER_OF_ITS_OWN = re.compile(r"^/p/|/(log|usage)$")
"""The headers of these routes may describe that limiter."""


class Level(NamedTuple):
    """What a reply's `X-RateLimit-*` headers say."""

    size: int
    remaining: int
    full_in: int


def level_in(headers: httpx.Headers) -> Level | None:
    """Return None unless all three are there. An older server sends two of them, about its limit on sessions."""
    if "x-ratelimit-limit" not in headers:  # which is quicker than the KeyError
        return None
    try:
        level = Level(*(int(headers[f"x-ratelimit-{name}"]) for name in ("limit", "remaining", "reset")))
    except (KeyError, ValueError):
        return None
    is_sound = 0 <= level.remaining < level.size < 2**31 and 0 <= level.full_in <= LONGEST_REFILL_SECONDS
    return level if is_sound else None


class Token(NamedTuple):
    """Names a request, so that its reply can be set against those that were sent after it."""

    number: int
    taken_at: float


class Bucket:
    """Counts the client's own requests, and lets each reply correct the count for those of other processes.

    Until a reply has shown a bucket, there is a token for everything.
    """

    def __init__(self) -> None:
        self.size: int | None = None
        self.rate = 0.0
        """The tokens that come back each second."""
        self._tokens = 0.0
        self._counted_at = 0.0
        self._taken = 0
        self._on_their_way: OrderedDict[Token, None] = OrderedDict()
        """Those of recent requests with no reply yet, which the server may not have counted."""
        self._newest_answered = 0
        self._pause_in_tokens = 0.0
        self._taken_by_last_refusal = 0

    def seconds_until_token(self, priority: Priority, now: float) -> float:
        if self.size is None:
            return 0
        lacking = 1 + RESERVES[priority] * (self.size - 1) - self._tokens_at(now)
        return lacking / self.rate if lacking > 1e-6 else 0

    def take(self, now: float) -> Token:
        if self.size:
            self._set(self._tokens_at(now) - 1, now)
        self._taken += 1
        token = Token(self._taken, now)
        self._on_their_way[token] = None
        while next(iter(self._on_their_way)).taken_at < now - LONGEST_WAY:
            self._on_their_way.popitem(last=False)
        return token

    def put_back(self, now: float) -> None:
        """Return a token that the server did not charge."""
        self._set(self._tokens_at(now) + 1, now)

    def on_reply(self, token: Token, response: httpx.Response, endpoint: str, now: float) -> None:
        """Take a reply that is no refusal by this bucket."""
        self._on_their_way.pop(token, None)
        self._pause_in_tokens = 0
        level = level_in(response.headers)
        if level and response.status_code != 429 and self._is_described_by(level, endpoint):
            self._correct(token, level, now)
        elif self.size and not level and response.is_success and not HAS_LIMITER_OF_ITS_OWN.search(endpoint):
            self.put_back(now)  # the limit may have been lifted

    def on_refusal(self, token: Token, headers: httpx.Headers, now: float) -> None:
        """Pause for longer with each refusal in a row. `Retry-After` is no guide: some servers always say a minute."""
        self._on_their_way.pop(token, None)
        level = level_in(headers)
        if level and level.size != self.size:
            self._learn(level)
        elif self.size is None:
            self._learn(Level(size=USUAL_REFILL_SECONDS, remaining=0, full_in=USUAL_REFILL_SECONDS))
        self._set(min(self._tokens_at(now), -self._pause_in_tokens), now)
        if token.number > self._taken_by_last_refusal:  # or else it was on its way before that one was known
            self._pause_in_tokens = min(2 * self._pause_in_tokens + 1, LONGEST_PAUSE_AFTER_REFUSAL * self.rate)
            self._taken_by_last_refusal = self._taken
        self._newest_answered = max(self._newest_answered, token.number)

    def _is_described_by(self, level: Level, endpoint: str) -> bool:
        if endpoint.startswith("/p/"):  # by the server's build, that is this bucket or the proxy's larger one
            return level.size == self.size
        return not HAS_LIMITER_OF_ITS_OWN.search(endpoint)

    def _correct(self, token: Token, level: Level, now: float) -> None:
        if token.number < self._newest_answered and self.size is not None:
            # It may have reached the server after later requests, or long before them, so it gives only a bound.
            return self._set(min(self._tokens_at(now), self._refilled(level, token, now)), now)
        self._newest_answered = token.number
        most = self._tokens_at(now) + MOST_GAINED_BY_A_REPLY if level.size == self.size else level.size
        self._learn(level)
        overtaken = sum(1 for other in self._on_their_way if other < token and other.taken_at >= now - LONGEST_WAY)
        uncounted = self._taken - token.number + overtaken
        self._set(min(self._refilled(level, token, now) - uncounted, most), now)

    def _refilled(self, level: Level, token: Token, now: float) -> float:
        """Return the tokens that there would be now, had no request come since this one."""
        return min(level.remaining + (now - token.taken_at) * self.rate, level.size)

    def _learn(self, level: Level) -> None:
        missing = level.size - level.remaining
        if level.full_in and missing >= level.size / 2:  # the seconds are rounded, so a few would say little
            self.rate = missing / level.full_in
        elif level.size != self.size:
            self.rate = level.size / USUAL_REFILL_SECONDS
        self.size = level.size

    def _tokens_at(self, now: float) -> float:
        return min(self._tokens + (now - self._counted_at) * self.rate, self.size or 0)

    def _set(self, tokens: float, now: float) -> None:
        self._tokens = tokens
        self._counted_at = now
