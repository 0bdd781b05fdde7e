# Generated from beeuni/_async/workspace/folders.py by `make generate`. Do not edit.
"""Moves a whole folder to or from a sandbox as one archive, so that many small files take few requests."""

from __future__ import annotations

import io
import os
import posixpath
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ..._concurrency.threads import finish, offload
from ..._core.transfer import upload
from ..._core.workspace import folders, patterns
from ..._disk import archive
from ...errors import ApiError
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..transfer.progress import Progress
from .file_calls import FileCalls
from .scripts import Scripts


class Folders:
    def __init__(self, http: Transport, sandbox: SandboxRef, exclude: str | Iterable[str]) -> None:
        self._http = http
        self._exclude = patterns.exclusions(exclude)
        self._files = FileCalls(http, sandbox)
        self._scripts = Scripts(http, sandbox)

    def upload(
        self, local: str | os.PathLike[str], folder: str, overwrite: bool, gitignore: bool, progress: Progress
    ) -> list[str]:
        http, files = self._http, self._files
        packed = offload(tempfile.TemporaryFile)
        try:
            names = offload(archive.pack, local, packed, gitignore=gitignore, exclude=self._exclude)
            # This also holds the folder to the paths that the server exposes, which a command is not.
            http.retry(lambda: files.mkdir(folder), upload.backoff(http.clock))
            result, _ = self._scripts.run(folders.unpack(folder, overwrite), packed, progress)
            folders.check(folder, result)
        finally:
            finish(lambda: offload(packed.close))
        return [posixpath.join(folder, name) for name in names]

    def download(self, folder: str, to: str | os.PathLike[str], overwrite: bool, progress: Progress) -> Path:
        target = offload(archive.destination, to)
        try:  # this holds the folder to the paths that the server exposes
            self._http.retry(lambda: self._files.list(folder), upload.backoff(self._http.clock))
        except ApiError as error:
            if error.status not in (400, 404):  # it is no folder, which the script says better
                raise
        chosen = self._choose(folder) if self._exclude else None
        holder = offload(tempfile.TemporaryDirectory, prefix="beeuni-")
        try:
            packed = Path(holder.name, "archive")
            result = self._scripts.save(folders.pack(folder), packed, progress, chosen)
            report = folders.read_packing(folder, result)
            skipped = offload(archive.unpack, packed, target, overwrite, report)
        finally:
            finish(lambda: offload(holder.cleanup))
        folders.warn(f"the download of {folder!r} left out", skipped)
        folders.warn(f"the download of {folder!r} may not have the latest of", report.changed)
        return target

    def _choose(self, folder: str) -> io.BytesIO:
        """Return the list of what to pack. tar's own patterns are not git's, and git's list enters no repository."""
        result, listing = self._scripts.run(folders.list_entries(folder))
        folders.check(folder, result)
        return io.BytesIO(offload(folders.choose, listing, self._exclude))
