"""Packs a local folder into an archive, and unpacks one into a local folder."""

from __future__ import annotations

import errno
import os
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from .._core.workspace import folders
from ..errors import ApiError
from . import ignore
from .source import local_path

if TYPE_CHECKING or sys.version_info >= (3, 11, 4):
    import tarfile
else:
    from backports import tarfile


def pack(local: str | os.PathLike[str], archive: IO[bytes], *, gitignore: bool) -> list[str]:
    """Return the relative paths of the files and links that were packed."""
    root = Path(local_path("local", local)).resolve(strict=True)
    entries, names = {path: path.lstat() for path in ignore.walk(root, gitignore=gitignore)}, []
    is_small = sum(status.st_size for status in entries.values()) <= folders.MOST_COMPRESSED_BYTES
    with tarfile.open(None, "w:gz", archive, compresslevel=1) if is_small else tarfile.open(None, "w", archive) as tar:
        for path, status in entries.items():
            member = tarfile.TarInfo(path.relative_to(root).as_posix())
            member.mode = status.st_mode & 0o755 | 0o600
            if stat.S_ISDIR(status.st_mode):
                member.type = tarfile.DIRTYPE
                tar.addfile(member)
            elif stat.S_ISLNK(status.st_mode):
                member.type, member.linkname = tarfile.SYMTYPE, _link_target(root, path)
                tar.addfile(member)
                names.append(member.name)
            elif stat.S_ISREG(status.st_mode):
                member.size = status.st_size
                with path.open("rb") as file:
                    tar.addfile(member, file)
                if path.lstat().st_mtime_ns != status.st_mtime_ns:
                    raise ApiError(f"{str(path)!r} changed while it was read", code="FILE_CHANGED")
                names.append(member.name)
    if not names and any(not path.is_dir() for path in ignore.walk(root, gitignore=False)):
        raise ValueError(f"git ignores every file in {str(root)!r}; pass gitignore=False to upload them")
    archive.seek(0)
    return names


def destination(to: str | os.PathLike[str]) -> Path:
    """Return where a folder is to be unpacked, once that is known to be possible."""
    path = Path(local_path("to", to)).absolute()
    if not (existing := _nearest_existing(path)).is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "A file is in the way", str(existing))
    return path


def unpack(archive: Path, to: Path, overwrite: bool) -> None:
    """Nothing in `to` changes unless all of the archive is sound and has its place."""
    with tempfile.TemporaryDirectory(prefix=".beeuni-", dir=_nearest_existing(to)) as scratch:
        tree = Path(scratch).resolve() / "tree"
        tree.mkdir()
        try:
            _extract(archive, tree)
        except (tarfile.TarError, EOFError, KeyError, zlib.error) as error:
            raise ApiError(f"the folder cannot be unpacked: {error}", code="INVALID_ARCHIVE") from None
        moves = list(_moves(tree, to, overwrite))
        to.mkdir(parents=True, exist_ok=True)
        for source, target in moves:
            if target.is_file() and not source.is_symlink() and not target.stat().st_mode & 0o077:
                source.chmod(source.stat().st_mode & 0o700)  # a private file stays private
            source.replace(target)


def _extract(archive: Path, tree: Path) -> None:
    with tarfile.open(archive) as tar:
        # A repository's settings and hooks would run on this machine.
        members = [member for member in tar if ".git" not in map(str.lower, Path(member.name).parts)]
        # Links come last, so that no file is written through one.
        for member in sorted(members, key=tarfile.TarInfo.issym):
            if not member.isdir() and os.path.lexists(tree / member.name):
                raise tarfile.TarError(f"{member.name!r} is the name of another file too, on this file system")
            tar.extract(member, tree, filter="data")
    # A later link can change where an earlier one leads.
    for link in filter(tarfile.TarInfo.issym, members):
        if not Path(os.path.realpath(tree / link.name)).is_relative_to(tree):
            raise tarfile.TarError(f"the link {link.name!r} leads out of it")


def _moves(tree: Path, to: Path, overwrite: bool) -> Iterator[tuple[Path, Path]]:
    """Yield what to rename. It never enters a link, which could lead out of the target."""
    for source in tree.iterdir():
        target = to / source.name
        are_folders = [path.is_dir() and not path.is_symlink() for path in (source, target)]
        if all(are_folders):
            yield from _moves(source, target, overwrite)
        elif not os.path.lexists(target) or (overwrite and not any(are_folders)):
            yield source, target
        elif any(are_folders):
            raise FileExistsError(errno.EEXIST, "It is a folder on one side only", str(target))
        else:
            raise FileExistsError(errno.EEXIST, "The file exists; pass overwrite=True to replace it", str(target))


def _link_target(root: Path, link: Path) -> str:
    """Return what the link must hold to lead to the same place in a copy of `root`."""
    written, real = os.readlink(link), Path(os.path.realpath(link))
    if not real.is_relative_to(root):
        raise ValueError(f"the link {str(link)!r} leads out of the folder; remove it, or list it in .gitignore")
    stays_inside = not os.path.isabs(written) and Path(written).parts.count("..") < len(link.relative_to(root).parts)
    return Path(written if stays_inside else os.path.relpath(real, link.parent)).as_posix()


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.lexists(each))
