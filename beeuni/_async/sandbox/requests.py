"""Lets callers that want the same answer from a sandbox share one request."""

from __future__ import annotations

import copy
import math
import threading
from collections.abc import Callable, Hashable

import httpx
from attrs import Factory, define

from ..._concurrency.tasks import Signal, Work
from ..._core.http import failures
from ...errors import ApiError
from ..http.transport import AsyncTransport

# A reply that is older than this serves nobody else.
KEPT_SECONDS = 0.25


@define
class SharedRequest:
    began_at: float
    ended_at: float = math.inf
    outcome: httpx.Response | ApiError | None = None
    """None if it ended for a reason of its sender's own, such as that caller's deadline."""
    done: Signal = Factory(Signal)


class AsyncSharedRequests:
    def __init__(self) -> None:
        self._latest: dict[Hashable, SharedRequest] = {}
        self._lock = threading.Lock()

    async def share(
        self,
        http: AsyncTransport,
        key: Hashable,
        send: Callable[[], Work[httpx.Response]],
        will_do: Callable[[SharedRequest], bool],
    ) -> tuple[httpx.Response, float]:
        """Join the latest request for `key` if it will do, or else send one. Returns the reply, and when it came."""
        while True:
            mine = SharedRequest(http.clock.now())
            with self._lock:
                self._latest = {k: v for k, v in self._latest.items() if v.ended_at > mine.began_at - KEPT_SECONDS}
                shared = self._latest.get(key)
                if not shared or not will_do(shared) or (shared.done.is_set() and not shared.outcome):
                    self._latest[key] = mine
                    break
            if not await shared.done.wait(http.deadline.cap()):
                raise failures.timed_out(http.deadline.seconds)
            if isinstance(shared.outcome, ApiError):
                raise copy.copy(shared.outcome)
            if shared.outcome:
                return shared.outcome, shared.ended_at
        try:
            mine.outcome = response = await send()
        except ApiError as error:
            mine.outcome = None if http.deadline.expired else copy.copy(error)
            raise
        finally:
            mine.ended_at = http.clock.now()
            mine.done.set()
        return response, mine.ended_at

    def forget(self) -> None:
        """Free the replies."""
        with self._lock:
            self._latest = {key: request for key, request in self._latest.items() if not request.done.is_set()}
