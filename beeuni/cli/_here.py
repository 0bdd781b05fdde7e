"""`--here`: the session starts from the checkout that the user is in, and its changes come back to it."""

from __future__ import annotations

import dataclasses
import os
import secrets
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, TypeAlias

import attrs
from cyclopts import Parameter

import beeuni

from ._changes import naming_flags, require_checkout
from ._options import state_folder
from ._serve import Local
from ._terminal import note, spelled_out

HereFlag: TypeAlias = Annotated[
    bool, Parameter(help="Start from the git checkout that you are in, as it is now, and apply the changes to it.")
]


def for_this_checkout(local: Local) -> Local:
    """Fail outside a checkout. A local server's sessions start as clones of it, unless it has another repository."""
    require_checkout()
    if not local.local or local.repo:
        return local
    # Given the checkout itself, the server would warn that its sessions lack what is not committed.
    return dataclasses.replace(local, repo=Path(_ask_git("--absolute-git-dir")))


def _ask_git(option: str) -> str:
    return os.fsdecode(subprocess.check_output(["git", "rev-parse", option]).removesuffix(b"\n"))


class Here:
    def __init__(self, session: beeuni.Session, *, is_new: bool, is_local: bool) -> None:
        self._session = session
        self._is_local = is_local
        self._may_overwrite = is_new
        """Whether the session has no work of its own."""
        self.checkpoint: str | None = None
        """Names the last upload."""
        self._applied_up_to: str | None = None
        """The checkpoint after which the session's changes are yet to come home."""

    def upload(self) -> None:
        """Bring the session up to date with the checkout, unless it has changes that are yet to come home."""
        if self._may_overwrite and self.checkpoint:
            self._merge()  # since the last turn, a process that the agent left running may have changed a file
        try:
            with naming_flags():
                self.checkpoint = self._session.upload_checkout(overwrite=self._may_overwrite)
        except beeuni.ApiError as error:
            if error.code != "WORKSPACE_CHANGED" or self.checkpoint is None:
                raise
            return note("[here] not uploaded, since the session's last changes are not applied yet", "yellow")
        self._may_overwrite = False
        self._applied_up_to = self.checkpoint
        note(f"[here] the session has this checkout, as {self.checkpoint}")

    def apply(self, *, goes_on: bool = False) -> list[str]:
        """Return the paths that changed. If the session `goes_on`, a later call brings only what is newer."""
        now = self._session.checkpoint() if goes_on else self._applied_up_to
        changed = self._merge()
        self._applied_up_to = now
        if not changed:
            note("[here] no changes")
        return changed

    def _merge(self) -> list[str]:
        diff = self._session.diff(since=self._applied_up_to)
        self._may_overwrite = False
        try:
            with naming_flags():
                # A local session ends with this command, so a refusal must not point to it.
                changed = (attrs.evolve(diff, session_id=None) if self._is_local else diff).apply()
        except beeuni.ApplyError as error:
            if self._is_local:
                error.add_note(f"the changes are saved: `{self._save(diff, '--reject')}` takes those that fit")
            raise
        self._may_overwrite = True
        for path in changed:
            note(f"[here] changed {spelled_out(path)}")
        if changed:
            # An agent's `git stash` or `git checkout` comes home as the removal of work that was never committed.
            with suppress(OSError):  # the session still has the checkpoint
                note(f"[here] to undo: `{self._save(diff, '--reverse')}`")
        return changed

    @contextmanager
    def saying_what_is_left(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self.checkpoint and not (self._may_overwrite or self._is_local):
                command = f"beeuni apply {self._session.session_id} --since {self._applied_up_to}"
                note(f"[here] the session's changes are not applied; `{command}` brings them", "yellow")

    def _save(self, diff: beeuni.Diff, option: str) -> str:
        """Keep the patch, and return the `git apply` command that takes it with this option."""
        path = state_folder("patches") / f"{self._session.session_id}-{secrets.token_hex(4)}.patch"
        path.write_bytes(diff.patch.encode())
        # In a subfolder, `git apply` skips the files outside it in silence.
        return shlex.join(["git", "-C", _ask_git("--show-toplevel"), "apply", option, str(path)])
