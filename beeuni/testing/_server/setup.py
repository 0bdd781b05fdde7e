"""The newer service's set-up of a workspace, which starts empty and gets its clone in the background."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from .._git import GitError
from .._wire import Json, Refusal, timestamp
from ..script import wait_for
from .folder import Folder

if TYPE_CHECKING:
    from .platform import Platform


class Setup:
    def __init__(self, platform: Platform, session_id: str, base_ref: str | None) -> None:
        self._platform = platform
        self._session_id = session_id
        self._base_ref = base_ref
        self.report: Json | None = None
        """Health's `workspace_setup`, which is None if the agent declares no workspace."""

    def begin(self) -> None:
        if (path := self._platform.values.repo_path) is not None:
            step = {"kind": "clone", "label": path, "state": "running", "exit_code": None}
            self.report = {"state": "running", "started_at": timestamp(), "ended_at": None, "log": "", "steps": [step]}
            self._platform.spawn(self._clone(self.report, step))

    async def _clone(self, report: Json, step: Json) -> None:
        rules, workspaces = self._platform.rules, self._platform.workspaces
        await wait_for(rules.setup_wait)
        try:
            if rules.setup_errors:
                raise GitError(rules.setup_errors.pop(0), "")
            folder = Folder(workspaces.folder(self._session_id)).locate(step["label"])
            await asyncio.to_thread(workspaces.clone_into, folder, self._session_id, self._base_ref)
        except (GitError, Refusal) as error:
            step.update(state="failed", exit_code=128, error=str(error))
        else:
            step.update(state="done", exit_code=0)
        report.update(state=step["state"], ended_at=timestamp(), log=step.get("error", ""))
