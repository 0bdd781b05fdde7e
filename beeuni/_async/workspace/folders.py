"""Moves a whole folder to or from a sandbox as one archive, so that many small files take few requests."""

from __future__ import annotations

import io
import os
import posixpath
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ..._concurrency.tasks import finish, offload
from ..._core.transfer import upload
from ..._core.workspace import folders, patterns
from ..._disk import archive
from ...errors import ApiError
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from ..transfer.progress import AsyncProgress
from .file_calls import AsyncFileCalls
from .scripts import AsyncScripts


class AsyncFolders:
    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef, exclude: str | Iterable[str]) -> None:
        self._http = http
        self._exclude = patterns.exclusions(exclude)
        self._files = AsyncFileCalls(http, sandbox)
        self._scripts = AsyncScripts(http, sandbox)

    async def upload(
        self, local: str | os.PathLike[str], folder: str, overwrite: bool, gitignore: bool, progress: AsyncProgress
    ) -> list[str]:
        http, files = self._http, self._files
        packed = await offload(tempfile.TemporaryFile)
        try:
            names = await offload(archive.pack, local, packed, gitignore=gitignore, exclude=self._exclude)
            # This also holds the folder to the paths that the server exposes, which a command is not.
            await http.retry(lambda: files.mkdir(folder), upload.backoff(http.clock))
            result, _ = await self._scripts.run(folders.unpack(folder, overwrite), packed, progress)
            folders.check(folder, result)
        finally:
            await finish(lambda: offload(packed.close))
        return [posixpath.join(folder, name) for name in names]

    async def download(self, folder: str, to: str | os.PathLike[str], overwrite: bool, progress: AsyncProgress) -> Path:
        target = await offload(archive.destination, to)
        try:  # this holds the folder to the paths that the server exposes
            await self._http.retry(lambda: self._files.list(folder), upload.backoff(self._http.clock))
        except ApiError as error:
            if error.status not in (400, 404):  # it is no folder, which the script says better
                raise
        chosen = await self._choose(folder) if self._exclude else None
        holder = await offload(tempfile.TemporaryDirectory, prefix="beeuni-")
        try:
            packed = Path(holder.name, "archive")
            result = await self._scripts.save(folders.pack(folder), packed, progress, chosen)
            report = folders.read_packing(folder, result)
            skipped = await offload(archive.unpack, packed, target, overwrite, report)
        finally:
            await finish(lambda: offload(holder.cleanup))
        folders.warn(f"the download of {folder!r} left out", skipped)
        folders.warn(f"the download of {folder!r} may not have the latest of", report.changed)
        return target

    async def _choose(self, folder: str) -> io.BytesIO:
        """Return the list of what to pack. tar's own patterns are not git's, and git's list enters no repository."""
        result, listing = await self._scripts.run(folders.list_entries(folder))
        folders.check(folder, result)
        return io.BytesIO(await offload(folders.choose, listing, self._exclude))
