# Generated from beeuni/_async/resources/raw.py by `make generate`. Do not edit.
"""Lets the functions in `beeuni_client.api` run on a client's transport."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import Any, Self, cast

import httpx

from beeuni_client.types import Call

from ..._concurrency.threads import Signal, Worker, finish
from ..._core import checks
from ..._core.http import failures
from ..._core.http.raw import BorrowingClient
from ..._core.http.redaction import redacting_links
from ...errors import ApiError
from ...types import RawFrame
from ..http.request import Reply
from ..http.transport import Transport


class RawSender:
    """Stands in for an httpx client, of which generated functions use only `request`."""

    def __init__(self, http: Transport) -> None:
        self._http = http

    def request(self, **kwargs: Any) -> httpx.Response:
        call = Call("raw", kwargs, lambda response: response, authenticated=True)
        with self._http.operation() as http:
            with redacting_links(kwargs["url"]):
                return http.exchange(call, long=True)


class RawStream:
    """One reply of server-sent events. Enter it with `with`, which sends the request, then iterate over its frames.

    Iteration ends with the reply. It never reconnects: a drop raises `NetworkError`.
    """

    def __init__(self, http: Transport, call: Call[Any], silence: float) -> None:
        self._reporter, self._http = http, http.cancellable()
        self._call = call
        self._silence = silence
        self._frames: deque[RawFrame] = deque()
        self._failure: Exception | None = None
        self._has_ended = False
        self._worker: Worker | None = None
        self._arrived, self._wanted = Signal(), Signal()

    def __enter__(self) -> Self:
        if self._worker:
            raise RuntimeError("a stream is entered once; call stream() for another")
        self._worker = Worker(self._run)
        try:
            self._arrived.wait()
            self._raise_failure()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._http.cancellation.cancel(partial(failures.stream_ended, "it is closed"))
        if worker := self._worker:
            worker.cancel()
            finish(partial(worker.join, 1.0))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> RawFrame:
        if not self._worker:
            raise RuntimeError("enter the stream first: `with client.raw.stream(call) as frames`")
        while True:
            self._arrived.clear()
            has_ended = self._has_ended  # read first, as the last frames come before it is set
            if self._frames:
                return self._frames.popleft()
            if has_ended:
                self._raise_failure()
                raise StopIteration
            self._wanted.set()
            self._arrived.wait()

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if isinstance(failure, ApiError):
            self._reporter.report(failure)
        if failure:
            raise failure

    def _run(self) -> None:
        self._http.cancellation.watch(self._wanted.set)
        try:
            with redacting_links(self._call.kwargs["url"]):
                self._http.stream(self._call, self._read, timeout=self._silence, kind="events")
        except Exception as error:
            self._failure = error
        finally:
            self._http.cancellation.unwatch(self._wanted.set)
            self._has_ended = True
            self._arrived.set()

    def _read(self, reply: Reply) -> None:
        from ..._core.stream.sse import Framer

        if not (kind := reply.response.headers.get("content-type", "")).lower().startswith("text/event-stream"):
            raise ApiError(f"{self._call.operation} answered with {kind!r}, not with events", code="INVALID_RESPONSE")
        framer = Framer(self._http.max_event_bytes)
        self._hand_over(reply)
        for chunk in reply.chunks():
            self._frames += [RawFrame(frame.data, frame.event, frame.id) for frame in framer.feed(chunk)]
            if self._frames:
                self._hand_over(reply)
            reply.check()
            reply.timer.restart()

    def _hand_over(self, reply: Reply) -> None:
        """Read no more until the caller asks, so that the socket's flow control holds the server back."""
        reply.timer.pause()
        self._wanted.clear()
        self._http.cancellation.check()
        self._arrived.set()
        self._wanted.wait()
        reply.timer.restart()


class RawClient(BorrowingClient):
    """What `client.raw` is. Pass it as `client=` to any function in `beeuni_client.api`."""

    def __init__(self, http: Transport) -> None:
        super().__init__(base_url=http.base_url, token="", raise_on_unexpected_status=True)
        self.set_httpx_client(cast("httpx.Client", RawSender(http)))
        self._http = http

    def stream(self, call: Call[Any], *, silence_timeout: checks.Seconds = 60) -> RawStream:
        """Read an endpoint that answers with server-sent events, as they come.

        Args:
            call: What the `call` function of the endpoint's module returns.
            silence_timeout: How long the server may send nothing, before `RequestTimeoutError`.
        """
        if not isinstance(call, Call):
            raise checks.wrong_type("call", "what an endpoint's `call` function returns", call)
        return RawStream(self._http, call, checks.seconds("silence_timeout", silence_timeout))
