# Generated from beeuni/_async/transfer/download.py by `make generate`. Do not edit.
"""What the transfers to and from a session share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import httpx
from attrs import evolve

from beeuni_client.types import Call

from ..._concurrency.threads import Work, cancel_once, finish, offload
from ..._core import failures, retry
from ..._core.transfer import upload
from ..._disk.source import BLOCK, Source, open_source
from ..._disk.target import Target
from ...errors import ApiError
from ...uploads import LocalFile
from ..http.transport import Transport
from .progress import Progress

T = TypeVar("T")


@contextmanager
def opened(file: LocalFile, *, is_attachment: bool) -> Iterator[Source]:
    source = offload(partial(open_source, file, is_attachment=is_attachment))
    try:
        yield source
    finally:
        finish(lambda: offload(source.close))


def patiently(http: Transport, attempt: Callable[[], Work[T]]) -> T:
    """Repeat a request that is safe to repeat, on an upload's budget."""
    backoff = upload.backoff(http.clock)
    while True:
        try:
            return attempt()
        except ApiError as error:
            if not retry.is_transient(error):
                raise
            delay = backoff.after(error)
        http.pause(delay)


def download(
    http: Transport,
    to: str | os.PathLike[str],
    name: str,
    overwrite: bool,
    attempt: Callable[[Target], Work[None]],
) -> Path:
    """`attempt` fills the target with `receive`. The server takes no ranges, so each one starts over."""
    target = offload(Target, to, name, overwrite)
    try:
        patiently(http, lambda: cancel_once(partial(attempt, target)))
        offload(target.commit)
    finally:
        finish(lambda: offload(target.close))
    return target.path


def receive(
    http: Transport,
    call: Call[Any],
    target: Target,
    progress: Progress,
    check: Callable[[httpx.Response], None] | None = None,
) -> None:
    # Compression would hide the total, and one small read could swell to any size.
    call = evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}})
    response = http.exchange(call, stream=True, long=True)
    try:
        if check:
            check(response)
        offload(target.begin)
        done, total = 0, int(response.headers.get("content-length", 0))
        progress.report(done, total)
        for block in response.iter_bytes(BLOCK):
            offload(target.write, block)
            done += len(block)
            progress.report(done, max(done, total))
    except httpx.RequestError as cause:
        raise failures.from_exception(cause, response.request, call.kwargs["url"]) from cause
    finally:
        response.close()
