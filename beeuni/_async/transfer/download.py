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

from ..._concurrency.tasks import Work, finish, offload
from ..._core.transfer import completeness, upload
from ..._disk.target import Target
from ..http.request import AsyncReply
from ..http.transport import AsyncTransport
from .progress import AsyncProgress

AsyncSend: TypeAlias = Callable[[Callable[[Call[Any]], Work[Any]]], Work[Any]]


@define
class AsyncRemoteFile:
    """A file on the server, which takes no ranges: each attempt starts over."""

    http: AsyncTransport
    name: str
    send: AsyncSend
    """Calls its argument with the request for the file's bytes."""
    measure: Callable[[], Work[int]]
    """Finds out the file's size some other way, for a reply that does not state it."""
    check: Callable[[httpx.Response], None] | None = None
    _size: int | None = None

    async def download(self, to: str | os.PathLike[str], overwrite: bool, progress: AsyncProgress) -> Path:
        target = await offload(Target, to, self.name, overwrite)

        async def attempt() -> None:
            await self._receive(lambda: offload(target.begin), lambda block: offload(target.write, block), progress)

        try:
            await self.http.retry(attempt, upload.backoff(self.http.clock))
            await offload(target.commit)
        finally:
            await finish(lambda: offload(target.close))
        return target.path

    async def read(self) -> bytes:
        blocks: list[bytes] = []

        async def begin() -> None:
            blocks.clear()

        async def write(block: bytes) -> None:
            blocks.append(block)

        await self.http.retry(partial(self._receive, begin, write, AsyncProgress(None)), self.http.retries("GET"))
        return b"".join(blocks)

    async def _receive(
        self, begin: Callable[[], Work[None]], write: Callable[[bytes], Work[None]], progress: AsyncProgress
    ) -> None:
        done, stated = 0, None

        async def take(block: bytes) -> None:
            nonlocal done
            await write(block)
            done += len(block)
            await progress.report(done, max(done, stated or 0))

        async def read(reply: AsyncReply) -> None:
            nonlocal stated
            stated = completeness.stated_size(self.name, reply.response)
            if self.check:
                self.check(reply.response)
            reply.timer.pause()
            await begin()
            await progress.report(0, stated or 0)
            await reply.consume(take)

        await self.send(lambda call: self.http.stream(_uncompressed(call), read))
        if stated is None:
            # A size from an earlier attempt will do, or a file that keeps growing could never be read.
            if self._size is None or done < self._size:
                self._size = await self.measure()
            stated = self._size
        completeness.require(self.name, done, stated)


async def count_bytes(http: AsyncTransport, call: Call[Any]) -> int:
    """Return the length of a reply, without keeping it."""
    size = 0

    async def count(block: bytes) -> None:
        nonlocal size
        size += len(block)

    await http.stream(_uncompressed(call), lambda reply: reply.consume(count))
    return size


async def find_size(http: AsyncTransport, name: str, call: Call[Any]) -> int:
    """Return the `size` in a reply to `read_file`, without keeping the content that comes with it."""
    finder = completeness.SizeFinder()

    async def search(block: bytes) -> None:
        finder.feed(block)

    await http.stream(call, lambda reply: reply.consume(search))
    return finder.size(name)


def _uncompressed(call: Call[Any]) -> Call[Any]:
    """Compression would hide the file's size."""
    return evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}})
