# Generated from beeuni/_async/http/transport.py by `make generate`. Do not edit.
"""Sends the generated calls, with the token and the documented retries, and reports their errors."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache, partial
from typing import Any, Protocol, Self, TypeAlias, TypeVar

import httpx
from attrs import Factory, evolve, field, frozen

from beeuni_client.types import Call

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import NEVER, Deadline
from ..._concurrency.threads import Local, MaybeAwaitable, Signal, Work, Worker, resolve
from ..._core.http import failures, priority, retry, settings
from ..._core.http.priority import Priority
from ..._core.http.retry import Policy
from ..._core.http.spacing import Spacing
from ..._core.sessions.previews import PreviewDomain
from ..._core.telemetry.tracing import Tracer
from ..._core.turn.harness import MissingRoutes
from ..._core.turn.memory import Memories
from ..._version import __version__
from ...errors import AbortError, ApiError, AuthError
from ...types import Clock
from .admission import Admission
from .limiter import Limiter
from .pool import Pool
from .request import Kind, Reader, Reply, transmit

T = TypeVar("T")
U = TypeVar("U")

TokenFunction: TypeAlias = Callable[[], MaybeAwaitable[str | None]]
"""Returns the key for the next request."""
ErrorHandler: TypeAlias = Callable[[ApiError], MaybeAwaitable[object]]
"""Is given each `ApiError` before it is raised."""

HEADERS = {
    "accept-encoding": "gzip",
    "user-agent": f"beeuni-python/{__version__}",
    "x-beeuni-client-version": f"beeuni-python/{__version__}",
}


class EventTransport(Protocol):
    """Your own way to read one connection of the event stream. The SDK still reconnects and backs off.

    Yield `{"data": ..., "id": ...}` for each message, and return when the server ends the stream or `signal` is
    set. Raise if it fails, with a `status` attribute for an HTTP error.
    """

    def __call__(self, *, url: str, headers: dict[str, str], signal: Signal) -> Iterable[Mapping[str, Any]]: ...


@frozen(kw_only=True)
class Transport:
    """A client's settings and connections. A copy with other settings is cheap, and shares the connections."""

    base_url: str
    api_key: str | TokenFunction = field(repr=False)
    headers: Mapping[str, str] = field(factory=dict, repr=False)
    timeout: float
    on_error: ErrorHandler | None
    event_transport: EventTransport | None
    max_event_bytes: int
    max_response_bytes: float
    clock: Clock
    pools: Local[Pool]
    tracer: Tracer = Factory(Tracer)
    memories: Memories = Factory(Memories)
    missing_routes: MissingRoutes = Factory(MissingRoutes)
    preview_domain: PreviewDomain = Factory(PreviewDomain)
    owed_stops: dict[Any, int] = field(factory=dict, repr=False)
    """Each `Owed` that `close()` must finish, with the id of the process that owes it."""
    limiters: dict[int, Limiter] = field(factory=dict, repr=False)
    """By process id, as a forked child must not wait behind its parent's requests."""
    visit: AbstractContextManager[None, None] = Factory(nullcontext)
    """Is entered by each call. A session's handle uses it to stop a sandbox that the call had to wake."""
    cancellation: Cancellation = Factory(Cancellation)
    deadline: Deadline = NEVER
    priority: Priority | None = None
    """By default each request has that of its operation."""
    spacing: Spacing | None = None
    retries: Callable[[str], Policy] = retry.for_request
    """Gives the policy of each request, by its method."""
    on_send: Callable[[], None] | None = None
    """Called when a request has left the client's queue, and so may reach the server."""
    sharing: Callable[[Transport, Call[Any]], Work[httpx.Response]] | None = None
    """Takes the place of `exchange` in `send`, so that a turn can use the replies to other turns' reads."""

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and connections cannot be copied

    @property
    def limiter(self) -> Limiter:
        process = os.getpid()
        return self.limiters.get(process) or self.limiters.setdefault(process, Limiter(self.clock))

    def within(self, deadline: Deadline = NEVER) -> Transport:
        """Return a transport for work of several requests. It reports no error, as the work may recover."""
        return evolve(self, deadline=self.deadline.sooner(deadline), on_error=None, spacing=self.spacing or Spacing())

    def with_priority(self, priority: Priority) -> Transport:
        """Return a transport whose requests all have this priority, as the reads that a stop needs do."""
        return evolve(self, priority=priority)

    def with_patience(self, seconds: float) -> Transport:
        """Return a transport on which each request rides out transient failures for this long, if a repeat is safe."""
        return evolve(self, retries=partial(retry.patiently, self.clock, seconds))

    def without_retries(self) -> Transport:
        """Return a transport for a caller that tries again itself, so that the two do not multiply."""
        return evolve(self, retries=lambda method: retry.never)

    def cancellable(self) -> Transport:
        """Return a transport with a `cancellation` of its own, which ends its requests and no others."""
        return evolve(self, cancellation=Cancellation(self.cancellation))

    def for_any_size(self) -> Transport:
        """Return a transport for reading a file, whose size is the user's choice."""
        return evolve(self, max_response_bytes=math.inf)

    @contextmanager
    def operation(self, deadline: Deadline = NEVER, *, repeatable: bool = False) -> Iterator[Transport]:
        """Like `within`, and report the error that ends the work. `repeatable` says that a repeat does no harm."""
        try:
            with self.visit:
                yield self.within(deadline)
        except ApiError as error:
            error.retryable |= repeatable and retry.is_transient(error)
            self.report(error)
            raise

    def report(self, error: ApiError) -> None:
        if self.on_error and not isinstance(error, AbortError):
            try:
                resolve(self.on_error(error))
            except Exception:
                retry.log.exception("on_error raised")

    def pool(self) -> Pool:
        self.cancellation.check()
        return self.pools.get()

    def send(self, call: Call[T], *, timeout: float | None = None, long: bool = False) -> T:
        """Return the parsed reply. `long` is for a request that may take a while, and so waits for no slot."""
        try:
            if self.sharing:
                return failures.parse(call, self.sharing(self, call))
            return failures.parse(call, self.exchange(call, timeout=timeout, long=long))
        except ApiError as error:
            self.report(error)
            raise

    def exchange(self, call: Call[Any], *, timeout: float | None = None, long: bool = False) -> httpx.Response:
        """Return a successful response with its body, after the documented retries."""
        policy = self.retries(call.kwargs["method"])
        return self._authorized(call, self._read_whole, "long" if long else "call", timeout, policy)

    def stream(self, call: Call[Any], read: Reader[T], *, timeout: float | None = None, kind: Kind = "long") -> T:
        """Return what `read` makes of a successful reply as it arrives. Only the caller knows if it can start over."""
        return self._authorized(call, read, kind, timeout, retry.never)

    def send_to_storage(self, request: httpx.Request) -> httpx.Response:
        """Send a request as it is, with neither the token nor the auth, headers or cookies of the user's client."""
        return self._transmit(request, self._read_whole, "storage", "storage")

    def retry(self, attempt: Callable[[], Work[T]], policy: Policy) -> T:
        """Make attempts until one succeeds or the policy gives up. The caller sees to it that a repeat is safe."""
        while True:
            try:
                return attempt()
            except ApiError as error:
                if (delay := policy(error)) is None:
                    raise
                retry.log_retry(error, delay)
            if delay:
                self.pause(delay)

    def together(self, first: Callable[[], Work[T]], second: Callable[[], Work[U]]) -> tuple[T, U]:
        """Do both at once, and return their results."""
        outcome: Any = None

        def do_first() -> None:
            nonlocal outcome
            try:
                outcome = first()
            except Exception as error:
                outcome = error

        worker = Worker(do_first)
        try:
            result = second()
            worker.join()
        finally:
            worker.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome, result

    def pause(self, seconds: float) -> None:
        """Wait on the client's clock. Raises if the deadline or a cancellation comes first."""
        cancelled = Signal()
        self.cancellation.watch(cancelled.set)
        try:
            cancelled.wait(self.deadline.cap(self.clock.real_seconds(seconds)))
        finally:
            self.cancellation.unwatch(cancelled.set)
        self.check()

    def check(self) -> None:
        """Raise if the work is cancelled, or its deadline has passed."""
        self.cancellation.check()
        if self.deadline.expired:
            raise failures.timed_out(self.deadline.seconds)

    def token(self) -> str:
        if isinstance(self.api_key, str):
            return self.api_key
        try:
            given = resolve(self.api_key(), self.deadline.cap(self.timeout))
        except TypeError:  # a function of the wrong kind, which is a bad argument
            raise
        except Exception as cause:
            if self.deadline.expired:
                raise failures.unsent(failures.timed_out(self.deadline.seconds)) from cause
            raise _no_token(f"raised {type(cause).__name__}") from cause
        if token := settings.token(given):
            return token
        raise _no_token("returned no API key, so nothing was sent")

    def headers_for(self, call: Call[Any], token: str | None) -> dict[str, str]:
        own: dict[str, str] = call.kwargs.get("headers", {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        taken = {name.lower() for name in own}
        return {name: value for name, value in {**HEADERS, **self.headers}.items() if name not in taken} | own

    def _authorized(self, call: Call[Any], read: Reader[T], kind: Kind, timeout: float | None, policy: Policy) -> T:
        """Send the call with the token, and once more after a 401 if the token has changed since."""
        token = self.token() if call.authenticated else None
        try:
            return self.retry(partial(self._spaced, call, token, read, kind, timeout), policy)
        except ApiError as error:
            if error.status != 401 or not token or not _can_be_sent_again(call) or (fresh := self.token()) == token:
                raise
            retry.log_retry(error, 0)
        return self.retry(partial(self._spaced, call, fresh, read, kind, timeout), policy)

    def _spaced(self, call: Call[Any], token: str | None, read: Reader[T], kind: Kind, timeout: float | None) -> T:
        """Keep to the work's spacing. A read that is refused in its middle is sent again, so none before is lost."""
        if (spacing := self.spacing) is None:
            return self._admitted(call, token, read, kind, timeout)
        while True:
            if wait := spacing.book(self.clock.now()):
                self.pause(wait)
            gap = spacing.gap
            try:
                result = self._admitted(call, token, read, kind, timeout)
            except ApiError as error:
                is_own_read = call.kwargs["method"] == "GET" and error.endpoint == call.kwargs["url"]
                if not (spacing.on_failure(error, gap, self.clock.now()) and is_own_read):
                    raise
                retry.log_retry(error, spacing.gap)
            else:
                spacing.on_success(self.clock.now())
                return result

    def _admitted(self, call: Call[Any], token: str | None, read: Reader[T], kind: Kind, timeout: float | None) -> T:
        """Wait for the limiter. A request that the rate limit refuses was not run, so even a write is sent again."""
        limiter, endpoint = self.limiter, call.kwargs["url"]
        seconds = self.timeout if timeout is None else timeout
        admission = Admission(limiter, endpoint, seconds, self.deadline, self.cancellation)

        def note_and_read(reply: Reply) -> T:
            limiter.on_reply(ticket, reply.response, endpoint)
            return read(reply)

        try:
            urgency = priority.of_call(call) if self.priority is None else self.priority
            ticket = admission.join(urgency, (self.pool()).slots if kind == "call" else None)
            while True:
                if admission.wait(ticket) and token:
                    token = self.token()  # a short-lived key may have expired meanwhile
                try:
                    return self._attempt(call, token, note_and_read, kind, timeout)
                except ApiError as error:
                    if not (limiter.on_failure(ticket, error, endpoint) and _can_be_sent_again(call)):
                        raise
                    retry.log_retry(error, 0)
        finally:
            admission.leave()

    def _attempt(self, call: Call[Any], token: str | None, read: Reader[T], kind: Kind, timeout: float | None) -> T:
        pool, endpoint = self.pool(), call.kwargs["url"]
        build: Callable[..., httpx.Request] = (
            pool.users_client.client.build_request if pool.users_client else httpx.Request
        )
        request = build(
            **call.kwargs | {"url": _parsed_url(self.base_url + endpoint), "headers": self.headers_for(call, token)}
        )
        if self.on_send:
            self.on_send()
        return self._transmit(request, read, kind, endpoint, timeout)

    def _transmit(
        self, request: httpx.Request, read: Reader[T], kind: Kind, endpoint: str, timeout: float | None = None
    ) -> T:
        seconds = self.timeout if timeout is None else timeout
        return transmit(self.pool(), request, read, kind, endpoint, seconds, self.deadline, self.cancellation)

    def _read_whole(self, reply: Reply) -> httpx.Response:
        return reply.whole(self.max_response_bytes)


@lru_cache(1024)
def _parsed_url(url: str) -> httpx.URL:
    """Parsing takes a tenth of a small request's time, and polls repeat their URLs."""
    return httpx.URL(url)


def _no_token(problem: str) -> ApiError:
    return failures.unsent(AuthError(f"the api_key function {problem}", code="NO_SESSION"))


def _can_be_sent_again(call: Call[Any]) -> bool:
    """An open file or a generator is used up by the first request."""
    return not any(hasattr(call.kwargs.get("content"), name) for name in ("read", "__next__", "__anext__"))
