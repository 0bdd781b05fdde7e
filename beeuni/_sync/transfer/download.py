# Generated from beeuni/_async/transfer/download.py by `make generate`. Do not edit.
"""Reads a remote file, to disk or into memory, and makes sure that all of it came."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import httpx
from attrs import define, evolve

from beeuni_client.types import Call

from ..._concurrency.threads import Work, finish, offload
from ..._core.transfer import completeness, upload
from ..._disk.target import Target
from ..http.request import Reply
from ..http.transport import Transport
from .progress import Progress

Send: TypeAlias = Callable[[Callable[[Call[Any]], Work[Any]]], Work[Any]]


@define
class RemoteFile:
    """A file on the server, which takes no ranges: each attempt starts over."""

    http: Transport
    name: str
    send: Send
    """Calls its argument with the request for the file's bytes."""
    measure: Callable[[], Work[int]]
    """Finds out the file's size some other way, for a reply that does not state it."""
    check: Callable[[httpx.Response], None] | None = None
    _size: int | None = None

    def download(self, to: str | os.PathLike[str], overwrite: bool, progress: Progress) -> Path:
        target = offload(Target, to, self.name, overwrite)

        def attempt() -> None:
            self._receive(lambda: offload(target.begin), lambda block: offload(target.write, block), progress)

        try:
            self.http.retry(attempt, upload.backoff(self.http.clock))
            offload(target.commit)
        finally:
            finish(lambda: offload(target.close))
        return target.path

    def read(self) -> bytes:
        blocks: list[bytes] = []

        def begin() -> None:
            blocks.clear()

        def write(block: bytes) -> None:
            blocks.append(block)

        self.http.retry(partial(self._receive, begin, write, Progress(None)), self.http.retries("GET"))
        return b"".join(blocks)

    def _receive(
        self, begin: Callable[[], Work[None]], write: Callable[[bytes], Work[None]], progress: Progress
    ) -> None:
        done, stated = 0, None

        def take(block: bytes) -> None:
            nonlocal done
            write(block)
            done += len(block)
            progress.report(done, max(done, stated or 0))

        def read(reply: Reply) -> None:
            nonlocal stated
            stated = completeness.stated_size(self.name, reply.response)
            if self.check:
                self.check(reply.response)
            reply.timer.pause()
            begin()
            progress.report(0, stated or 0)
            reply.consume(take)

        self.send(lambda call: self.http.stream(_uncompressed(call), read))
        if stated is None:
            # A size from an earlier attempt will do, or a file that keeps growing could never be read.
            if self._size is None or done < self._size:
                self._size = self.measure()
            stated = self._size
        completeness.require(self.name, done, stated)


def count_bytes(http: Transport, call: Call[Any]) -> int:
    """Return the length of a reply, without keeping it."""
    size = 0

    def count(block: bytes) -> None:
        nonlocal size
        size += len(block)

    http.stream(_uncompressed(call), lambda reply: reply.consume(count))
    return size


def find_size(http: Transport, name: str, call: Call[Any]) -> int:
    """Return the `size` in a reply to `read_file`, without keeping the content that comes with it."""
    finder = completeness.SizeFinder()

    def search(block: bytes) -> None:
        finder.feed(block)

    http.stream(call, lambda reply: reply.consume(search))
    return finder.size(name)


def _uncompressed(call: Call[Any]) -> Call[Any]:
    """Compression would hide the file's size."""
    return evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}})
