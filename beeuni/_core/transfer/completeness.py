"""Whether a read has all of a file. A proxy that loses its upstream may end the reply as if nothing were missing."""

from __future__ import annotations

import re

import httpx

from beeuni_client import models

from ...errors import NetworkError

# Within a JSON string every quote is escaped, so this can match only the field itself.
SIZE_FIELD = re.compile(rb'"size"\s*:\s*(\d+)\s*[,}]')
OVERLAP = 64


def stated_size(name: str, response: httpx.Response) -> int | None:
    """Return the file's size if the headers give it. The length of a compressed body says nothing about that."""
    if response.status_code != 200:
        raise _cut_short(f"the server answered {response.status_code}, and so sent only a part of {name!r}")
    length = response.headers.get("content-length", "")
    is_plain = response.headers.get("content-encoding", "identity").lower() == "identity"
    return int(length) if is_plain and length.isdecimal() else None


def require(name: str, received: int, size: int) -> None:
    if received < size:
        raise _cut_short(f"only {received} of the {size} bytes of {name!r} arrived")


def whole_content(name: str, file: models.FileContent) -> models.FileContent:
    """Return a reply to `read_file` if it is whole. Bytes that are not UTF-8 only make a text longer."""
    if file.type == "binary":
        require(name, len(file.content.rstrip("=")) * 3 // 4, file.size or 0)
    else:
        require(name, len(file.content.encode(errors="surrogatepass")), file.size or 0)
    return file


class SizeFinder:
    """Picks the file's size out of a reply to `read_file`, block by block."""

    def __init__(self) -> None:
        self._tail = b""
        self._size: int | None = None

    def feed(self, block: bytes) -> None:
        text = self._tail + block
        if found := SIZE_FIELD.search(text):
            self._size = int(found[1])
        self._tail = text[-OVERLAP:]

    def size(self, name: str) -> int:
        if self._size is None:
            raise _cut_short(f"the server did not give the size of {name!r}, so it may not have sent all of it")
        return self._size


def _cut_short(message: str) -> NetworkError:
    error = NetworkError(message, code="INCOMPLETE_READ")
    error.retryable = True
    return error
