"""`--here`: the session starts from the checkout that the user is in, and its changes come back to it."""

from __future__ import annotations

import dataclasses
import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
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
    folder = subprocess.check_output(["git", "rev-parse", "--absolute-git-dir"]).removesuffix(b"\n")
    return dataclasses.replace(local, repo=Path(os.fsdecode(folder)))


class Here:
    def __init__(self, session: beeuni.Session, *, is_new: bool, is_local: bool) -> None:
        self._session = session
        self._is_local = is_local
        self._may_overwrite = is_new
        """Whether the session has no work of its own."""
        self.checkpoint: str | None = None

    def upload(self) -> None:
        """Bring the session up to date with the checkout, unless it has changes that are yet to come home."""
        try:
            with naming_flags():
                self.checkpoint = self._session.upload_checkout(overwrite=self._may_overwrite)
        except beeuni.ApiError as error:
            if error.code != "WORKSPACE_CHANGED" or self.checkpoint is None:
                raise
            return note("[here] not uploaded, since the session's last changes are not applied yet", "yellow")
        self._may_overwrite = False
        note(f"[here] the session has this checkout, as {self.checkpoint}")

    def apply(self) -> list[str]:
        """Return the paths that changed."""
        diff = self._session.diff(since=self.checkpoint)
        try:
            with naming_flags():
                # A local session ends with this command, so a refusal must not point to it.
                changed = (attrs.evolve(diff, session_id=None) if self._is_local else diff).apply()
        except beeuni.ApplyError as error:
            if self._is_local:
                patch = shlex.quote(self._save(diff))
                error.add_note(f"the changes are saved: `git apply --reject {patch}` takes those that fit")
            raise
        self._may_overwrite = True
        for path in changed:
            note(f"[here] changed {spelled_out(path)}")
        if not changed:
            note("[here] no changes")
        return changed

    @contextmanager
    def saying_what_is_left(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self.checkpoint and not (self._may_overwrite or self._is_local):
                command = f"beeuni apply {self._session.session_id} --since {self.checkpoint}"
                note(f"[here] the session's changes are not applied; `{command}` brings them", "yellow")

    def _save(self, diff: beeuni.Diff) -> str:
        path = state_folder("patches") / f"{self._session.session_id}.patch"
        path.write_bytes(diff.patch.encode())
        return str(path)
