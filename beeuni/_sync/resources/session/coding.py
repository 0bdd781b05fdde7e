# Generated from beeuni/_async/resources/session/coding.py by `make generate`. Do not edit.
"""Checking the agent's work and handing it on. The rules load on first use, as most scripts need none of them."""

from __future__ import annotations

import os
import uuid
from collections.abc import Mapping, Sequence

import beeuni
from beeuni_client import api, models

from ...._concurrency.threads import opening
from ...._core import checks, failures
from ....errors import ApiError
from ....types import ExecResult, runtime_supports
from .base import SessionBase


class CodingCalls(SessionBase):
    """A call that the deployment or the harness lacks raises `ApiError` with code `feature_not_supported`."""

    def exec(
        self,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        cwd: str | os.PathLike[str] | None = None,
        env: Mapping[str, str] | None = None,
        timeout: checks.Seconds = 600,
        check: bool = False,
    ) -> ExecResult:
        """Run a command in the sandbox, once, and wait for its end. It works during a turn, and asks no permission.

        Its environment holds the project's secrets. On the local server it runs on your own machine.

        Args:
            command: A string for bash, or a program and its arguments, which no shell expands.
            cwd: Where it runs. Default is the workspace.
            env: Variables to add.
            timeout: How long it may run: 10 minutes by default, and 24 hours at most. That, Ctrl-C and a cancellation
                each end its whole process group.
            check: Raise if the exit code is not 0.

        Raises:
            ExecError: It timed out, its sandbox stopped, `cwd` is missing, or it failed under `check`.
        """
        from ...._core.coding import job
        from ..commands import Commands

        work = job.Job(command, cwd=cwd, env=env, timeout=timeout)
        checks.flag("check", check)
        with self._http.operation() as http:
            result = Commands(http, self._sandbox).run(work)
        return job.require_success(result) if check else result

    def diff(self, *, uncommitted: bool = False) -> beeuni.Diff:
        """Return the session's work against its base: commits, edits, and new files that git does not ignore.

        Args:
            uncommitted: Compare with the session's last commit instead.

        Raises:
            ApiError: With code `NO_REPOSITORY`, `NO_MERGE_BASE`, or `DIFF_TOO_LARGE` over 512 MiB.
            ExecError: git failed.
        """
        from ..diff import read_diff

        checks.flag("uncommitted", uncommitted)
        with self._http.operation(repeatable=True) as http:
            if uncommitted:
                return read_diff(http, self._sandbox, None)
            info = self._info or http.send(api.get_session(*self._ids))
            return read_diff(http, self._sandbox, info.base_ref or "HEAD")

    def create_change_request(
        self, title: str, *, description: str | None = None, base_ref: str | None = None
    ) -> models.ChangeRequest:
        """Propose to merge the session's branch. It holds what `commit()` has pushed, so call that first.

        Args:
            title: A line that names the change.
            description: More about it.
            base_ref: The branch to merge into. Default is the session's base.

        Raises:
            ApiError: With status 400 if nothing was pushed, or code `CR_HEAD_NOT_AHEAD` if the base has it all.
        """
        from ...._core.coding import change_requests

        steps = change_requests.create(
            self._ids,
            checks.text("title", title),
            checks.optional_text("description", None if description == "" else description),
            checks.optional_text("base_ref", base_ref),
        )
        with self._http.operation() as http:
            return http.run(change_requests.supported(self.project_id, steps))

    @opening
    def fork(self, *, name: str | None = None) -> beeuni.Session:
        """Create a session that starts with this one's saved conversation, and is billed at once. Use it in `with`.

        It has the same agent, model, secrets and connectors. Its files are those of the base, without this one's work.

        Raises:
            ApiError: With status 409 if no turn has been saved yet.
        """
        from ...._core.coding import fork

        name = checks.optional_text("name", name)
        with self._http.operation() as http:
            body = http.run(fork.request(self._ids, session_id := str(uuid.uuid4()), name))
            try:
                made = beeuni.Sessions(self._http, self.project_id)._create(http, session_id, body)
            except ApiError as error:
                if fork.is_unknown_field(error):
                    raise failures.unsupported(fork.UNSUPPORTED) from error
                raise
            http.run(fork.confirm(made.info))
        return made

    def todos(self) -> list[models.Todo]:
        """Read the agent's to-do list. The `pi` harness has none."""
        missing = failures.unsupported("this session's runtime has no to-do list")
        with self._http.operation() as http:
            if not runtime_supports((self._sandbox.ready(http)).capabilities, "session.todo"):
                raise missing
            try:
                return self._sandbox.call(
                    http, lambda runtime: api.list_todos(runtime.sandbox_id, runtime.runtime_session_id)
                )
            except ApiError as error:
                if failures.lacks_route(error):
                    raise missing from error
                raise
