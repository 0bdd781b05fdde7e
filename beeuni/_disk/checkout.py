"""Records a local checkout as commits, and packs what a sandbox lacks of them."""

from __future__ import annotations

import logging
import os
import shutil
import stat
import tarfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from .._core.workspace import diff, patches
from .._core.workspace.checkout import Commits, Stock
from .._core.workspace.snapshot import listed
from .git import Checkout, GitError, as_lines, as_records

log = logging.getLogger("beeuni")

# With one author and one date, the same checkout always gives the same commits.
AUTHORSHIP = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in {"NAME": "Beeuni", "EMAIL": "beeuni@localhost", "DATE": "2000-01-01T00:00:00Z"}.items()
}
# How far back from HEAD the commits are that a sandbox is asked about: close together at first, then ever further.
DISTANCES = (*range(8), *(2**power for power in range(3, 13)))
# The question must fit in one request.
MOST_ASKED = 1000
NO_FETCH = {"GIT_NO_LAZY_FETCH": "1"}


class LocalCheckout:
    """A checkout as it is now, with those of its submodules that are set up. `stack` removes what git wrote."""

    def __init__(self, path: str | os.PathLike[str], stack: ExitStack) -> None:
        self._git = stack.enter_context(Checkout(path))
        self.root = self._git.root
        self._head = self._find("HEAD")
        with suppress(FileNotFoundError):
            # git compares the index's time with the files' own, to tell which it must read again.
            shutil.copy2(self._git.users_index, self._git.index)
        staged = self._commit(self._staged_tree(), self._head)
        self._stage_files()
        self.submodules = {name: LocalCheckout(self.root / name, stack) for name in self._submodule_names()}
        inner = " ".join(submodule.commits.files for submodule in self.submodules.values())
        files = self._commit(self._git.text("write-tree", "--missing-ok"), staged, inner)
        self.commits: Commits = Commits(self._head, staged, files)

    def question(self) -> bytes:
        """Return the ids of objects that the sandbox may have: some of the history, and the uncommitted files."""
        history = []
        if self._head:
            history = self._git.text("rev-list", "--first-parent", f"-{DISTANCES[-1] + 1}", self._head).split()
        sample = [history[distance] for distance in DISTANCES if distance < len(history)]
        start = self._head or self._git.text("hash-object", "-t", "tree", "--stdin")
        rows = self._git.records("diff-tree", "-r", "-z", "--diff-filter=d", start, self.commits.files)[::2]
        blobs = [row.split()[3] for row in rows if row.split()[1] != "160000"]
        return as_lines([*sample, *history[-1:], *self._last_pushed(), *blobs][:MOST_ASKED])

    def pack(self, stock: Stock, archive: IO[bytes]) -> None:
        """Write an archive of git's pack, the commits at which its history may end, and the LFS files in it."""
        found = self._git.text("cat-file", "--batch-check", stdin=as_lines(stock.objects), env=NO_FETCH).splitlines()
        shared = [row.split()[0] for row in found if not row.endswith("missing")]
        wanted = as_lines([self.commits.files, *(f"^{name}" for name in shared)])
        shallow, pack = self._git.scratch / "shallow", self._git.scratch / "pack"
        env = {"GIT_SHALLOW_FILE": str(shallow)}
        ends = stock.shallow | self._own_shallow()
        shallow.write_bytes(as_lines(ends))
        meets_sandboxs_history = b"-" in self._git.run("rev-list", "--boundary", "--stdin", stdin=wanted, env=env)
        if not meets_sandboxs_history:
            # The whole history may be far larger than the files, and what is pushed of it can be fetched.
            shallow.write_bytes(as_lines(ends.union(self._last_pushed())))
        with pack.open("wb") as file:
            self._git.run("pack-objects", "-q", "--revs", "--thin", "--stdout", stdin=wanted, env=env, to=file)
        lfs_objects = self._lfs_objects(wanted, env)
        if lfs_objects and not stock.has_lfs:
            log.warning("the sandbox has no git-lfs, so it gets pointers in place of the LFS files in %s", self.root)
        with tarfile.open(None, "w", archive, format=tarfile.GNU_FORMAT, dereference=True) as tar:
            for name, path in {"pack": pack, "shallow": shallow, **lfs_objects}.items():
                tar.add(path, name)

    def _staged_tree(self) -> str:
        """An index in the middle of a merge is no tree. The conflicts travel as changes that are not staged."""
        if self._head and self._git.run("ls-files", "--unmerged"):
            return f"{self._head}^{{tree}}"
        return self._git.text("write-tree", "--missing-ok")

    def _stage_files(self) -> None:
        git = self._git
        fields = git.records("diff-files", "-z", "--name-status", "--ignore-submodules=dirty")
        statuses = list(zip(fields[::2], fields[1::2], strict=True))
        removed = [name for status, name in statuses if status == "D"]
        untracked = git.records("ls-files", "-z", "--others", "--exclude-standard")
        for warning in git.warnings.splitlines():
            log.warning("the upload of %s may lack files: %s", self.root, warning.removeprefix("warning: "))
        if nested := [name for name in untracked if name.endswith("/")]:
            log.warning("the upload of %s leaves out nested repositories: %s", self.root, listed(nested))
        new = [name for name in untracked if not name.endswith("/")]
        self._refuse_too_much(new)
        changed = [name for status, name in statuses if status != "D"]
        try:
            if removed:
                git.run("update-index", "-z", "--force-remove", "--stdin", stdin=as_records(removed))
            git.run("update-index", "-z", "--add", "--remove", "--replace", "--stdin", stdin=as_records(changed + new))
        except GitError as error:
            raise ValueError(f"git cannot read all of {str(self.root)!r}: {error}") from None

    def _refuse_too_much(self, names: list[str]) -> None:
        sizes = {}
        for name in names:
            with suppress(FileNotFoundError):
                status = (self.root / name).lstat()
                sizes[name] = status.st_size if stat.S_ISREG(status.st_mode) else 0
        if sum(sizes.values()) > diff.MOST_BYTES:
            raise ValueError(
                f"the untracked files in {str(self.root)!r} are over the limit of {diff.MOST_BYTES // 2**20} MiB."
                f" The largest is {max(sizes, key=sizes.__getitem__)!r}; have git ignore it, or add it"
            )

    def _submodule_names(self) -> list[str]:
        rows = self._git.records("ls-files", "-z", "--stage")
        names = [row.partition("\t")[2] for row in rows if row.startswith("160000")]
        return list(filter(self._is_set_up, names))

    def _is_set_up(self, submodule: str) -> bool:
        """In a folder that is not, git would find the repository around it."""
        with suppress(GitError):
            self._git.run("rev-parse", "--resolve-git-dir", f"./{submodule}/.git")
            return True
        return False

    def _last_pushed(self) -> list[str]:
        """Return the newest commits in the history that a remote has."""
        if self._head is None:
            return []
        rows = self._git.text("rev-list", "--boundary", self._head, "--not", "--remotes").split()
        return [row[1:] for row in rows if row.startswith("-")] if rows else [self._head]

    def _own_shallow(self) -> set[str]:
        path = self._git.git_folder / "shallow"
        return set(path.read_text().split()) if path.exists() else set()

    def _lfs_objects(self, wanted: bytes, env: dict[str, str]) -> dict[str, Path]:
        """Return the files that the pointers in the pack stand for. The LFS server may never have seen them."""
        storage = self._git.text("config", "--default=lfs", "lfs.storage")
        store = self._git.git_folder / storage / "objects"
        if not store.is_dir():
            return {}
        small = self._git.run(
            "rev-list", "--objects", "--no-object-names", "--filter=blob:limit=1k", "--stdin", stdin=wanted, env=env
        )
        ids = (
            found.decode() for found in patches.LFS_POINTER.findall(self._git.run("cat-file", "--batch", stdin=small))
        )
        paths = {f"lfs-{name}": store / name[:2] / name[2:4] / name for name in ids}
        return {name: path for name, path in paths.items() if path.is_file()}

    def _find(self, name: str) -> str | None:
        with suppress(GitError):
            return self._git.text("rev-parse", "-q", "--verify", name)
        return None

    def _commit(self, tree: str, parent: str | None, message: str = "") -> str:
        parents = ["-p", parent] if parent else []
        return self._git.text("commit-tree", "--no-gpg-sign", *parents, tree, stdin=message.encode(), env=AUTHORSHIP)
