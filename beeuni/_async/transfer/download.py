"""What the transfers to and from a session share."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import httpx
from attrs import evolve

from beeuni_client.types import Call

from ..._concurrency.tasks import Work, cancel_once, finish, offload
from ..._core import failures, retry
from ..._core.transfer import upload
from ..._disk.source import BLOCK, Source, open_source
from ..._disk.target import Target
from ...errors import ApiError
from ...uploads import LocalFile
from ..http.transport import AsyncTransport
from .progress import AsyncProgress

T = TypeVar("T")


@asynccontextmanager
async def opened(file: LocalFile, *, is_attachment: bool) -> AsyncIterator[Source]:
    source = await offload(partial(open_source, file, is_attachment=is_attachment))
    try:
        yield source
    finally:
        await finish(lambda: offload(source.close))


async def patiently(http: AsyncTransport, attempt: Callable[[], Work[T]]) -> T:
    """Repeat a request that is safe to repeat, on an upload's budget."""
    backoff = upload.backoff(http.clock)
    while True:
        try:
            return await attempt()
        except ApiError as error:
            if not retry.is_transient(error):
                raise
            delay = backoff.after(error)
        await http.pause(delay)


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
        await patiently(http, lambda: cancel_once(partial(attempt, target)))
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
    # Compression would hide the total, and one small read could swell to any size.
    call = evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}})
    response = await http.exchange(call, stream=True, long=True)
    try:
        if check:
            check(response)
        await offload(target.begin)
        done, total = 0, int(response.headers.get("content-length", 0))
        await progress.report(done, total)
        async for block in response.aiter_bytes(BLOCK):
            await offload(target.write, block)
            done += len(block)
            await progress.report(done, max(done, total))
    except httpx.RequestError as cause:
        raise failures.from_exception(cause, response.request, call.kwargs["url"]) from cause
    finally:
        await response.aclose()
