# Generated from beeuni/_async/sandbox/address.py by `make generate`. Do not edit.
"""A session handle's way to its runtime: the readiness handshake, and calls behind the proxy."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.threads import MaybeAwaitable, Work, resolve
from ..._core import failures, lifecycle, retry
from ..._core.deadline import Deadline
from ...errors import ApiError, NotFoundError
from ...types import Runtime
from ..http.pool import SharedStart
from ..http.transport import Transport

T = TypeVar("T")

BootHandler: TypeAlias = Callable[["models.StartResult"], MaybeAwaitable[object]]

# A new session may be 404 for a moment.
VISIBLE_WITHIN = 10.0


class Link:
    def __init__(self, project_id: str, session_id: str, created_at: float | None) -> None:
        self.ids = project_id, session_id
        self.runtime: Runtime | None = None
        self._in_doubt = False
        self._created_at = created_at

    def ready(self, http: Transport, timeout: float = lifecycle.READY_TIMEOUT) -> Runtime:
        """Return the known runtime, or else wait for one."""
        return self.runtime if self.runtime and not self._in_doubt else self.wake(http, timeout)

    def wake(
        self,
        http: Transport,
        timeout: float = lifecycle.READY_TIMEOUT,
        on_progress: BootHandler | None = None,
    ) -> Runtime:
        """Poll `/start` until the runtime is ready."""
        with http.operation(Deadline(timeout)) as http:
            start: models.StartResult | None = None
            cause: ApiError | None = None
            while not http.deadline.expired:
                asked_at = http.clock.now()
                try:
                    start = self._poll(http)
                except ApiError as error:
                    if not retry.is_transient(error) and not self._is_too_new(error, asked_at):
                        raise
                    cause = cause if http.deadline.expired else error
                    retry.log_retry(error, lifecycle.POLL_PAUSE)
                else:
                    cause = None
                    if on_progress:
                        resolve(on_progress(start))
                    if runtime := self.note(start, http):
                        return runtime
                    if lifecycle.boot_has_failed(start):
                        raise lifecycle.unavailable(self.ids[1], start, "did not boot")
                http.rest(lifecycle.POLL_PAUSE - (http.clock.now() - asked_at))
            problem = f"was not ready within {http.deadline.seconds:g} s" + (f" ({cause})" if cause else "")
            raise lifecycle.unavailable(self.ids[1], start, problem) from cause

    def note(self, start: models.StartResult, http: Transport) -> Runtime | None:
        self.runtime = runtime = lifecycle.ready_runtime(start, http.base_url)
        self._in_doubt = False
        return runtime

    def call(
        self,
        http: Transport,
        build: Callable[[Runtime], Call[T]],
        *,
        ready_timeout: float = lifecycle.READY_TIMEOUT,
        timeout: float | None = None,
        long: bool = False,
    ) -> T:
        """Send a call to the runtime."""
        with http.operation() as quiet:
            return self.reach(
                quiet, lambda runtime: quiet.send(build(runtime), timeout=timeout, long=long), ready_timeout
            )

    def reach(
        self,
        http: Transport,
        attempt: Callable[[Runtime], Work[T]],
        ready_timeout: float = lifecycle.READY_TIMEOUT,
    ) -> T:
        """Make an attempt on the runtime. If its address is stale or it sleeps, resolve it again, once."""
        try:
            return attempt(self.ready(http, ready_timeout))
        except ApiError as error:
            if not retry.missed_runtime(error):
                raise
            retry.log_retry(error, 0)
        return attempt(self.wake(http, ready_timeout))

    def _is_too_new(self, error: ApiError, now: float) -> bool:
        new = self._created_at is not None and now - self._created_at < VISIBLE_WITHIN
        return new and isinstance(error, NotFoundError)

    def doubt(self) -> None:
        """The runtime may restart, so the next call waits for it. Streams, health and previews keep its address."""
        self._in_doubt = True

    @contextmanager
    def ending(self) -> Iterator[None]:
        """Forget the runtime, so that no stream wakes it again, unless the request to end it fails."""
        known, self.runtime, self._created_at = self.runtime, None, None
        try:
            yield
        except ApiError:
            self.runtime, self._in_doubt = known, True
            raise

    def _poll(self, http: Transport) -> models.StartResult:
        """Make one long poll, or share the one that another caller is making."""
        starts, mine = (http.pools()).starts, SharedStart()
        while (shared := starts.setdefault(self.ids, mine)) is not mine:
            if not shared.done.wait(http.deadline.cap()):
                raise failures.timed_out(http.deadline.seconds)
            if isinstance(shared.outcome, ApiError):
                raise copy.copy(shared.outcome)
            if shared.outcome:
                return shared.outcome
        try:
            # End the poll a little early, so that its answer can say how far the boot got.
            wait = min(lifecycle.LONG_POLL, http.deadline.left * 0.9)
            call = api.start_session(*self.ids, body={}, wait_ms=int(wait * 1000))
            mine.outcome = start = http.send(call, timeout=wait + http.timeout, long=True)
            return start
        except ApiError as error:
            mine.outcome = error if error.status else None
            raise
        finally:
            del starts[self.ids]
            mine.done.set()
