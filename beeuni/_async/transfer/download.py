"""Streams a reply to a local file."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from attrs import evolve

from beeuni_client.types import Call

from ..._concurrency.tasks import Work, finish, offload
from ..._core.transfer import upload
from ..._disk.target import Target
from ..http.request import AsyncReply
from ..http.transport import AsyncTransport
from .progress import AsyncProgress


async def download(
    http: AsyncTransport,
    to: str | os.PathLike[str],
    name: str,
    overwrite: bool,
    attempt: Callable[[Target], Work[None]],
) -> Path:
    """`attempt` fills the target with `receive`. The server takes no ranges, so each one starts over."""
    target = await offload(Target, to, name, overwrite)
    try:
        await http.retry(partial(attempt, target), upload.backoff(http.clock))
        await offload(target.commit)
    finally:
        await finish(lambda: offload(target.close))
    return target.path


async def receive(
    http: AsyncTransport,
    call: Call[Any],
    target: Target,
    progress: AsyncProgress,
    check: Callable[[httpx.Response], None] | None = None,
) -> None:
    async def read(reply: AsyncReply) -> None:
        done, total = 0, int(reply.response.headers.get("content-length", 0))

        async def write(block: bytes) -> None:
            nonlocal done
            await offload(target.write, block)
            done += len(block)
            await progress.report(done, max(done, total))

        if check:
            check(reply.response)
        reply.timer.pause()
        await offload(target.begin)
        await progress.report(done, total)
        await reply.consume(write)

    # Compression would hide the total.
    await http.stream(evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}}), read)
