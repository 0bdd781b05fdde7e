# Generated from beeuni/_async/http/transport.py by `make generate`. Do not edit.
"""Sends the generated calls: the token, the timeouts, the documented retries and the errors."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar, cast

import httpx
from attrs import evolve, field, frozen

from beeuni_client.types import Call

from ..._concurrency.threads import Local, MaybeAwaitable, Signal, cancel_once, resolve, sleep
from ..._core import failures, retry, settings
from ..._core.deadline import NEVER, Deadline
from ..._core.steps import Pause, Steps
from ..._version import __version__
from ...errors import AbortError, ApiError, AuthError, BeeuniError
from ...types import Clock
from .pool import Pools

T = TypeVar("T")

TokenFunction: TypeAlias = Callable[[], MaybeAwaitable[str | None]]
ErrorHandler: TypeAlias = Callable[[ApiError], MaybeAwaitable[object]]

HEADERS = {
    "User-Agent": f"beeuni-python/{__version__}",
    "X-Beeuni-Client-Version": f"beeuni-python/{__version__}",
}


class EventTransport(Protocol):
    """Your own way to read one connection of the event stream. The SDK still reconnects and backs off.

    Yield `{"data": ..., "id": ...}` for each message, and return when the server ends the stream or `signal` is
    set. Raise if it fails, with a `status` attribute for an HTTP error.
    """

    def __call__(self, *, url: str, headers: dict[str, str], signal: Signal) -> Iterable[Mapping[str, Any]]: ...


class BoundedBody(httpx.SyncByteStream):
    """httpx times each read, so a body that trickles in would outlast any deadline."""

    def __init__(self, response: httpx.Response, deadline: Deadline) -> None:
        self._body = cast("httpx.SyncByteStream", response.stream)
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            if self._deadline.expired:
                raise httpx.ReadTimeout("the deadline has passed")
            yield chunk

    def close(self) -> None:
        self._body.close()


@frozen(kw_only=True)
class Transport:
    """Cheap to copy with other options: copies share the connections."""

    base_url: str
    api_key: str | TokenFunction = field(repr=False)
    timeout: float
    on_error: ErrorHandler | None
    event_transport: EventTransport | None
    max_event_bytes: int
    clock: Clock
    local_pools: Local[Pools]
    closed: Signal = field(factory=Signal)
    deadline: Deadline = NEVER

    def within(self, deadline: Deadline = NEVER) -> Transport:
        """Return a transport for work of several requests. It reports no error, as the work may recover."""
        return evolve(self, deadline=self.deadline.sooner(deadline), on_error=None)

    @contextmanager
    def operation(self, deadline: Deadline = NEVER) -> Iterator[Transport]:
        """Like `within`, and report the error that ends the work."""
        try:
            yield self.within(deadline)
        except ApiError as error:
            self.report(error)
            raise

    def report(self, error: ApiError) -> None:
        if self.on_error and not isinstance(error, AbortError):
            try:
                resolve(self.on_error(error))
            except Exception:
                retry.log.exception("on_error raised")

    def pools(self) -> Pools:
        if self.closed.is_set():
            raise BeeuniError("the client is closed")
        return self.local_pools.get()

    def send(self, call: Call[T], *, timeout: float | None = None, long: bool = False) -> T:
        """Return the parsed reply. `long` is for a request that may hold its connection for a while."""
        try:
            return failures.parse(call, self.exchange(call, timeout=timeout, long=long))
        except ApiError as error:
            self.report(error)
            raise

    def run(self, steps: Steps[T]) -> T:
        """Carry out a procedure from `_core`."""
        resume: Callable[[], Call[Any] | Pause] = partial(next, steps)
        while True:
            try:
                step = resume()
            except StopIteration as finished:
                return cast("T", finished.value)
            try:
                if isinstance(step, Pause):
                    self.pause(step.seconds)
                    resume = partial(next, steps)
                else:
                    resume = partial(steps.send, self.send(step))
            except ApiError as error:
                resume = partial(steps.throw, error)

    def rest(self, seconds: float) -> None:
        """Wait on the client's clock, until the deadline at most."""
        sleep(min(self.clock.real_seconds(max(seconds, 0)), self.deadline.left))

    def pause(self, seconds: float) -> None:
        """Like `rest`, but raise `RequestTimeoutError` if the deadline comes first."""
        self.rest(seconds)
        if self.deadline.expired:
            raise failures.timed_out(self.deadline.seconds)

    def exchange(
        self, call: Call[Any], *, timeout: float | None = None, long: bool = False, stream: bool = False
    ) -> httpx.Response:
        """Return a successful response, after the documented retries. With `stream` its body is unread."""
        token = self.token() if call.authenticated else None
        method, endpoint = call.kwargs["method"], call.kwargs["url"]
        retries, may_resend = 0, call.authenticated and isinstance(call.kwargs.get("content", b""), bytes)
        while True:
            try:
                return cancel_once(
                    partial(self._attempt, call, token, timeout, long or stream, stream), httpx.Response.close
                )
            except ApiError as error:
                if error.status == 401 and may_resend and (fresh := self.token()) != token:
                    token, may_resend = fresh, False
                    retry.log.info("sending %s again with a new token after a 401", endpoint)
                    continue
                delay = None if stream else retry.transport_delay(method, error, retries)
                if delay is None:
                    raise
                retry.log_retry(error, delay)
            retries += 1
            self.pause(delay)

    def token(self) -> str:
        if isinstance(self.api_key, str):
            return self.api_key
        try:
            given = resolve(self.api_key(), self.deadline.cap())
        except TypeError:  # a function of the wrong kind, which is a bad argument
            raise
        except Exception as cause:
            if self.deadline.expired:
                raise failures.timed_out(self.deadline.seconds) from cause
            raise AuthError(f"the api_key function raised {type(cause).__name__}", code="NO_SESSION") from cause
        if token := settings.token(given):
            return token
        raise AuthError("the api_key function returned no token, so nothing was sent", code="NO_SESSION")

    def headers(self, call: Call[Any], token: str | None) -> dict[str, str]:
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        return {**HEADERS, **call.kwargs.get("headers", {}), **authorization}

    def _attempt(
        self, call: Call[Any], token: str | None, timeout: float | None, long: bool, stream: bool
    ) -> httpx.Response:
        pools, endpoint = self.pools(), call.kwargs["url"]
        url = self.base_url + endpoint
        slots = pools.long_slots if long else pools.slots
        has_slot = not stream and slots.acquire(timeout=0 if long else self.deadline.cap())
        try:
            if self.deadline.expired or not (has_slot or long):
                raise failures.timed_out(self.deadline.seconds, url, endpoint)
            client = pools.client(long=long, fresh=not has_slot)
            seconds = self.deadline.cap(self.timeout if timeout is None else timeout)
            # A socket reads a timeout of zero as "do not block".
            options = {
                "url": url,
                "headers": self.headers(call, token),
                "timeout": seconds if seconds != 0 else 0.001,
            }
            return self.transmit(client, client.build_request(**call.kwargs | options), endpoint, stream=stream)
        finally:
            if has_slot:
                slots.release()

    def transmit(
        self,
        client: httpx.Client,
        request: httpx.Request,
        endpoint: str | None,
        *,
        stream: bool = False,
        **how: Any,
    ) -> httpx.Response:
        """Send one request as it is. Redirects are errors, so that the token stays at its origin."""
        try:
            response = client.send(request, stream=True, follow_redirects=False, **how)
            if stream and response.is_success:
                return response
            try:
                if self.deadline.seconds < math.inf:
                    response.stream = BoundedBody(response, self.deadline)
                response.read()
            finally:
                response.close()
        except httpx.RequestError as cause:
            raise failures.from_exception(cause, request, endpoint) from cause
        if not response.is_success:
            raise failures.from_response(response, endpoint)
        return response
