# Generated from beeuni/_async/client.py by `make generate`. Do not edit.
"""The client."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, Self

import httpx
from attrs import evolve

from beeuni_client.types import UNSET, Unset

from .._concurrency.cancellation import Cancellation
from .._concurrency.threads import Local, finish, here
from .._core import checks
from .._core.http import failures, settings
from .._core.telemetry.tracing import tracer_for
from ..types import Clock
from .http.pool import Pool
from .http.transport import ErrorHandler, EventTransport, TokenFunction, Transport
from .project import Project, Projects
from .resources.raw import RawClient
from .resources.secrets import Accounts
from .resources.session import Session
from .sandbox.owed import finish_owed


class Beeuni:
    """A client for one Beeuni deployment. It is safe to share, and connects on first use.

    After a turn, its event stream stays open for 10 s, so that the next prompt need not connect. At most 32 linger so,
    and none keeps the process alive. At most 32 idle connections are kept, and a request's end closes those that have
    been idle for 5 s. What the client remembers of a session lasts while a handle on it does, and beyond that for the
    1,024 most recent. A deep copy uses the original's connections, so closing either closes both. To use httpx2, call
    `httpx2.alias_httpx()` before anything imports httpx.

    With your own `http_client`:

    - Text is never batched. You see to its safety across a fork.
    - Its cookies are sent, and no reply adds any. An upload's storage gets none of its headers, cookies or auth.
    - If a proxy variable applies to a loopback URL, the call fails, as the proxy would get your key. Set `NO_PROXY`.
    - Each event stream holds a connection. Once a call has waited 100 ms for one, the lingering streams are closed, or
      else a live one gives way for 5 s. Turns poll meanwhile.
    - With `http2=True` it opens HTTP/1.1 connections all the same, since on HTTP/2 httpx never tells the server that a
      stream is closed, and one blocked thread stalls the others. With `http1=False`, blocking turns poll.
    - On a transport other than httpx's own, a write that fails to connect may have been sent, so it is not `retryable`.

    An `event_transport` is called for each connection, with `url`, `headers` and `signal`. It yields `{"data": ...,
    "id": ...}` for each event, and returns when `signal` is set or the connection falls silent. If it fails it raises,
    with a `status` attribute for an HTTP error. The SDK still reconnects, and sends `Last-Event-ID`.

    Args:
        api_key: An API key, or a function that is asked for one before each request. Default is `BEEUNI_API_KEY`,
            and then `BEEUNI_TOKEN`.
        base_url: The deployment, with or without `/v1`. Default is `BEEUNI_API_URL`.
        timeout: Seconds that one request may take, 30 by default. A large body has that long for each 256 KiB.
        http_client: Your own httpx client for every request. You close it.
        on_error: Called with each `ApiError` before it is raised. Retries that succeed never reach it.
        event_transport: Your own way to read the event stream.
        max_event_bytes: The largest event that a stream takes, 64 MiB by default.
        max_response_bytes: The largest reply that is read into memory, 256 MiB by default. Files may have any size.
        tracer_provider: An OpenTelemetry `TracerProvider`, which then gets spans for turns. Needs the `otel` extra.
        clock: Times the SDK's own waits. For tests.

    Raises:
        ValueError: The API key or the URL is missing or malformed.
    """

    def __init__(
        self,
        *,
        api_key: str | TokenFunction | None = None,
        base_url: str | httpx.URL | None = None,
        timeout: checks.Seconds = 30,
        http_client: httpx.Client | None = None,
        on_error: ErrorHandler | None = None,
        event_transport: EventTransport | None = None,
        max_event_bytes: int = 64 * 2**20,
        max_response_bytes: int = 256 * 2**20,
        tracer_provider: Any = None,
        clock: Clock | None = None,
    ) -> None:
        if http_client is not None and not isinstance(http_client, httpx.Client):
            raise _not_a_client(http_client)
        self._http = Transport(
            base_url=(url := settings.base_url(base_url)),
            api_key=api_key if callable(api_key) else settings.api_key(api_key),
            timeout=checks.seconds("timeout", timeout),
            on_error=checks.optional_function("on_error", on_error),
            event_transport=checks.optional_function("event_transport", event_transport),
            max_event_bytes=checks.count("max_event_bytes", max_event_bytes, 2**40),
            max_response_bytes=checks.count("max_response_bytes", max_response_bytes, 2**40),
            tracer=tracer_for(tracer_provider, url),
            clock=clock or Clock(),
            pools=Local(partial(Pool, http_client)),
        )

    @property
    def base_url(self) -> str:
        """The API's root, such as `https://host/v1`."""
        return self._http.base_url

    @property
    def timeout(self) -> float:
        """Seconds that one request may take."""
        return self._http.timeout

    @property
    def projects(self) -> Projects:
        """The projects that the API key may see."""
        return Projects(self._http)

    @property
    def accounts(self) -> Accounts:
        """What belongs to an account rather than to a project."""
        return Accounts(self._http)

    @property
    def raw(self) -> RawClient:
        """Pass this as `client=` to any function in `beeuni_client.api`, for the same auth, retries and errors."""
        return RawClient(self._http)

    def project(self, project_id: checks.Id | Unset = UNSET) -> Project:
        """Return a handle on a project, by default the one that `BEEUNI_PROJECT_ID` names. Makes no request.

        None is an error, so that a tenant with no project never gets the default.
        """
        return Project(self._http, settings.project_id() if isinstance(project_id, Unset) else project_id)

    def session(self, project_id: checks.Id, session_id: checks.Id) -> Session:
        """Return a handle on a session. Makes no request. A `with` block stops only a sandbox that it had to wake."""
        return Session(self._http, project_id, session_id)

    def with_options(
        self,
        *,
        api_key: str | TokenFunction | Unset = UNSET,
        headers: Mapping[str, str] | None = None,
        timeout: checks.Seconds | None = None,
    ) -> Self:
        """Return a client with other settings, such as one tenant's. It is cheap, as the two share their connections.

        Nothing else is shared between different API keys or headers. Closing it ends only its own calls and `with`
        blocks, and is optional: closing the first client closes all that came from it.

        Args:
            api_key: Replaces the key. None is an error, so that a tenant with no key never gets this client's.
            headers: Are added to each request to the API, beside those of an earlier `with_options`.
            timeout: Replaces the timeout.
        """
        client, http = copy.copy(self), self._http
        key = http.api_key if isinstance(api_key, Unset) else api_key
        client._http = evolve(
            http,
            cancellation=Cancellation(http.cancellation.root),
            api_key=key if callable(key) else settings.api_key(key or ""),
            headers=http.headers if headers is None else {**http.headers, **settings.headers(headers)},
            timeout=http.timeout if timeout is None else checks.seconds("timeout", timeout),
        )
        return client

    def notify_host_signal(self, signal: Literal["visible", "online", "retry"]) -> None:
        """Make streams that wait to reconnect do so now. `online` and `retry` renew open connections too."""
        if signal not in ("visible", "online", "retry"):
            raise ValueError(f'signal must be "visible", "online" or "retry", not {signal!r}')
        for pool in self._http.pools.in_process():
            for stream in pool.streams.copy():
                stream.reconnect(drop=signal != "visible")

    def close(self) -> None:
        """Close the connections. Streams end, and calls under way raise `ClientClosedError`.

        It first stops the sessions whose `with` blocks are still open, or failed to stop them, and aborts the turns
        whose budgets its calls were keeping. Others keep running.
        A client from `with_options` does so only for its own calls and blocks, and leaves the connections open.
        """
        cancellation = self._http.cancellation
        cancellation.cancel(failures.client_closed)
        try:
            finish_owed(self._http)
        finally:
            if cancellation is cancellation.root:
                finish(self._http.pools.close)

    def __enter__(self) -> Self:
        here()  # which refuses another event loop than asyncio's
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(base_url={self.base_url!r})"


def _not_a_client(given: object) -> TypeError:
    """httpx2's classes have httpx's names, so name the package too."""
    package = type(given).__module__.partition(".")[0]
    problem = f"http_client must be an httpx.Client, not {package}.{type(given).__name__}"
    if package == "httpx2" and httpx.__name__ != package:
        problem += "; to use httpx2, call httpx2.alias_httpx() before anything imports httpx or beeuni"
    return TypeError(problem)
