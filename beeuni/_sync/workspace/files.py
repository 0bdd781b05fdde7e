# Generated from beeuni/_async/workspace/files.py by `make generate`. Do not edit.
"""The files in a session's sandbox. The code for whole folders loads on first use."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable
from pathlib import Path

from ..._core import checks
from ..._core.transfer import paths
from ..._core.transfer.paths import RemotePath
from ..transfer.progress import Progress, ProgressHandler
from .file_calls import FileCalls


class Files(FileCalls):
    """The files in a session's sandbox, which each call wakes if it must, and waits for its workspace's set-up.

    A relative path is under `/workspace`, and an absolute one is left alone. A path that is missing raises
    `NotFoundError`, and one that the server does not expose raises `ApiError` with status 403.

    An upload of over 8 MiB goes in chunks, which are retried. If it fails the partial file is removed, and a file that
    it would overwrite stays. The request that creates a file is never repeated, as that would make a second one. A
    download is written under a temporary name beside its destination, and starts over if it is cut short. If a reply
    does not state its length, the file is read a second time to learn it.
    """

    def upload_dir(
        self,
        local: str | os.PathLike[str],
        folder: RemotePath = ".",
        *,
        overwrite: bool = False,
        gitignore: bool = True,
        exclude: str | Iterable[str] = (),
        on_progress: ProgressHandler | None = None,
    ) -> builtins.list[str]:
        """Copy what is in a local folder into the sandbox, but for `.git`. Returns the files' paths there.

        Args:
            local: The folder on this machine.
            folder: Where its entries go, the workspace by default. It is created if missing.
            overwrite: Replace files of the same name. Other files stay either way.
            gitignore: Leave out what git would ignore.
            exclude: Leave out what matches these patterns too, as if a `.gitignore` in the folder listed them. They
                also hold for files that git tracks.
            on_progress: Is given the bytes sent and the total, of the archive that carries them.

        Raises:
            ApiError: With code `FILE_EXISTS` if a name is taken. Nothing is written then.
            ValueError: A link leads out of the folder, every file is left out, or git refuses the repository.
            OSError: The local folder is missing or unreadable.
        """
        from .folders import Folders

        remote, progress = paths.absolute("folder", folder), Progress(on_progress)
        checks.flag("overwrite", overwrite)
        checks.flag("gitignore", gitignore)
        with self._http.operation() as http:
            folders = Folders(http, self._sandbox, exclude)
            return folders.upload(local, remote, overwrite, gitignore, progress)

    def download_dir(
        self,
        folder: RemotePath,
        to: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        exclude: str | Iterable[str] = (),
        on_progress: ProgressHandler | None = None,
    ) -> Path:
        """Copy what is in a folder of the sandbox to this machine, but for `.git`. Returns `to` as an absolute path.

        It skips a pipe, a socket, a device, a link that leads out, and a file that shrinks while it is read. A warning
        in the log names each, and any other file that changed meanwhile.

        Args:
            folder: The folder in the sandbox.
            to: Where its entries go. It is created if missing.
            overwrite: Replace files of the same name. Other files stay either way.
            exclude: Leave out what matches these patterns, written as in a `.gitignore` in the folder.
            on_progress: Is given the bytes received and the total, of the archive that carries them.

        Raises:
            FileExistsError: A name is taken. Nothing is written then.
            ExecError: The sandbox cannot read a file, or has no room for the archive.
        """
        from .folders import Folders

        remote, progress = paths.absolute("folder", folder), Progress(on_progress)
        checks.flag("overwrite", overwrite)
        with self._http.operation(repeatable=True) as http:
            folders = Folders(http, self._sandbox, exclude)
            return folders.download(remote, to, overwrite, progress)
