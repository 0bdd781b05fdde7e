# Generated from beeuni/_async/transfer/download.py by `make generate`. Do not edit.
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

from ..._concurrency.threads import Work, finish, offload
from ..._core.transfer import upload
from ..._disk.target import Target
from ..http.request import Reply
from ..http.transport import Transport
from .progress import Progress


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
        http.retry(partial(attempt, target), upload.backoff(http.clock))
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
    def read(reply: Reply) -> None:
        done, total = 0, int(reply.response.headers.get("content-length", 0))

        def write(block: bytes) -> None:
            nonlocal done
            offload(target.write, block)
            done += len(block)
            progress.report(done, max(done, total))

        if check:
            check(reply.response)
        reply.timer.pause()
        offload(target.begin)
        progress.report(done, total)
        reply.consume(write)

    # Compression would hide the total.
    http.stream(evolve(call, kwargs=call.kwargs | {"headers": {"Accept-Encoding": "identity"}}), read)
