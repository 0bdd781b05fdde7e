"""A file to upload, whose bytes can be read again and are the same each time."""

from __future__ import annotations

import errno
import hashlib
import io
import mimetypes
import os
import stat
import tempfile
import threading
import weakref
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any

from .._concurrency.deadline import BLOCK
from .._core import checks
from .._core.transfer import limits
from ..errors import ApiError
from ..uploads import LocalFile

# One open file may be in several uploads at once, and has one position.
_locks: weakref.WeakValueDictionary[int, threading.Lock] = weakref.WeakValueDictionary()


class Source(ABC):
    def __init__(self, name: str, size: int) -> None:
        # A name on disk may be any bytes, and the wire takes Unicode.
        self.name = name.encode(errors="surrogateescape").decode(errors="replace")
        self.size = size
        mime, compression = mimetypes.guess_type("file" + os.path.splitext(self.name)[1])
        self.mime = mime if mime and not compression else "application/octet-stream"
        self._checksums: dict[tuple[int, int], int] = {}

    def read(self, start: int, end: int) -> bytes:
        """Raises `ApiError` with code `FILE_CHANGED` rather than return other bytes than before."""
        data, looks_the_same = self._read(start, end)
        checksum = zlib.crc32(data)
        if (
            looks_the_same
            and len(data) == end - start
            and self._checksums.setdefault((start, end), checksum) == checksum
        ):
            return data
        raise ApiError(f"{self.name!r} changed during its upload; send a copy that stays still", code="FILE_CHANGED")

    @abstractmethod
    def _read(self, start: int, end: int) -> tuple[bytes, bool]:
        """Return the bytes, and whether the file's size and time are as they were."""

    def close(self) -> None:  # noqa: B027
        """Release what was opened here. The user's own file stays open."""

    def sha256(self) -> str:
        digest = hashlib.sha256()
        for start in range(0, self.size, BLOCK):
            digest.update(self.read(start, min(start + BLOCK, self.size)))
        return digest.hexdigest()


class InMemory(Source):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name, len(data))
        self._data = data

    def _read(self, start: int, end: int) -> tuple[bytes, bool]:
        return self._data[start:end], True


class OnDisk(Source):
    """Opens the path for each read, so an upload that waits or is abandoned holds nothing open."""

    def __init__(self, path: str, file: IO[bytes]) -> None:
        self._path, self._version = os.path.realpath(path), _version(file)
        super().__init__(os.path.basename(path), self._version[0])

    def _read(self, start: int, end: int) -> tuple[bytes, bool]:
        with open(self._path, "rb") as file:
            file.seek(start)
            return file.read(end - start), _version(file) == self._version


class Opened(Source):
    """Reads from where the file stood, and leaves it there."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self._file, self._lock = file, _locks.setdefault(id(file), threading.Lock())
        with self._lock:
            self._origin = file.tell()
            file.flush()
            self._version = _version(file)
        super().__init__(name, max(self._version[0] - self._origin, 0))
        if self._version[0] and not self.size:
            raise _at_its_end(name)

    def _read(self, start: int, end: int) -> tuple[bytes, bool]:
        with self._lock:
            if self._file.closed:
                raise ValueError(f"{self.name!r} was closed before its upload ended")
            try:
                self._file.seek(self._origin + start)
                return self._file.read(end - start), _version(self._file) == self._version
            finally:
                self._file.seek(self._origin)


class Spooled(Opened):
    """A copy, in a temporary file, of what can be read only once."""

    def __init__(self, name: str, stream: IO[bytes], is_attachment: bool) -> None:
        spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._release: Callable[[], object] = weakref.finalize(self, spool.close)
        try:
            for block in iter(partial(stream.read, BLOCK), b""):
                spool.write(block)
                if is_attachment:
                    limits.check_not_too_large(name, spool.tell())
            spool.seek(0)
            super().__init__(name, spool)
        except BaseException:
            spool.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._release()


def open_source(file: LocalFile, *, is_attachment: bool) -> Source:
    """Raises `TypeError`, `ValueError` or `OSError`, naming the file, if it cannot be sent."""
    source = _open(file, is_attachment)
    if is_attachment:
        try:
            limits.check_attachment(source.name, source.size)
        except ValueError:
            source.close()
            raise
    return source


def open_attachments(files: Sequence[LocalFile]) -> list[Source]:
    """Open all of them or none."""
    sources: list[Source] = []
    try:
        for file in files:
            sources.append(open_source(file, is_attachment=True))
    except BaseException:
        for source in sources:
            source.close()
        raise
    return sources


@contextmanager
def checked_files(files: Sequence[LocalFile]) -> Iterator[list[Any]]:
    """Raise now what a prompt's `files=` would, before a billed session exists. Use it in a `with` statement.

    It gives the list to pass as `files=` within the block. A pipe can be read only once, so the list has a copy of it.
    """
    sources = open_attachments(limits.file_list(files))
    try:
        limits.check_message((source.name, source.size) for source in sources)
        yield [source if isinstance(source, Spooled) else file for file, source in zip(files, sources, strict=True)]
    finally:
        for source in sources:
            source.close()


def local_path(name: str, path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise checks.wrong_type(name, "a path", path)
    if not (text := os.fsdecode(path)):
        raise ValueError(f"{name} must not be an empty path")
    return os.path.expanduser(text) if text.startswith(("~/", f"~{os.sep}")) else text


def _open(file: Any, is_attachment: bool) -> Source:
    if isinstance(file, Spooled):  # from `checked_files`
        return file
    if isinstance(file, str | os.PathLike):
        return _open_path(local_path("file", file), is_attachment)
    if limits.is_named_bytes(file):
        return InMemory(checks.text("a file's name", file[0]), bytes(file[1]))
    limits.refuse_named_text(file)
    if not hasattr(file, "read"):
        raise checks.wrong_type("a file", "a path, an open binary file or (name, bytes)", file)
    name = _name_of(file)
    try:
        sample = file.read(0)
    except ValueError as error:
        raise ValueError(f"{name!r} must be open for reading: {error}") from None
    if not isinstance(sample, bytes):
        if hasattr(sample, "close"):  # a coroutine, which would warn that it was never awaited
            sample.close()
        problem = 'is open in text mode; open it with "rb"' if isinstance(sample, str) else "is no plain binary file"
        raise TypeError(f"{name!r} {problem}, or pass its path")
    position = None
    with suppress(AttributeError, OSError):  # it cannot seek
        position = file.tell() if file.seekable() else None
    if position is not None and _is_plain(file):
        return Opened(name, file)
    source = Spooled(name, file, is_attachment)
    if position is not None:
        file.seek(position)
    if position and not source.size:
        source.close()
        raise _at_its_end(name)
    return source


def _open_path(path: str, is_attachment: bool) -> Source:
    mode = os.stat(path).st_mode
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, "A folder cannot be sent; pass its files, or an archive of it", path)
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        raise ValueError(f"{path!r} is a device or socket, not a file")
    with open(path, "rb") as file:
        return OnDisk(path, file) if _is_plain(file) else Spooled(os.path.basename(path), file, is_attachment)


def _name_of(file: object) -> str:
    name = getattr(file, "name", None)
    return (os.path.basename(os.fsdecode(name)) if isinstance(name, str | bytes | os.PathLike) else "") or "upload"


def _at_its_end(name: str) -> ValueError:
    return ValueError(f"{name!r} is positioned at its end, so nothing would be sent; call seek(0) first")


def _is_plain(file: Any) -> bool:
    """Whether it knows its size and seeks at no cost, unlike a pipe, a gzip or a file in /proc."""
    raw = getattr(file, "raw", file)
    if isinstance(raw, io.FileIO):
        status = os.fstat(raw.fileno())
        return stat.S_ISREG(status.st_mode) and status.st_size > 0
    return isinstance(raw, io.BytesIO)


def _version(file: IO[bytes]) -> tuple[int, ...]:
    """Return the size, and whatever else tells that the file has changed."""
    try:
        status = os.fstat(file.fileno())
    except io.UnsupportedOperation:  # it is in memory
        position, size = file.tell(), file.seek(0, os.SEEK_END)
        file.seek(position)
        return (size,)
    return status.st_size, status.st_mtime_ns, status.st_ino
