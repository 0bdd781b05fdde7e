"""Applies a session's patch to the user's git checkout. The patch is an agent's work, so nothing in it is trusted."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import beeuni

from ._exits import CommandError, Exit

# The user's settings must not make git rewrite the patch's whitespace, or match it loosely.
APPLY = ("apply", "--whitespace=nowarn", "--no-ignore-whitespace")
SUBMODULE = re.compile(r"^(new file mode|deleted file mode|index \S+) 160000$", re.MULTILINE)
MOST_NAMED = 10


class Checkout:
    """The checkout that holds the working directory."""

    def __init__(self) -> None:
        self._root = Path()
        try:
            # From a folder below the root, `git apply` silently skips the files that are elsewhere.
            self._root = self._path_of("--show-toplevel")
            self._git_folder = self._path_of("--git-common-dir")
        except CommandError as error:
            raise CommandError(f"run this in a git checkout of the project: {error}") from None

    def check(self, diff: beeuni.Diff) -> list[Path]:
        """Return the paths that the patch would change, or raise if it may not be applied."""
        if modules := [file.path for file in diff.files if SUBMODULE.search(file.patch)]:
            raise _refusal(f"a patch cannot carry a submodule or a nested repository: {_listed(modules)}")
        patch = diff.patch.encode()
        # Read backwards, a patch also names the source of a rename.
        counts = (self._records(*APPLY, *way, "--numstat", "-z", stdin=patch) for way in ([], ["--reverse"]))
        names = {line.split("\t", 2)[2] for lines in counts for line in lines}
        status = self._records("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        if changed := sorted({line[3:] for line in status}.intersection(names)):
            raise _refusal(f"you have local changes in {_listed(changed)}; commit or stash them first")
        try:
            # This also refuses a path outside the checkout, in `.git`, or beyond a symbolic link.
            self._git(*APPLY, "--check", stdin=patch)
        except CommandError as error:
            raise _refusal(f"the changes do not fit this checkout: {error}") from None
        paths = sorted(self._root / name for name in names)
        if any(path.is_relative_to(self._git_folder) for path in paths):
            raise _refusal("the changes reach into git's own folder")
        if unlisted := sorted(names - {file.path for file in diff.files}):
            raise _refusal(f"the patch touches files that the session does not list: {_listed(unlisted)}")
        # `git status` says nothing of the others. A file system may ignore case.
        watched = {line[2:].casefold() for line in self._records("ls-files", "-v", "-z") if line[0] == "H"}
        if hidden := sorted(name for name in names if name.casefold() not in watched and _exists(self._root / name)):
            why = "git ignores them, or they are marked skip-worktree or assume-unchanged"
            raise _refusal(f"you may have local changes in {_listed(hidden)}: {why}")
        return paths

    def apply(self, diff: beeuni.Diff) -> None:
        """git stops halfway if a write fails or it is interrupted, so the files are saved first."""
        paths = self.check(diff)
        folders = {folder for path in paths for folder in path.parents} - {self._root, *self._root.parents}
        new_folders = {folder for folder in folders if folder.is_symlink() or not folder.is_dir()}
        files = list(filter(_exists, paths))
        backup = Path(tempfile.mkdtemp(prefix="beeuni-backup-"))
        try:
            for path in files:
                _copy(path, backup / path.relative_to(self._root))
        except BaseException:
            shutil.rmtree(backup)
            raise
        try:
            self._git(*APPLY, stdin=diff.patch.encode())
        except BaseException as error:
            try:
                self._restore(paths, new_folders, files, backup)
            except BaseException as failure:
                failure.add_note(f"the changes are applied in part, and your files are saved in {backup}")
                raise
            shutil.rmtree(backup)
            error.add_note("nothing was changed")
            raise
        shutil.rmtree(backup)

    def _restore(self, paths: list[Path], new_folders: set[Path], files: list[Path], backup: Path) -> None:
        stuck = set()
        for path in paths:
            try:
                if _exists(path):
                    path.unlink()
            except PermissionError:  # then git could not replace it either
                stuck.add(path)
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        for path in files:
            if path not in stuck:
                _copy(backup / path.relative_to(self._root), path)

    def _path_of(self, option: str) -> Path:
        return Path(self._git("rev-parse", "--path-format=absolute", option).removesuffix("\n"))

    def _records(self, *arguments: str, stdin: bytes = b"") -> list[str]:
        return self._git(*arguments, stdin=stdin).split("\0")[:-1]

    def _git(self, *arguments: str, stdin: bytes = b"") -> str:
        # Without that option, `git status` writes to the index.
        command = ["git", "--no-optional-locks", *arguments]
        english = os.environ | {"LANGUAGE": "en"}
        done = subprocess.run(command, cwd=self._root, input=stdin, env=english, capture_output=True)
        complaints = os.fsdecode(done.stderr).splitlines()
        # git only warns of a file that it could not remove.
        if done.returncode or (arguments == APPLY and any("unlink" in line for line in complaints)):
            causes = [line.removeprefix("error: ").removeprefix("fatal: ") for line in complaints[:MOST_NAMED]]
            raise CommandError("; ".join(causes) or f"git ended with status {done.returncode}", Exit.FAILED)
        return os.fsdecode(done.stdout)


def _exists(path: Path) -> bool:
    """Whether it is a file or a link, and is not reached through a link."""
    return (os.path.islink(path) or os.path.isfile(path)) and path.parent.resolve() == path.parent


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target, follow_symlinks=False)


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(map(repr, names[:MOST_NAMED])) + more


def _refusal(cause: str) -> CommandError:
    return CommandError(f"{cause}; nothing was changed", Exit.FAILED)
