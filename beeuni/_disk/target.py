"""Where a download goes. The final name appears only once the file is whole."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from .._core import checks
from .source import local_path


class Target:
    def __init__(self, to: str | os.PathLike[str], name: str, overwrite: bool) -> None:
        """`name` may come from the server. It is used only if `to` is a folder."""
        given = local_path("to", to)
        is_folder = os.path.isdir(given) or given.endswith(("/", os.sep))
        self.path = Path(given, _plain_name(name)).absolute() if is_folder else Path(given).absolute()
        self._overwrite = checks.flag("overwrite", overwrite)
        self._partial = self.path.with_name(f".beeuni-{secrets.token_hex(8)}.part")
        self._file: IO[bytes] | None = None
        # A cancelled task's last call may still be running in its thread.
        self._lock = threading.Lock()
        self._closed = False
        self._require_free()
        with suppress(FileNotFoundError):
            self.path.lstat()  # raises if a file stands where a folder must be, or the name is too long

    def begin(self) -> None:
        """Start, or start over."""
        with self._lock:
            if self._file:
                self._file.seek(0)
                self._file.truncate()
            elif not self._closed:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._partial.open("xb")
                with suppress(OSError):  # a private file that is replaced stays private
                    shutil.copymode(self.path, self._partial)

    def write(self, block: bytes) -> None:
        with self._lock:
            if self._file:
                self._file.write(block)

    def commit(self) -> None:
        with self._lock:
            if not self._file:
                return
            self._file.flush()
            os.fsync(self._file.fileno())
            self._file.close()
            if not self._overwrite:
                # Unlike a rename, a link cannot replace a file. Not every file system has links.
                with suppress(OSError):
                    return os.link(self._partial, self.path)
            self._require_free()
            self._partial.replace(self.path)

    def close(self) -> None:
        with self._lock:
            file, self._file, self._closed = self._file, None, True
            if file:
                with suppress(OSError):  # a full disk fails the last flush too
                    file.close()
            with suppress(FileNotFoundError, NotADirectoryError):
                self._partial.unlink()

    def _require_free(self) -> None:
        if self.path.exists() and not self.path.is_file():
            raise FileExistsError(errno.EEXIST, "A folder or device is in the way", str(self.path))
        if os.path.lexists(self.path) and not self._overwrite:
            raise FileExistsError(errno.EEXIST, "The file exists; pass overwrite=True to replace it", str(self.path))


def _plain_name(name: str) -> str:
    last = name.rpartition("/")[2]
    if last in ("", ".", "..") or "\0" in last or Path(last).name != last or (os.name == "nt" and ":" in last):
        raise ValueError(f"{name!r} cannot name a local file; pass a file's path as `to`")
    return last
