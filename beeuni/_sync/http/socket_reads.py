# Generated from beeuni/_async/http/socket_reads.py by `make generate`. Do not edit.
"""Tells the reader of a body when httpx has passed on all that it has read. Its chunks alone do not show that."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx

from ..._concurrency.threads import BLOCKS_THREADS, Work
from ..._core.stream.sse import whole_chunks

# A shorter read has emptied the socket.
LARGE_READ = 2**14


def watch_reads(response: httpx.Response, chunks: list[bytes], prepare: Callable[[bool], Work[None]]) -> None:
    """Call `prepare` before each read of the response's connection, which no other request may ever use.

    It is told whether the read before that one took all that had arrived. A read of whole chunks goes straight into
    `chunks`, since httpx takes longer to pass on a chunk than the SDK takes to use it.
    """
    stream, is_chunked = response.extensions["network_stream"], "transfer-encoding" in response.headers
    read, tls, is_drained = stream.read, _tls_of(stream), False

    def read_for_httpx(max_bytes: int, timeout: float | None = None) -> bytes:
        nonlocal is_drained
        while True:
            prepare(is_drained)
            data: bytes = read(max_bytes, timeout)
            if tls and data:
                data += _further_records(tls)
            is_drained = len(data) < LARGE_READ
            if not (is_chunked and (bodies := whole_chunks(data))):
                return data
            chunks.extend(bodies)

    stream.read = read_for_httpx


def _tls_of(stream: Any) -> Any:
    """Takes an `httpcore.NetworkStream`, and returns its `ssl.SSLSocket` or `ssl.SSLObject`, if it has one."""
    tls = stream.get_extra_info("ssl_object")
    return stream.get_extra_info("socket") if tls and BLOCKS_THREADS else tls


def _further_records(tls: Any) -> bytearray:
    """A read of TLS gives one record, and each delta has its own. Take the others that are here, with no wait."""
    data = bytearray()
    with suppress(OSError):  # there is no more for now, or else the next read fails too
        if BLOCKS_THREADS:
            tls.setblocking(False)  # httpcore sets a timeout before each of its own reads
        while len(data) < LARGE_READ and (record := tls.read(LARGE_READ)):
            data += record
    return data
