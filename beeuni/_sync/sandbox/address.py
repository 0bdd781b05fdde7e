# Generated from beeuni/_async/sandbox/address.py by `make generate`. Do not edit.
"""Where a session's runtime is. This is the only place that asks the server."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import httpx
from attrs import evolve

from beeuni_client import api, models

from ..._concurrency.deadline import Patience
from ..._concurrency.threads import MaybeAwaitable, resolve
from ..._core.http import failures, retry
from ..._core.sessions import boot
from ..._core.sessions.stops import Stops
from ...errors import ApiError, NotFoundError, RequestTimeoutError, RuntimeUnavailableError
from ...types import Runtime
from ..http.transport import Transport
from .requests import SharedRequests


def locate(http: Transport, ids: tuple[str, str], was_stopped: Callable[[], bool] = bool) -> boot.Location:
    """Follow a sandbox that has moved, but never wake one that someone stopped: it would be billed.

    `was_stopped` tells of a stop by this client, which the record may be too old to show.
    """
    session = http.send(api.get_session(*ids))
    if session.status in boot.ASLEEP:
        return boot.Location(asleep=session.status)
    if was_stopped():
        return boot.Location()
    start = with_capabilities(http, http.send(api.start_session(*ids, body={})))
    if boot.has_failed(start):
        return boot.Location(failure=boot.unavailable(ids[1], start, "lost its runtime"))
    return boot.Location(boot.ready_runtime(start, http.base_url))


def with_capabilities(http: Transport, start: models.StartResult) -> models.StartResult:
    """The server leaves them out if it could not read them. Without them, pi may be taken for OpenCode."""
    runtime = boot.ready_runtime(start, http.base_url)
    if runtime is None or runtime.capabilities is not None:
        return start
    try:
        health = http.send(api.get_health(runtime.sandbox_id))
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return start
    return evolve(start, capabilities=health.capabilities)


def is_asleep(http: Transport, ids: tuple[str, str]) -> bool:
    try:
        return (http.send(api.get_session(*ids))).status in boot.ASLEEP
    except NotFoundError:  # a new session may be that for a moment, which the wait for its boot allows for
        return False


class Address:
    def __init__(self, ids: tuple[str, str], requests: SharedRequests) -> None:
        self.ids = ids
        self.runtime: Runtime | None = None
        self.in_doubt = False
        """The runtime may be restarting, so the next call waits for it. Streams and previews keep its address."""
        self.created_at: float | None = None
        self.on_stop: set[Callable[[], None]] = set()
        self._requests = requests
        self._stops = Stops()

    @property
    def is_sure(self) -> bool:
        return self.runtime is not None and not self.in_doubt

    def wake(
        self,
        http: Transport,
        timeout: float = boot.READY_TIMEOUT,
        on_progress: Callable[[models.StartResult], MaybeAwaitable[object]] | None = None,
    ) -> Runtime:
        """Start the sandbox if need be, and wait until its runtime is ready."""
        http, policy = http.within(Patience(timeout)), boot.BootPolicy(http.clock, self.created_at)

        def ask() -> Runtime:
            http.check()
            start = with_capabilities(http, self._long_poll(http))
            if on_progress:
                resolve(on_progress(start))
            return self.note(start, http) or self._not_ready(start)

        def pause_after(error: ApiError) -> float | None:
            delay = policy(error)
            return None if http.deadline.expired and isinstance(error, RequestTimeoutError) else delay

        try:
            with http.tracer.span("boot", {"gen_ai.conversation.id": self.ids[1]}):
                return http.retry(ask, pause_after)
        except RequestTimeoutError:
            problem = f"was not ready within {http.deadline.seconds:g} s" + (
                f" ({policy.cause})" if policy.cause else ""
            )
            raise boot.unavailable(self.ids[1], policy.start, problem) from policy.cause

    def wake_for_call(self, http: Transport, timeout: float) -> Runtime:
        """Wake it, and once more if another client's stop came in between, as when a holder of its key leaves."""
        was_stopped_here = self._stops.watch()
        try:
            return self.wake(http, timeout)
        except RuntimeUnavailableError as error:
            if was_stopped_here() or not (error.start and error.start.stage == "stopped"):
                raise
            retry.log_retry(error, 0)
        return self.wake(http, timeout)

    def locate(self, http: Transport, stale: Runtime | None) -> boot.Location:
        """Find a runtime that did not answer at `stale`, without waking it."""
        was_stopped = self._stops.watch()
        if was_stopped():
            return boot.Location()
        if self.runtime and self.runtime != stale:  # someone else has found it
            return boot.Location(self.runtime)
        found = locate(http, self.ids, was_stopped)
        self.runtime = found.runtime or self.runtime
        return found

    def note(self, start: models.StartResult, http: Transport) -> Runtime | None:
        self.runtime = runtime = boot.ready_runtime(start, http.base_url)
        self.in_doubt = False
        return runtime

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Stop the sandbox within this block. Nothing looks for it meanwhile, which could start it again."""
        known, self.runtime, self.created_at = self.runtime, None, None
        with self._stops.stopping():
            for callback in self.on_stop.copy():
                callback()
            try:
                yield
            except ApiError:
                self.runtime, self.in_doubt = known, True
                raise

    def _long_poll(self, http: Transport) -> models.StartResult:
        """Make one long poll, or share the one that another caller is making."""
        # End it a little early, so that its answer can say how far the boot got.
        wait = min(boot.LONG_POLL, http.deadline.left * 0.9)
        call = api.start_session(*self.ids, body={}, wait_ms=int(wait * 1000))

        def send(http: Transport) -> httpx.Response:
            return http.exchange(call, timeout=wait + http.timeout, long=True)

        response, _ = self._requests.share(http, "start", send, lambda request: not request.done.is_set())
        return failures.parse(call, response)

    def _not_ready(self, start: models.StartResult) -> NoReturn:
        raise boot.unavailable(self.ids[1], start, "did not boot" if boot.has_failed(start) else "is not ready yet")
