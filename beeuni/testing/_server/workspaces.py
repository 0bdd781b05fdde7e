"""The sessions' folders."""

import logging
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from .._git import PLAINLY, GitError, git

log = logging.getLogger("beeuni.testing")


class Workspaces:
    def __init__(self, repo: str | os.PathLike[str] | None, root: str | os.PathLike[str] | None) -> None:
        self.repo = None if repo is None else _repository(Path(repo).expanduser())
        self.kept: list[Path] = []
        self._given_root = None if root is None else Path(root).expanduser()
        self._made: list[Path] = []

    def open(self) -> None:
        self.root = (self._given_root or Path(tempfile.mkdtemp(prefix="beeuni-"))).resolve()
        self.root.mkdir(parents=True, exist_ok=True)

    def folder(self, session_id: str) -> Path:
        return self.root / session_id

    def prepare(self, session_id: str, base_ref: str | None) -> Path:
        """Make the session's folder. One that an earlier server kept is used as it is, and stays."""
        folder = self.folder(session_id)
        if folder.exists():
            return folder
        if self.repo is None:
            folder.mkdir()
        else:
            branch = [f"--branch={base_ref}"] if base_ref else []
            git(self.root, "clone", "--quiet", "--no-hardlinks", *branch, "--", str(self.repo), session_id)
            git(folder, "checkout", "--quiet", "-b", session_id)
        self._made.append(folder)
        return folder

    def commit_and_push(self, session_id: str, message: str) -> dict[str, object]:
        """Push to the session's own branch of the given repository, whatever the clone's settings say."""
        folder, pushed_ref = self.folder(session_id), f"refs/remotes/origin/{session_id}"
        if committed := bool(git(folder, *PLAINLY, "status", "--porcelain")):
            git(folder, *PLAINLY, "add", "--all")
            git(folder, *PLAINLY, "commit", "--quiet", f"--message={message}")
        head = git(folder, "rev-parse", "HEAD").strip()
        if pushed := bool(git(folder, "rev-list", "-1", "HEAD", "--not", "--remotes")):
            git(folder, *PLAINLY, "push", "--quiet", "--", str(self.repo), f"HEAD:refs/heads/{session_id}")
            git(folder, *PLAINLY, "update-ref", pushed_ref, head)
        return {"committed": committed, "pushed": pushed, "nothing_to_do": not pushed, "head_sha": head}

    def close(self) -> None:
        for folder in self._made:
            if self.repo and _has_unpushed_work(folder):
                self.kept.append(folder)
                log.warning("kept %s, which holds work that is not pushed", folder)
            else:
                shutil.rmtree(folder, ignore_errors=True)
        if self._given_root is None:
            with suppress(OSError):  # not empty
                self.root.rmdir()


def _repository(path: Path) -> Path:
    try:
        return Path(git(path, "rev-parse", "--absolute-git-dir").strip())
    except GitError:
        raise ValueError(f"repo must be a git repository, and {str(path)!r} is none") from None


def _has_unpushed_work(folder: Path) -> bool:
    try:
        changes = git(folder, "status", "--porcelain", "--untracked-files=all")
        return bool(changes or git(folder, "rev-list", "-1", "--exclude=refs/tags/*", "--all", "--not", "--remotes"))
    except GitError:
        return True
