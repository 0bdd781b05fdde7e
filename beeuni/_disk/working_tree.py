"""Looks at the files of a checkout, and replaces some of them: all, or none."""

from __future__ import annotations

import os
import posixpath
import shutil
import stat
import tempfile
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path


class WorkingTree:
    """Names are as git writes them. None is followed through a link, or matched in another case."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[str, set[str]] = {}
        self._seen: dict[str, os.stat_result | None] = {}

    def has_file(self, name: str) -> bool:
        """Whether it is a file or a link, or was when this was first asked."""
        status = self._status(name)
        return status is not None and (stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode))

    def in_the_way(self, written: Iterable[str], removed: Collection[str]) -> list[str]:
        """Return what would have to go, beside the `removed` files, before the others could be written."""
        # Where the file system ignores case, a file that goes may hold the name of one that comes.
        going = {name.casefold() for name in removed}
        found = set()
        for name in written:
            blocker = next((folder for folder in _folders_of(name) if not self._is_folder(folder)), name)
            path = self._root / blocker
            if self._is_folder(blocker):
                inside = (entry for entry in path.rglob("*") if entry.is_symlink() or not entry.is_dir())
                found |= {entry.relative_to(self._root).as_posix() for entry in inside}.difference(removed)
            elif self._status(blocker) is not None:
                if blocker not in removed and not (blocker == name and self.has_file(name)):
                    found.add(blocker)
            elif (path.is_file() or path.is_symlink()) and blocker.casefold() not in going:
                found.add(blocker)
        return sorted(found)

    def changed_since_seen(self, names: Iterable[str]) -> list[str]:
        now = WorkingTree(self._root)
        return [
            name for name in names if self.has_file(name) and _version(now._status(name)) != _version(self._seen[name])
        ]

    def replace(self, written: Mapping[str, Path], removed: Collection[str]) -> None:
        """Copy files into place, and remove others. A failure or a Ctrl-C puts everything back."""
        old = [name for name in (*removed, *written) if self.has_file(name)]
        backup = Path(tempfile.mkdtemp(prefix="beeuni-backup-"))
        made: list[Path] = []
        try:
            for name in old:
                _duplicate(self._root / name, backup / name)
        except BaseException:
            shutil.rmtree(backup)
            raise
        try:
            for name in removed:
                (self._root / name).unlink()
            for name, source in written.items():
                self._write(name, source, made)
        except BaseException as error:
            try:
                self._restore(made, old, backup)
            except BaseException as failure:
                failure.add_note(f"the changes are applied in part, and your files are saved in {backup}")
                raise
            shutil.rmtree(backup)
            error.add_note("nothing was changed")
            raise
        shutil.rmtree(backup)
        self._remove_emptied_folders(removed)

    def _write(self, name: str, source: Path, made: list[Path]) -> None:
        for folder in (self._root / folder for folder in _folders_of(name)):
            if folder.is_symlink() or not folder.is_dir():
                folder.mkdir()
                made.append(folder)
        target = self._root / name
        if self.has_file(name):
            target.unlink()
        elif self._is_folder(name):
            for emptied, _, _ in os.walk(target, topdown=False):
                os.rmdir(emptied)
        if os.path.lexists(target):
            raise FileExistsError(f"{name!r} is taken: this file system does not tell it from another name")
        before = self._status(name)
        if before and stat.S_ISREG(before.st_mode) and not source.is_symlink():
            source.chmod(_keeping_permissions(before.st_mode, source.stat().st_mode))
        made.append(target)
        shutil.copy(source, target, follow_symlinks=False)

    def _restore(self, made: list[Path], old: list[str], backup: Path) -> None:
        for path in reversed(made):
            if path.is_dir() and not path.is_symlink():
                path.rmdir()
            else:
                path.unlink(missing_ok=True)
        for name in old:
            if not os.path.lexists(self._root / name):
                _duplicate(backup / name, self._root / name)

    def _remove_emptied_folders(self, removed: Iterable[str]) -> None:
        """As git does, but for the one that the user is in."""
        for folder in sorted({folder for name in removed for folder in _folders_of(name)}, reverse=True):
            with suppress(OSError):
                if not (self._root / folder).samefile("."):
                    (self._root / folder).rmdir()

    def _is_folder(self, name: str) -> bool:
        status = self._status(name)
        return status is not None and stat.S_ISDIR(status.st_mode)

    def _status(self, name: str) -> os.stat_result | None:
        if name not in self._seen:
            folder, base = posixpath.split(name)
            self._seen[name] = None
            if _composed(base) in self._listing(folder):
                with suppress(FileNotFoundError):
                    self._seen[name] = (self._root / name).lstat()
        return self._seen[name]

    def _listing(self, folder: str) -> set[str]:
        if folder not in self._listings:
            is_there = folder == "" or (folder != "/" and self._is_folder(folder))
            self._listings[folder] = set(map(_composed, os.listdir(self._root / folder))) if is_there else set()
        return self._listings[folder]


def _duplicate(source: Path, target: Path) -> None:
    """A hard link will do where one can be made, since a file is only ever replaced, and never written to."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def _folders_of(name: str) -> list[str]:
    """Return the folders above a file, the outermost first."""
    parts = name.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _composed(name: str) -> str:
    """macOS may list an accented name in another form than git writes it."""
    return unicodedata.normalize("NFC", name)


def _version(status: os.stat_result | None) -> tuple[int, ...] | None:
    return None if status is None else (status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode)


def _keeping_permissions(old: int, new: int) -> int:
    """Git knows only whether a file is executable, so a private file would otherwise turn public."""
    kept = stat.S_IMODE(old) & 0o777
    if not (old ^ new) & stat.S_IXUSR:
        return kept
    return kept | (kept & 0o444) >> 2 if new & stat.S_IXUSR else kept & ~0o111
