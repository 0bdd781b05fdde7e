"""The sessions' folders."""

import logging
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

log = logging.getLogger("beeuni.testing")

# With none of the hooks that an agent could have written, and whether or not the user has told git who they are.
SETTINGS = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "commit.gpgSign=false")
PLAINLY = [word for each in (*SETTINGS, "user.name=Beeuni", "user.email=agent@localhost") for word in ("-c", each)]


class GitError(RuntimeError):
    pass


def git(folder: Path, *arguments: str) -> str:
    # A test run from a git hook inherits variables that would point git at the user's own repository.
    env = {
        name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    done = subprocess.run(
        ["git", "-C", folder, *arguments],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        command = next(word for word in arguments if word not in PLAINLY)
        raise GitError(f"git {command} failed: {done.stderr.strip()}")
    return done.stdout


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
