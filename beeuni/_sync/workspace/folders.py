# Generated from beeuni/_async/workspace/folders.py by `make generate`. Do not edit.
"""Moves a whole folder to or from a sandbox as one archive, so that many small files take few requests."""

from __future__ import annotations

import os
import posixpath
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from ..._concurrency.threads import finish, offload
from ..._core.transfer import upload
from ..._core.workspace import folders
from ..._disk import archive
from ...errors import ApiError
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..transfer.progress import Progress
from .commands import Commands

if TYPE_CHECKING:
    from .files import Files


class Folders:
    def __init__(self, http: Transport, sandbox: SandboxRef, files: Files) -> None:
        self._http = http
        self._files = files
        self._commands = Commands(http, sandbox)

    def upload(
        self, local: str | os.PathLike[str], folder: str, overwrite: bool, gitignore: bool, progress: Progress
    ) -> list[str]:
        http, files = self._http, self._files
        packed = offload(tempfile.TemporaryFile)
        try:
            names = offload(archive.pack, local, packed, gitignore=gitignore)
            # This also holds the folder to the paths that the server exposes, which a command is not.
            http.retry(lambda: files.mkdir(folder), upload.backoff(http.clock))
            with self._commands.scratch() as scratch:
                folders.check(folder, self._commands.run_script(scratch))
                # A repeat can only leave a second copy in the scratch folder.
                sent = http.retry(
                    lambda: files.upload(packed, scratch, name="archive", on_progress=progress.report),
                    upload.backoff(http.clock),
                )
                unpack = folders.unpack(sent.path, folder, overwrite)
                folders.check(folder, self._commands.run_script(scratch, unpack))
        finally:
            finish(lambda: offload(packed.close))
        return [posixpath.join(folder, name) for name in names]

    def download(self, folder: str, to: str | os.PathLike[str], overwrite: bool, progress: Progress) -> Path:
        target = offload(archive.destination, to)
        try:  # this holds the folder to the paths that the server exposes
            self._files.list(folder)
        except ApiError as error:
            if error.status not in (400, 404):  # it is no folder, which the script says better
                raise
        holder = offload(tempfile.TemporaryDirectory, prefix="beeuni-")
        try:
            with self._commands.scratch() as scratch:
                folders.check(folder, self._commands.run_script(scratch, folders.pack(folder)))
                packed = self._files.download(f"{scratch}/output", holder.name, on_progress=progress.report)
            offload(archive.unpack, packed, target, overwrite)
        finally:
            finish(lambda: offload(holder.cleanup))
        return target
