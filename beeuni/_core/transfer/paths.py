"""Paths in the sandbox. One rule holds for every call: relative to the workspace, and absolute left alone."""

import os
import posixpath
from pathlib import PurePath
from typing import TypeAlias

from .. import checks

RemotePath: TypeAlias = str | os.PathLike[str]

WORKSPACE = "/workspace"
KEPT_OF_A_NAME = 32


def absolute(name: str, path: RemotePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise checks.wrong_type(name, "a path", path)
    text = path.as_posix() if isinstance(path, PurePath) else os.fspath(path)
    # Spaces are a name like any other.
    checks.text(name, text and f"/{text}")
    if "\0" in text:
        raise ValueError(f"{name} must not hold a NUL character")
    return "/" + posixpath.normpath(posixpath.join(WORKSPACE, text)).lstrip("/")


def below_root(name: str, path: RemotePath) -> str:
    """Like `absolute`, for a call that must never take the whole workspace."""
    result = absolute(name, path)
    if result in ("/", WORKSPACE):
        raise ValueError(f"{name} must name something in the workspace, and {path!r} is all of it")
    return result


def file_name(name: str) -> str:
    if not isinstance(name, str):
        raise checks.wrong_type("name", "a string", name)
    if name in ("", ".", "..") or "/" in name:
        raise ValueError(f"a file's name must not be {name!r}; give its folder as `folder`")
    return posixpath.basename(absolute("name", name))


def unquoted(path: str) -> str:
    """Undo git's quoting of a name with a space or an unusual character, in which bytes are octal escapes."""
    if not path.startswith('"'):
        return path
    return path[1:-1].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")


def is_named_after(written: str, name: str) -> bool:
    """Whether an upload has the name that it was given. A taken name gets a suffix, for which a long one is cut."""
    return posixpath.basename(written).startswith(posixpath.splitext(name)[0][:KEPT_OF_A_NAME])
