# Generated from beeuni/_async/transfer/body.py by `make generate`. Do not edit.
"""Streams a file as a request's body: to the API, in a form or bare, and to storage."""

from __future__ import annotations

import io
import secrets
from collections.abc import Callable, Iterator
from typing import TypeVar

import httpx
from attrs import evolve, frozen

from beeuni_client.types import Call, File

from ..._concurrency.deadline import BLOCK
from ..._concurrency.threads import offload
from ..._core.http import redaction
from ..._core.transfer import upload
from ..._disk.source import Source
from ...errors import ApiError
from ..http.transport import Transport
from .progress import Progress

T = TypeVar("T")

# A file part with this name is sent with `filename=""`. httpx would leave that out, which makes the part a text field.
EMPTY_NAME = secrets.token_hex(16)


@frozen
class Body:
    """The bytes of a file from `start` to `end`, between `head` and `tail`. It can be sent any number of times."""

    http: Transport
    source: Source
    start: int
    end: int
    progress: Progress
    head: bytes = b""
    tail: bytes = b""

    def __iter__(self) -> Iterator[bytes]:
        if self.head:
            yield self.head
        for start in range(self.start, self.end, BLOCK):
            end = min(start + BLOCK, self.end)
            yield offload(self.source.read, start, end)
            self.progress.report(end, self.source.size)
        if self.tail:
            yield self.tail

    def send(self, build: Callable[[File], Call[T]]) -> T:
        """Send the call that `build` makes, with these bytes as its file."""
        return self.http.send(self._fill(build), long=True)

    def put(self, url: str, headers: dict[str, str]) -> None:
        """Send these bytes to a signed URL of the storage."""
        try:
            request = httpx.Request("PUT", url, headers=headers, content=self)
        except (httpx.InvalidURL, TypeError, ValueError):
            raise ApiError("the server gave a malformed target for the upload", code="INVALID_RESPONSE") from None
        del request.headers["Transfer-Encoding"]
        request.headers["Content-Length"] = str(self.end - self.start)
        try:
            with redaction.redacting(*redaction.signatures(request.url)):
                self.http.send_to_storage(request)
        except ApiError as error:
            if error.endpoint == "storage":
                upload.read_storage_error(error)
            raise

    def _fill(self, build: Callable[[File], Call[T]]) -> Call[T]:
        # httpx would read a form's file on the event loop, so it renders only what goes around the file.
        marker = secrets.token_hex(16).encode()
        call = build(File(io.BytesIO(marker), self.source.name, self.source.mime))
        options, headers, body = dict(call.kwargs), dict(call.kwargs.get("headers", {})), self
        if fields := options.pop("files", None):
            form = httpx.Request("POST", "/", files=fields)
            head, _, tail = form.read().replace(EMPTY_NAME.encode(), b"").partition(marker)
            body, headers["Content-Type"] = evolve(self, head=head, tail=tail), form.headers["Content-Type"]
        headers["Content-Length"] = str(len(body.head) + self.end - self.start + len(body.tail))
        return evolve(call, kwargs=options | {"headers": headers, "content": body})
