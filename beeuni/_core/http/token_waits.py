"""How long the current thread or task has waited for the rate limit. The SDK's own patience leaves that time out."""

from contextvars import ContextVar

from ...types import Clock

_total: ContextVar[float] = ContextVar("token_waits", default=0.0)


def add(seconds: float) -> None:
    _total.set(_total.get() + seconds)


def now_without(clock: Clock) -> float:
    """Return the time on a clock that stands still during those waits."""
    return clock.now() - _total.get()
