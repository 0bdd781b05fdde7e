"""What may be attached, and how much of it."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from .. import checks

T = TypeVar("T")

MIB = 2**20
MAX_FILE_BYTES = 50 * MIB
MAX_MESSAGE_BYTES = 100 * MIB
MAX_FILES = 20
MAX_NAME_LENGTH = 1024


def is_named_bytes(file: Any) -> bool:
    return isinstance(file, tuple) and len(file) == 2 and isinstance(file[1], bytes | bytearray | memoryview)


def refuse_named_text(file: Any) -> None:
    if isinstance(file, tuple) and len(file) == 2 and isinstance(file[1], str):
        raise TypeError(f"the content of {file[0]!r} must be bytes, not str; pass (name, text.encode())")


def file_list(files: Iterable[T]) -> tuple[T, ...]:
    is_one = isinstance(files, str | bytes | os.PathLike) or hasattr(files, "read") or is_named_bytes(files)
    if is_one or isinstance(files, Mapping) or not isinstance(files, Iterable):
        raise checks.wrong_type("files", "a list of files, even for one", files)
    listed = tuple(itertools.islice(files, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        last: Any = listed[-1]
        label = last[0] if is_named_bytes(last) else last
        raise _too_many(os.fspath(label) if isinstance(label, os.PathLike) else label)
    return listed


def check_attachment(name: str, size: int) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"the name {name[:40]!r}... has {len(name)} characters; the limit is {MAX_NAME_LENGTH}")
    if size == 0:
        raise ValueError(f"{name!r} is empty; an attachment has 1 byte to {MAX_FILE_BYTES // MIB} MiB")
    check_not_too_large(name, size)


def check_not_too_large(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{name!r} is over the limit of {MAX_FILE_BYTES // MIB} MiB for an attachment; "
            "session.files.upload() takes any size"
        )


def check_message(files: Iterable[tuple[str, int]]) -> None:
    """Takes each file's name and size."""
    total = 0
    for count, (name, size) in enumerate(files, 1):
        total += size
        if count > MAX_FILES:
            raise _too_many(name)
        if total > MAX_MESSAGE_BYTES:
            raise ValueError(f"{name!r} takes the message's files over the limit of {MAX_MESSAGE_BYTES // MIB} MiB")


def _too_many(label: object) -> ValueError:
    return ValueError(f"{label!r} takes the message over the limit of {MAX_FILES} files")
