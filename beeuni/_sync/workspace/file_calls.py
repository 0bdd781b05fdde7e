# Generated from beeuni/_async/workspace/file_calls.py by `make generate`. Do not edit.
"""The calls that the file routes of a session's sandbox serve."""

from __future__ import annotations

import builtins
import os
import posixpath
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

import httpx

from beeuni_client import api, models
from beeuni_client.types import Call, File

from ..._concurrency.threads import Work, finish, offload
from ..._core import checks
from ..._core.http.calls import then
from ..._core.sessions import older
from ..._core.transfer import completeness, paths, upload
from ..._core.transfer.paths import RemotePath
from ..._disk.source import InMemory, Source
from ...errors import ApiError, BeeuniError, NotFoundError
from ...types import Runtime
from ...uploads import LocalFile
from ..group import SessionGroup
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..transfer.body import EMPTY_NAME, Body
from ..transfer.download import RemoteFile, find_size
from ..transfer.progress import Progress, ProgressHandler
from ..transfer.uploader import for_clean_up, opened
from .setup import wait_for_setup

T = TypeVar("T")

CHUNK_BYTES = 8 * 2**20
MOST_FOUND = 1000


class FileCalls(SessionGroup):
    """The part of `session.files` that needs no command in the sandbox. The SDK's scripts move their bytes with it."""

    def __init__(self, http: Transport, sandbox: SandboxRef) -> None:
        super().__init__(http, sandbox.ids)
        self._sandbox = sandbox

    def list(self, folder: RemotePath = ".") -> builtins.list[models.FileEntry]:
        """List a folder, the workspace by default: folders first, then by name."""
        return self._call(partial(api.list_files, path=paths.absolute("folder", folder)))

    def read(self, path: RemotePath) -> models.FileContent:
        """Read a file as UTF-8 text, or as base64 if it is binary. For the exact bytes use `read_blob`."""
        remote = paths.absolute("path", path)

        def build(runtime: Runtime) -> Call[models.FileContent]:
            return then(api.read_file(runtime.sandbox_id, path=remote), partial(completeness.whole_content, remote))

        wait_for_setup(self._http, self._sandbox)
        return self._sandbox.call(self._http.for_any_size(), build, long=True)

    def read_blob(self, path: RemotePath) -> bytes:
        """Return a file's bytes. `download` keeps a large one out of memory."""
        remote = paths.absolute("path", path)
        with self._http.operation() as http:
            return self._remote_file(http, remote).read()

    def status(self) -> builtins.list[models.FileChange]:
        """List the changes that are not committed. Work that the agent has committed is not among them."""
        return self._call(lambda sandbox: then(api.list_file_changes(sandbox), _with_plain_paths))

    def find_files(
        self, query: str, *, type: Literal["file", "directory"] | None = None, limit: int | None = None
    ) -> builtins.list[str]:
        """Return the relative paths that fuzzily match, but for those git ignores: 100 by default, 1,000 at most."""
        if type is not None:
            checks.choice("type", type, "file", "directory")
        most = None if limit is None else checks.count("limit", limit, MOST_FOUND)
        return self._call(partial(api.find_files, query=checks.text("query", query), type=type, limit=most))

    def find_text(self, pattern: str) -> builtins.list[models.TextMatch]:
        """Return the lines that match a regular expression: 500 at most, and 50 from one file."""
        matches = self._call(partial(api.find_text, pattern=checks.text("pattern", pattern)))
        for match in matches:
            match.path = match.path.removeprefix("./")
        return matches

    def upload(
        self,
        file: LocalFile,
        folder: RemotePath = ".",
        *,
        name: str | None = None,
        overwrite: bool = False,
        on_progress: ProgressHandler | None = None,
    ) -> models.WrittenFile:
        """Write a local file of any size into the sandbox. Use the result's `path`: a taken name gets a suffix.

        Args:
            file: A path, an open binary file or `(name, bytes)`.
            folder: Where it goes, the workspace by default. It is created if missing.
            name: Its name there. Default is its own.
            overwrite: Replace a file of that name, once all of the new one has arrived.
            on_progress: Is given the bytes sent and the total.

        Raises:
            ApiError: The upload failed; the code is `FILE_CHANGED` if the file did meanwhile. Over 8 MiB it goes in
                chunks that are retried for 60 s. The request that creates the file is never repeated.
            OSError: The local path is missing, unreadable or a folder.
        """
        parent, progress = paths.absolute("folder", folder), Progress(on_progress)
        with opened(file, is_attachment=False) as source, self._http.operation() as http:
            wanted = posixpath.join(parent, paths.file_name(source.name if name is None else name))
            if not checks.flag("overwrite", overwrite):
                return self._write(http, source, wanted, progress)
            return self._replace(http, source, wanted, progress)

    def download(
        self,
        path: RemotePath,
        to: str | os.PathLike[str] = ".",
        *,
        overwrite: bool = False,
        on_progress: ProgressHandler | None = None,
    ) -> Path:
        """Stream a file to disk, and return where it is. It appears there whole or not at all.

        Args:
            path: The file in the sandbox.
            to: A file's path, or a folder that exists or ends in `/`. Default is the working directory.
            overwrite: Replace a local file.
            on_progress: Is given the bytes received and the total.

        Raises:
            FileExistsError: The local file exists, and `overwrite` is not set.
            ApiError: The download failed for good. A broken one starts over, for 60 s from its first failure.
        """
        remote, progress = paths.below_root("path", path), Progress(on_progress)
        with self._http.operation() as http:
            return self._remote_file(http, remote).download(to, overwrite, progress)

    def create(self, path: RemotePath) -> models.WrittenFile:
        """Create an empty file and its folders. Raises `ApiError` with code `FILE_EXISTS` if the name is taken."""
        wanted = paths.below_root("path", path)
        with self._http.operation() as http:
            # An upload replaces nothing on any server. It takes another name instead.
            written = self._write(http, offload(InMemory, "empty", b""), wanted, Progress(None))
            if posixpath.basename(written.path) != posixpath.basename(wanted):
                finish(partial(self._discard, written.path))
                raise ApiError(f"{wanted!r} exists", status=409, code="FILE_EXISTS")
        return written

    def copy(self, source: RemotePath, destination: RemotePath, *, overwrite: bool = False) -> models.WrittenFile:
        """Copy a file, by way of this machine. As with `upload`, a taken name gets a suffix unless `overwrite`."""
        folder, name = posixpath.split(paths.below_root("destination", destination))
        paths.below_root("source", source)
        checks.flag("overwrite", overwrite)
        scratch = offload(tempfile.TemporaryDirectory, prefix="beeuni-")
        try:
            local = self.download(source, Path(scratch.name, "copy"))
            return self.upload(local, folder, name=name, overwrite=overwrite)
        finally:
            finish(lambda: offload(scratch.cleanup))

    def remove(self, path: RemotePath) -> None:
        """Remove a file, or a folder with all in it. The workspace itself is refused, with `ValueError`."""
        self._call(partial(api.remove_file, body=models.FilePath(path=paths.below_root("path", path))))

    def mkdir(self, path: RemotePath) -> None:
        """Create a folder and its parents, unless it exists."""
        self._call(partial(api.make_folder, body=models.FilePath(path=paths.absolute("path", path))))

    def rename(self, source: RemotePath, destination: RemotePath, *, overwrite: bool = False) -> None:
        """Move a file or folder. Raises `ApiError` with code `EEXIST` if the name is taken, unless `overwrite`."""
        old, new = paths.below_root("source", source), paths.below_root("destination", destination)
        with self._http.operation() as http:
            if not checks.flag("overwrite", overwrite):
                self._require_free(http, new)
            self._move(http, old, new, overwrite)

    def _call(self, build: Callable[[str], Call[T]]) -> T:
        wait_for_setup(self._http, self._sandbox)
        return self._sandbox.call(self._http, lambda runtime: build(runtime.sandbox_id))

    def _use(self, http: Transport, attempt: Callable[[str], Work[T]]) -> T:
        wait_for_setup(http, self._sandbox)
        return self._sandbox.use(http, lambda runtime: attempt(runtime.sandbox_id))

    def _remote_file(self, http: Transport, path: str) -> RemoteFile:
        return RemoteFile(
            http,
            path,
            send=lambda send: self._use(http, lambda sandbox: send(api.read_file_bytes(sandbox, path=path))),
            measure=lambda: self._use(http, lambda sandbox: find_size(http, path, api.read_file(sandbox, path=path))),
            check=partial(_require_file, path),
        )

    def _require_free(self, http: Transport, path: str) -> None:
        """Look before a move, since an older server ignores `overwrite` and replaces the file."""
        folder, name = posixpath.split(path)
        try:
            entries = self._use(http, lambda sandbox: http.send(api.list_files(sandbox, path=folder)))
        except NotFoundError:
            return
        if taken := next((entry for entry in entries if entry.name == name), None):
            raise ApiError(f"{path!r} exists", status=409, code="EISDIR" if taken.type == "directory" else "EEXIST")

    def _move(self, http: Transport, old: str, new: str, overwrite: bool) -> None:
        body = models.FileRename(from_=old, to=new, overwrite=overwrite)
        self._use(http, lambda sandbox: http.send(api.rename_file(sandbox, body=body)))

    def _write(self, http: Transport, source: Source, wanted: str, progress: Progress) -> models.WrittenFile:
        folder, name = posixpath.split(wanted)

        def create(sandbox: str, content: File) -> Call[builtins.list[models.WrittenFile]]:
            content.file_name = _part_name(name)
            return api.upload_file(sandbox, body=models.FileUpload(path=folder, filename=name, file=content))

        # A large file starts empty, which claims its name.
        body = Body(http, source, 0, source.size if source.size <= CHUNK_BYTES else 0, progress)
        progress.report(0, source.size)
        reply = self._use(http, lambda sandbox: body.send(partial(create, sandbox)))
        if len(reply) != 1:
            raise ApiError(f"unexpected reply to upload_file: it lists {len(reply)} files", code="INVALID_RESPONSE")
        written = reply[0]
        try:
            if not paths.is_named_after(written.path, name):
                raise older.too_old(f"the name {name!r}", "it gave the upload another")
            _require_size(written, body.end)
            for start in range(body.end, source.size, CHUNK_BYTES):
                chunk = Body(http, source, start, min(start + CHUNK_BYTES, source.size), progress)
                written.size = (self._append(http, written.path, chunk)).size
                _require_size(written, chunk.end)
        except BaseException:
            finish(partial(self._discard, written.path))
            raise
        return written

    def _append(self, http: Transport, path: str, chunk: Body) -> models.WrittenFile:
        folder, name = posixpath.split(path)

        def append(sandbox: str, content: File) -> Call[models.WrittenFile]:
            content.file_name = _part_name(name)
            # The file is empty already, and a late repeat of a `first` chunk would empty it again.
            form = models.FileAppend(path=folder, filename=name, first="false", offset=chunk.start, file=content)
            return api.append_file(sandbox, body=form)

        return http.retry(
            lambda: self._use(http, lambda sandbox: chunk.send(partial(append, sandbox))), upload.backoff(http.clock)
        )

    def _replace(self, http: Transport, source: Source, wanted: str, progress: Progress) -> models.WrittenFile:
        temporary = posixpath.join(posixpath.dirname(wanted), f".beeuni-{secrets.token_hex(8)}.part")
        try:
            written = self._write(http, source, temporary, progress)
            self._move(http, written.path, wanted, overwrite=True)
        except BaseException:
            finish(partial(self._discard, temporary))
            raise
        written.path = wanted
        return written

    def _discard(self, path: str) -> None:
        """Remove a partial file. If that fails too, the first failure is the one to report."""
        if runtime := self._sandbox.runtime:
            with suppress(BeeuniError):
                for_clean_up(self._http).send(api.remove_file(runtime.sandbox_id, body=models.FilePath(path=path)))


def _part_name(name: str) -> str:
    """A part's name outranks the form's field, which some servers do not read. But a header cannot carry every name."""
    return name if re.fullmatch(r"[\w.-]+", name, re.ASCII) else EMPTY_NAME


def _with_plain_paths(changes: list[models.FileChange]) -> list[models.FileChange]:
    for change in changes:
        change.path = paths.unquoted(change.path)
    return changes


def _require_size(written: models.WrittenFile, sent: int) -> None:
    if written.size != sent:
        message = f"the server wrote {written.size} bytes to {written.path!r}, and {sent} were sent"
        raise ApiError(message, code="UPLOAD_SIZE_MISMATCH")


def _require_file(path: str, response: httpx.Response) -> None:
    """A proxy may answer 200 with a page of its own. A file's type follows its extension."""
    is_page = response.headers.get("content-type", "").startswith("text/html")
    if is_page and "htm" not in posixpath.splitext(path)[1].lower():
        raise ApiError(f"the server sent a web page in place of {path!r}", code="INVALID_RESPONSE")
