"""The agent's work: commands, files, diffs, commits and previews. The rules load on first use."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import beeuni
from beeuni_client import api, models

from ...._core import checks
from ...._core.http import failures
from ...._core.sessions import previews
from ....errors import ApiError, BeeuniError, SessionNotReadyError
from ....types import ExecResult, HealthReport, Runtime
from .base import AsyncSessionBase


class AsyncWorkspaceCalls(AsyncSessionBase):
    """A call that the deployment or the harness lacks raises `ApiError` with code `feature_not_supported`."""

    @property
    def files(self) -> beeuni.AsyncFiles:
        """The files in the sandbox: list, read, search, upload and download them."""
        return beeuni.AsyncFiles(self._http, self._sandbox)

    @property
    def attachments(self) -> beeuni.AsyncSessionAttachments:
        """The files that are stored with the session, outside its sandbox."""
        return beeuni.AsyncSessionAttachments(self._http, self._ids)

    async def exec(
        self,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        cwd: str | os.PathLike[str] | None = None,
        env: Mapping[str, str] | None = None,
        input: str | bytes | None = None,
        timeout: checks.Seconds = 600,
        check: bool = False,
        on_output: beeuni.AsyncOutputHandler | None = None,
    ) -> ExecResult:
        """Run a command in the sandbox, once, and wait for its end. It works during a turn, and asks no permission.

        Its environment holds the project's secrets. On the local server it runs on your own machine.

        A quick command takes one request, and a long one another every 10 s. `input` of over 90,000 bytes is uploaded
        first. `on_output` costs up to a request a second, which carries 1.5 MB of each stream. Output that is over 16
        MB behind is skipped, and counted in the next chunk's `skipped`.

        To end it, its process groups get SIGTERM, and SIGKILL a second later. What a finished command left in the
        background runs on, but its output is dropped. Commands are recorded in the sandbox under
        `~/.local/state/beeuni`, or else `/var/tmp` or `/dev/shm`, and are cleared after an hour. Outside a turn, the
        server stops the sandbox after 15 minutes, even under a command.

        Args:
            command: A string for bash, or a program and its arguments, which no shell expands.
            cwd: Where it runs. Default is the workspace.
            env: Variables to add.
            input: What it reads on stdin, which is otherwise empty. Text is sent as UTF-8.
            timeout: How long it may run: 10 minutes by default, and 24 hours at most. That, Ctrl-C, a cancellation and
                the client's `close()` each end its whole process group.
            check: Raise if the exit code is not 0.
            on_output: Is given an `OutputChunk` for each stream that has new output, about once a second. The result
                has the output too. If it raises, the command is ended.

        Raises:
            ExecError: It timed out, its sandbox stopped, `cwd` is missing, or it failed under `check`.
        """
        from ...._core.workspace import job
        from ...workspace.commands import AsyncCommands
        from ...workspace.scripts import AsyncScripts

        stdin = job.input_bytes(input)
        work = job.Job(command, cwd=cwd, env=env, timeout=timeout, input=stdin, live=on_output is not None)
        checks.flag("check", check)
        checks.optional_function("on_output", on_output)
        async with self._http.operation() as http:
            if len(stdin) <= job.MOST_INLINE_INPUT:
                result = await AsyncCommands(http, self._sandbox).run(work, on_output)
            else:
                result = await AsyncScripts(http, self._sandbox).feed(work, stdin, on_output)
        return job.require_success(result) if check else result

    async def checkpoint(self) -> str:
        """Return a name for the workspace as it is now, for `diff(since=...)`. It survives a stop, and moves no branch.

        Raises:
            ApiError: With code `NO_REPOSITORY`.
            ExecError: git failed.
        """
        from ...workspace.diff import save_checkpoint

        async with self._http.operation(repeatable=True) as http:
            return await save_checkpoint(http, self._sandbox)

    async def upload_checkout(self, path: str | os.PathLike[str] = ".", *, overwrite: bool = False) -> str:
        """Make the workspace equal to a local git checkout, and return a checkpoint of it.

        It gets the commits that are not pushed, staged and unstaged changes, new files and submodules, but nothing
        that git ignores. Only what the sandbox lacks is sent. Nothing is pushed, and the checkout stays as it is.
        The same checkout a second time changes nothing, and gives the first checkpoint.

        A nested repository that is no submodule, or a folder that cannot be read, is left out with a warning. Edits to
        files marked skip-worktree or assume-unchanged are not sent. A sandbox without git-lfs gets pointers, with a
        warning. One with no repository gets the history from the last pushed commit on.

        Args:
            path: The checkout, or a folder in it.
            overwrite: Give up the session's own changes and commits, if the checkout lacks them.

        Raises:
            ApiError: With code `WORKSPACE_CHANGED` if the session has such work. Nothing is changed then.
            ValueError: `path` is in no git checkout, git cannot read a file, or untracked files are over 512 MiB.
            ExecError: git failed in the sandbox.
        """
        from ...workspace.checkout import AsyncCheckoutUpload

        checks.flag("overwrite", overwrite)
        async with self._http.operation(repeatable=True) as http:
            return await AsyncCheckoutUpload(http, self._sandbox, overwrite=overwrite).run(path)

    async def diff(
        self,
        *,
        uncommitted: bool = False,
        since: str | None = None,
        paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    ) -> beeuni.Diff:
        """Return the session's work against its base: commits, edits, and new files that git does not ignore.

        Attachments are no part of it. What it cannot carry, such as a submodule, is in `left_out` and is logged.

        Text that is not UTF-8 gets a binary patch. The repository's index stays as it was.

        Args:
            uncommitted: Compare with the session's last commit instead.
            since: Compare with this checkpoint instead.
            paths: Only these files and folders, or what matches these patterns, such as `*.py`.

        Raises:
            ApiError: With code `NO_REPOSITORY`, `NO_MERGE_BASE`, `NO_CHECKPOINT`, or `DIFF_TOO_LARGE` over 512 MiB.
            ExecError: git failed.
        """
        from ...._core.transfer.upload import RETRY_SECONDS
        from ...._core.workspace import diff, snapshot
        from ...workspace.diff import read_diff

        if checks.flag("uncommitted", uncommitted) and since is not None:
            raise ValueError("uncommitted and since each say what to compare with, so pass one of them")
        tree = None if since is None else snapshot.checkpoint_tree("since", since)
        only = [] if paths is None else diff.checked_paths(paths)
        async with self._http.operation(repeatable=True) as http:
            base_ref = None
            if not (uncommitted or since):
                info = self._info or await http.with_patience(RETRY_SECONDS).send(api.get_session(*self._ids))
                base_ref = info.base_ref or "HEAD"
            return await read_diff(http, self._sandbox, base_ref=base_ref, since=tree, paths=only)

    async def create_change_request(
        self, title: str, *, description: str | None = None, base_ref: str | None = None, exist_ok: bool = False
    ) -> models.ChangeRequest:
        """Propose to merge the session's branch. It holds what `commit()` has pushed, so call that first.

        Args:
            title: A line that names the change.
            description: More about it.
            base_ref: The branch to merge into. Default is the session's base.
            exist_ok: If the session has an open one, into `base_ref` if that is given, return the newest as it is. It
                follows the branch, so it has the new commits too. This makes the call safe to repeat.

        Raises:
            ApiError: With status 400 if nothing was pushed, or code `CR_HEAD_NOT_AHEAD` if the base has it all.
        """
        from .. import change_requests

        title = checks.text("title", title)
        description = checks.optional_text("description", None if description == "" else description)
        base_ref = checks.optional_text("base_ref", base_ref)
        operation = self._http.operation(repeatable=checks.flag("exist_ok", exist_ok))
        async with operation as http, change_requests.if_supported(http, self.project_id):
            return await change_requests.create(http, self._ids, title, description, base_ref, exist_ok=exist_ok)

    async def health(self) -> HealthReport:
        """Ask the runtime how it is. Never raises and never starts it: a handle that is not ready gives status 0."""
        if (runtime := self._sandbox.runtime) is None:
            return HealthReport(0, False, None, "")
        call = api.get_health(runtime.sandbox_id)
        try:
            response = await self._http.exchange(call)
        except BeeuniError as error:
            if not isinstance(error, ApiError) or error.response is None:
                return HealthReport(0, False, None, "")
            return HealthReport(
                error.response.status_code, False, None, error.response.content.decode(errors="replace")
            )
        health = None
        with suppress(ApiError):
            health = failures.parse(call, response)
        return HealthReport(response.status_code, True, health, response.content.decode(errors="replace"))

    async def previews(self) -> list[models.Preview]:
        """List the ports that may serve a preview, without starting the sandbox."""
        return (await self._http.send(api.list_previews(*self._ids))).candidates

    def preview_url(self, port: int, path: str = "/") -> str:
        """Return the address of a page on one of the sandbox's ports. It holds no API key, and makes no request.

        It uses the deployment's own domain for previews once `ensure_ready()` has learnt it.

        Raises:
            SessionNotReadyError: This handle has not reached the sandbox yet.
        """
        port, path = checks.count("port", port, 65_535), checks.text("path", "/" if path == "" else path)
        template = self._http.preview_domain.template
        return previews.preview_url(self._http.base_url, template, self._reached().sandbox_id, port, path)

    def proxy_url(self, url: str | None) -> str | None:
        """Turn a `localhost` URL that the agent gave into its `preview_url`. Any other comes back as it is.

        Raises:
            SessionNotReadyError: This handle has not reached the sandbox yet.
        """
        if not isinstance(url, str | None):
            raise checks.wrong_type("url", "a string", url)
        self._reached()
        if url and (place := previews.locate(url)):
            with suppress(ValueError):  # the agent wrote a path that no preview may have
                return self.preview_url(*place)
        return url

    def _reached(self) -> Runtime:
        if (runtime := self._sandbox.runtime) is None:
            raise SessionNotReadyError(f"session {self.session_id} is not ready on this handle; call ensure_ready()")
        return runtime

    async def commit(self, message: str | None = None) -> models.CommitResult:
        """Commit everything in the workspace, untracked files too but no attachment, and push the session's branch.

        It wakes a stopped sandbox.

        A conflict in text counts as resolved once its markers are gone, and any other must be staged. Work in a
        submodule cannot be pushed, and gets a warning. So does a deployment that runs no commands, where it commits
        unchecked.

        Raises:
            ApiError: With code `UNRESOLVED_MERGE`, `NESTED_REPOSITORY` or `ATTACHMENT_COMMITTED` before anything is
                committed, or `MERGE_CONFLICT` or `PUSH_REJECTED` if the remote does not take the commit.
        """
        from ...workspace.commit import commit_and_push

        body = models.CommitRequest(message=checks.optional_text("message", message))
        async with self._http.visit:  # which keeps the sandbox awake between the check and the push
            return await commit_and_push(self._http, self._sandbox, body, self._slow_timeout)
