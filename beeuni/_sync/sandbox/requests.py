# Generated from beeuni/_async/sandbox/requests.py by `make generate`. Do not edit.
"""Lets callers that want the same answer from a sandbox share one request."""

from __future__ import annotations

import copy
import math
import threading
import time
from collections.abc import Callable, Hashable

import httpx
from attrs import Factory, define, evolve

from ..._concurrency.threads import Signal, Work
from ..._core.http import failures
from ...errors import ApiError
from ..http.transport import Transport

# A reply that is older than this serves nobody else.
KEPT_SECONDS = 0.25


@define
class SharedRequest:
    began_at: float
    ended_at: float = math.inf
    outcome: httpx.Response | ApiError | None = None
    """None if it ended for a reason of its sender's own, such as that caller's deadline."""
    left_queue: Signal = Factory(Signal)
    done: Signal = Factory(Signal)

    def wait(self, http: Transport) -> None:
        """Its sender's wait for the rate limit counts for no more here than it would in a request of one's own."""
        if http.limiter.is_limited:
            began_at = time.monotonic()
            self.left_queue.wait(http.deadline.firm.cap())
            http.deadline.excuse(time.monotonic() - began_at)
        if not self.done.wait(http.deadline.cap()):
            raise failures.timed_out(http.deadline.seconds)


class SharedRequests:
    def __init__(self) -> None:
        self._latest: dict[Hashable, SharedRequest] = {}
        self._lock = threading.Lock()

    def share(
        self,
        http: Transport,
        key: Hashable,
        send: Callable[[Transport], Work[httpx.Response]],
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
            shared.wait(http)
            if isinstance(shared.outcome, ApiError):
                raise copy.copy(shared.outcome)
            if shared.outcome:
                return shared.outcome, shared.ended_at
        try:
            mine.outcome = response = send(evolve(http, on_send=mine.left_queue.set))
        except ApiError as error:
            mine.outcome = None if http.deadline.expired else copy.copy(error)
            raise
        finally:
            mine.ended_at = http.clock.now()
            mine.left_queue.set()
            mine.done.set()
        return response, mine.ended_at

    def forget(self) -> None:
        """Free the replies."""
        with self._lock:
            self._latest = {key: request for key, request in self._latest.items() if not request.done.is_set()}
