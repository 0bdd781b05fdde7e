"""The sessions' folders."""

import hashlib
import logging
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from .._git import GitError, git, submodules, workspace_git

log = logging.getLogger("beeuni.testing")

BRANCH_ONLY = ("--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
MOST_NAMED = 5


class PushError(GitError):
    """The commit is made, and the repository does not take it."""


class Workspaces:
    def __init__(
        self, repo: str | os.PathLike[str] | None, root: str | os.PathLike[str] | None, *, scripted: bool
    ) -> None:
        self._checkout = None if repo is None else Path(repo).expanduser().absolute()
        self.repo = self._checkout and _repository(self._checkout)
        self.kept: list[Path] = []
        self._given_root = None if root is None else Path(root).expanduser()
        self._is_scratch = scripted and root is None
        self._made: list[Path] = []
        self._reported: list[str] = []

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
            self._clone(folder, session_id, base_ref)
        self._made.append(folder)
        return folder

    def prepare_empty(self, session_id: str) -> Path:
        folder = self.folder(session_id)
        if not folder.exists():
            folder.mkdir()
            self._made.append(folder)
        return folder

    def clone_into(self, folder: Path, session_id: str, base_ref: str | None) -> None:
        """Make a folder the session's clone, unless it is one. Files that it holds win over the repository's."""
        if (folder / ".git").exists():
            return
        if self.repo is None:
            raise GitError("there is no repository: give the local server one with repo=", "")
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.root) as scratch:
            clone = Path(scratch, "clone")
            self._clone(clone, session_id, base_ref)
            _fill_in(folder, clone)

    def _clone(self, folder: Path, session_id: str, base_ref: str | None) -> None:
        branch = [f"--branch={base_ref}"] if base_ref else []
        git(self.root, "clone", "--quiet", "--no-hardlinks", *branch, "--", str(self.repo), str(folder))
        git(folder, "checkout", "--quiet", "-b", session_id)
        if not base_ref:
            # The session's base is called HEAD, and a clone of a checkout that is on no branch has no ref for it.
            with suppress(GitError):  # there is no commit yet
                git(folder, "update-ref", "refs/remotes/origin/HEAD", "HEAD")
            self._report_uncommitted()

    def commit_and_push(self, session_id: str, message: str) -> dict[str, object]:
        """Push to the session's own branch of the given repository, whatever the clone's settings say."""
        folder, pushed_ref = self.folder(session_id), f"refs/remotes/origin/{session_id}"
        workspace_git(folder, "add", "--all")
        if committed := bool(workspace_git(folder, "diff", "--cached", "--name-only")):
            workspace_git(folder, "commit", "--quiet", f"--message={message}")
        head = workspace_git(folder, "rev-parse", "HEAD").strip()
        # Another session may have pushed the very same commit, if it made the same change in the same second.
        if pushed := committed or bool(workspace_git(folder, "rev-list", "-1", "HEAD", "--not", "--remotes")):
            # A push would follow the clone's settings, which can name another target or a command.
            assert self.repo
            _push_lfs_objects(folder, self.repo)
            try:
                git(self.repo, "fetch", *BRANCH_ONLY, "--", str(folder), f"HEAD:refs/heads/{session_id}")
            except GitError as error:
                raise PushError(str(error).replace("git fetch", "git push", 1), error.output) from None
            workspace_git(folder, "update-ref", pushed_ref, head)
        return {"committed": committed, "pushed": pushed, "nothing_to_do": not pushed, "head_sha": head}

    def close(self) -> None:
        for folder in self._made:
            if self._holds_work(folder):
                self.kept.append(folder)
                log.warning("kept %s, which holds work that is not pushed", folder)
            else:
                shutil.rmtree(folder, ignore_errors=True)
        if self._given_root is None:
            with suppress(OSError):  # not empty
                self.root.rmdir()

    def _holds_work(self, folder: Path) -> bool:
        """Whether a folder has anything that exists nowhere else. Of a script's scratch files, only a clone's count."""
        if self._is_scratch and self.repo is None:
            return False
        if not (folder / ".git").exists():
            return _has_entries(folder)
        ignored = "--ignored=no" if self._is_scratch else "--ignored"
        unpushed = ("--exclude=refs/tags/*", "--all", "--reflog", "--not", "--remotes")
        try:
            return bool(
                workspace_git(folder, "status", "--porcelain", "--untracked-files=normal", ignored)
                or workspace_git(folder, "rev-list", "-1", *unpushed)
                or any(map(_has_entries, submodules(folder)))  # git does not look into one that is not set up
            )
        except GitError:
            return True

    def _report_uncommitted(self) -> None:
        assert self._checkout
        with suppress(GitError):  # a bare repository has no files
            rows = git(self._checkout, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal")
            names = [row[3:] for row in rows.split("\0")[:-1]]
            if names and names != self._reported:
                listed = ", ".join(map(repr, names[:MOST_NAMED])) + ", ..." * (len(names) > MOST_NAMED)
                log.warning("sessions start from the last commit of %s, without changes to %s", self._checkout, listed)
            self._reported = names


def _repository(path: Path) -> Path:
    try:
        return Path(git(path, "rev-parse", "--absolute-git-dir").strip())
    except GitError as error:
        raise ValueError(f"repo must be a git repository that git can open: {error}") from None


def _push_lfs_objects(folder: Path, repo: Path) -> None:
    """Commits hold only pointers to these. Git LFS pushes them from a hook, and no hook runs here."""
    shared = Path(git(repo, "rev-parse", "--path-format=absolute", "--git-common-dir").strip())
    store = shared / git(repo, "config", "--default=lfs", "lfs.storage").strip() / "objects"
    for source in (folder / ".git/lfs/objects").glob("*/*/*"):
        target = store.joinpath(*source.parts[-3:])
        if source.is_file() and not target.exists():
            with source.open("rb") as file:
                is_sound = hashlib.file_digest(file, "sha256").hexdigest() == source.name
            if is_sound:
                target.parent.mkdir(parents=True, exist_ok=True)
                Path(shutil.copyfile(source, target.with_suffix(f".{folder.name}"))).replace(target)


def _fill_in(folder: Path, source: Path) -> None:
    """Move what a folder lacks into it, and `.git` last, so that nobody finds a repository with files missing."""
    for entry in sorted(source.iterdir(), key=lambda entry: entry.name == ".git"):
        target = folder / entry.name
        if not os.path.lexists(target):
            entry.rename(target)
        elif entry.is_dir() and target.is_dir() and not (entry.is_symlink() or target.is_symlink()):
            _fill_in(target, entry)


def _has_entries(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())
