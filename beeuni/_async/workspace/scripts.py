"""Runs the SDK's own scripts in a sandbox, with bytes for them to read and bytes that they give back."""

from __future__ import annotations

import io
import os
import posixpath
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import IO

from beeuni_client import api, models

from ..._concurrency.tasks import finish, offload
from ..._core.transfer import paths, upload
from ..._core.workspace import job, scratch
from ...types import ExecResult
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from ..transfer.progress import AsyncProgress
from .commands import AsyncCommands, AsyncOutputHandler
from .file_calls import AsyncFileCalls


class AsyncScripts:
    """Each script starts in the workspace, and has a folder of its own in `$scratch` for as long as it runs.

    It reads its input from `$scratch/input`, and writes its output to `$scratch/output`. With small ones it takes one
    request. One that fails gives no output, and its exit code is the caller's to judge.
    """

    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef) -> None:
        self._http = http = http.with_patience(upload.RETRY_SECONDS)
        self._commands = AsyncCommands(http, sandbox)
        self._files = AsyncFileCalls(http, sandbox)
        self._parent: str | None = None
        """Where the last script had its folder."""

    async def run(
        self, script: str, input: IO[bytes] | None = None, progress: AsyncProgress | None = None
    ) -> tuple[ExecResult, bytes]:
        """Return how a script ended, and its output. `input` is a file that can seek, and `progress` follows it."""
        name = scratch.new_name()
        report = await self._run_on(input, script, name, progress or AsyncProgress(None))
        if report.output is not None:
            return report.result, report.output
        async with self._removing(report.parent, name) as folder:
            return report.result, await self._files.read_blob(f"{folder}/output")

    async def save(self, script: str, to: Path, progress: AsyncProgress, input: IO[bytes] | None = None) -> ExecResult:
        """Write a script's output to a new local file, and so keep a large one out of memory."""
        name = scratch.new_name()
        report = await self._run_on(input, script, name, AsyncProgress(None))
        if report.output is None:
            async with self._removing(report.parent, name) as folder:
                await self._files.download(f"{folder}/output", to, on_progress=progress.report)
        elif not report.result.exit_code:
            await offload(to.write_bytes, report.output)
            await progress.report(len(report.output), len(report.output))
        return report.result

    async def feed(self, command: job.Job, input: bytes, on_output: AsyncOutputHandler | None) -> ExecResult:
        """Run a user's command whose input is too large for its request."""
        name = scratch.new_name()
        async with self._uploaded(io.BytesIO(input), name, AsyncProgress(None)) as (parent, uploaded):
            command.read_input_from(f"{_path_of(parent, name)}/{uploaded}")
            return await self._commands.run(command, on_output)

    async def _run(
        self, script: str, name: str, *, parent: str = "", inline: bytes = b"", uploaded: str = ""
    ) -> scratch.Report:
        command = scratch.wrap(script, name, parent=parent, inline=inline, uploaded=uploaded)
        report = scratch.read_report(name, await self._commands.run(command))
        self._parent = report.parent
        return report

    async def _run_on(self, input: IO[bytes] | None, script: str, name: str, progress: AsyncProgress) -> scratch.Report:
        if input is None:
            return await self._run(script, name)
        size = await offload(input.seek, 0, os.SEEK_END)
        await offload(input.seek, 0)
        if size <= scratch.MOST_INLINE_INPUT:
            await progress.report(0, size)
            report = await self._run(script, name, inline=await offload(input.read))
            await progress.report(size, size)
            return report

        async with self._uploaded(input, name, progress) as (parent, uploaded):
            return await self._run(script, name, parent=parent, uploaded=uploaded)

    @asynccontextmanager
    async def _uploaded(self, input: IO[bytes], name: str, progress: AsyncProgress) -> AsyncIterator[tuple[str, str]]:
        """Put a file in a new scratch folder. Yields the folder's parent and the file's name, for a job to remove."""
        parent = self._parent or (await self._run("", scratch.new_name())).parent
        folder = _path_of(parent, name)
        try:
            # A repeat can only leave a second copy in the scratch folder.
            send = partial(self._files.upload, input, folder, name="input", on_progress=progress.report)
            sent = await self._http.retry(send, upload.backoff(self._http.clock))
            yield parent, posixpath.basename(sent.path)
        except BaseException:
            await self._remove(folder)
            raise

    @asynccontextmanager
    async def _removing(self, parent: str, name: str) -> AsyncIterator[str]:
        folder = _path_of(parent, name)
        try:
            yield folder
        finally:
            await self._remove(folder)

    async def _remove(self, folder: str) -> None:
        await finish(partial(self._commands.clean_up, partial(api.remove_file, body=models.FilePath(path=folder))))


def _path_of(parent: str, name: str) -> str:
    return paths.absolute("scratch", f"{parent}/{name}")
