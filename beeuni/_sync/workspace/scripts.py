# Generated from beeuni/_async/workspace/scripts.py by `make generate`. Do not edit.
"""Runs the SDK's own scripts in a sandbox, with bytes for them to read and bytes that they give back."""

from __future__ import annotations

import io
import os
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from beeuni_client import api, models

from ..._concurrency.threads import finish, offload
from ..._core.transfer import paths, upload
from ..._core.workspace import job, scratch
from ...types import ExecResult
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from ..transfer.progress import Progress
from .commands import Commands, OutputHandler
from .file_calls import FileCalls


class Scripts:
    """Each script starts in the workspace, and has a folder of its own in `$scratch` for as long as it runs.

    It reads its input from `$scratch/input`, and writes its output to `$scratch/output`. With small ones it takes one
    request. One that fails gives no output, and its exit code is the caller's to judge.
    """

    def __init__(self, http: Transport, sandbox: SandboxRef) -> None:
        self._http = http = http.with_patience(upload.RETRY_SECONDS)
        self._commands = Commands(http, sandbox)
        self._files = FileCalls(http, sandbox)
        self._parent: str | None = None
        """Where the last script had its folder."""

    def run(
        self, script: str, input: IO[bytes] | None = None, progress: Progress | None = None
    ) -> tuple[ExecResult, bytes]:
        """Return how a script ended, and its output. `input` is a file that can seek, and `progress` follows it."""
        name = scratch.new_name()
        report = self._run_on(input, script, name, progress or Progress(None))
        if report.output is not None:
            return report.result, report.output
        with self._removing(report.parent, name) as folder:
            return report.result, self._files.read_blob(f"{folder}/output")

    def save(self, script: str, to: Path, progress: Progress, input: IO[bytes] | None = None) -> ExecResult:
        """Write a script's output to a new local file, and so keep a large one out of memory."""
        name = scratch.new_name()
        report = self._run_on(input, script, name, Progress(None))
        if report.output is None:
            with self._removing(report.parent, name) as folder:
                self._files.download(f"{folder}/output", to, on_progress=progress.report)
        elif not report.result.exit_code:
            offload(to.write_bytes, report.output)
            progress.report(len(report.output), len(report.output))
        return report.result

    def feed(self, command: job.Job, input: bytes, on_output: OutputHandler | None) -> ExecResult:
        """Run a user's command whose input is too large for its request."""
        name = scratch.new_name()
        with self._uploaded(io.BytesIO(input), name, Progress(None)) as (parent, uploaded):
            command.read_input_from(f"{_path_of(parent, name)}/{uploaded}")
            return self._commands.run(command, on_output)

    def _run(
        self, script: str, name: str, *, parent: str = "", inline: bytes = b"", uploaded: str = ""
    ) -> scratch.Report:
        command = scratch.wrap(script, name, parent=parent, inline=inline, uploaded=uploaded)
        report = scratch.read_report(name, self._commands.run(command))
        self._parent = report.parent
        return report

    def _run_on(self, input: IO[bytes] | None, script: str, name: str, progress: Progress) -> scratch.Report:
        if input is None:
            return self._run(script, name)
        size = offload(input.seek, 0, os.SEEK_END)
        offload(input.seek, 0)
        if size <= scratch.MOST_INLINE_INPUT:
            progress.report(0, size)
            report = self._run(script, name, inline=offload(input.read))
            progress.report(size, size)
            return report

        with self._uploaded(input, name, progress) as (parent, uploaded):
            return self._run(script, name, parent=parent, uploaded=uploaded)

    @contextmanager
    def _uploaded(self, input: IO[bytes], name: str, progress: Progress) -> Iterator[tuple[str, str]]:
        """Put a file in a new scratch folder. Yields the folder's parent and the file's name, for a job to remove."""
        parent = self._parent or (self._run("", scratch.new_name())).parent
        folder = _path_of(parent, name)
        try:
            # A repeat can only leave a second copy in the scratch folder.
            send = partial(self._files.upload, input, folder, name="input", on_progress=progress.report)
            sent = self._http.retry(send, upload.backoff(self._http.clock))
            yield parent, posixpath.basename(sent.path)
        except BaseException:
            self._remove(folder)
            raise

    @contextmanager
    def _removing(self, parent: str, name: str) -> Iterator[str]:
        folder = _path_of(parent, name)
        try:
            yield folder
        finally:
            self._remove(folder)

    def _remove(self, folder: str) -> None:
        finish(partial(self._commands.clean_up, partial(api.remove_file, body=models.FilePath(path=folder))))


def _path_of(parent: str, name: str) -> str:
    return paths.absolute("scratch", f"{parent}/{name}")
