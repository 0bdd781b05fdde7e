"""Packs a local folder into an archive, and unpacks one into a local folder."""

from __future__ import annotations

import errno
import os
import posixpath
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from .._core.workspace import folders
from .._core.workspace.patterns import Rule
from ..errors import ApiError
from . import ignore
from .source import local_path

if TYPE_CHECKING or sys.version_info >= (3, 11, 4):
    import tarfile
else:
    from backports import tarfile


def pack(
    local: str | os.PathLike[str], archive: IO[bytes], *, gitignore: bool, exclude: Sequence[Rule] = ()
) -> list[str]:
    """Return the relative paths of the files and links that were packed."""
    root = Path(local_path("local", local)).resolve(strict=True)
    entries = {path: path.lstat() for path in ignore.walk(root, gitignore=gitignore, exclude=exclude)}
    names = []
    skipped = {}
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
                    raise ApiError(f"{str(path)!r} changed while it was read; exclude it", code="FILE_CHANGED")
                names.append(member.name)
            else:
                skipped[member.name] = "a pipe, socket or device"
    if not names:
        _require_no_files(root, exclude)
    folders.warn(f"the upload of {str(root)!r} left out", skipped)
    archive.seek(0)
    return names


def _require_no_files(root: Path, exclude: Sequence[Rule]) -> None:
    """An upload of nothing is a mistake, unless the folder has nothing."""
    if any(not path.is_dir() for path in ignore.walk(root, gitignore=False, exclude=exclude)):
        raise ValueError(f"git ignores every file in {str(root)!r}; pass gitignore=False to upload them")
    if any(not path.is_dir() for path in ignore.walk(root, gitignore=False)):
        raise ValueError(f"exclude matches every file in {str(root)!r}")


def destination(to: str | os.PathLike[str]) -> Path:
    """Return where a folder is to be unpacked, once that is known to be possible."""
    path = Path(local_path("to", to)).absolute()
    if not (existing := _nearest_existing(path)).is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "A file is in the way", str(existing))
    return path


def unpack(archive: Path, to: Path, overwrite: bool, packing: folders.Packing) -> dict[str, str]:
    """Return what was skipped, and why. Nothing in `to` changes unless the rest is sound and has its place."""
    with tempfile.TemporaryDirectory(prefix=".beeuni-", dir=_nearest_existing(to)) as scratch:
        tree = Path(scratch).resolve() / "tree"
        tree.mkdir()
        try:
            skipped = _extract(archive, tree, packing)
        except (tarfile.TarError, EOFError, KeyError, zlib.error) as error:
            raise ApiError(f"the folder cannot be unpacked: {error}", code="INVALID_ARCHIVE") from None
        moves = list(_moves(tree, to, overwrite))
        to.mkdir(parents=True, exist_ok=True)
        for source, target in moves:
            if target.is_file() and not source.is_symlink() and not target.stat().st_mode & 0o077:
                source.chmod(source.stat().st_mode & 0o700)  # a private file stays private
            source.replace(target)
    return skipped


def _extract(archive: Path, tree: Path, packing: folders.Packing) -> dict[str, str]:
    skipped = dict(packing.skipped)
    links = []
    with tarfile.open(archive) as tar:
        for member in tar:
            name = member.name.removeprefix("./")
            if reason := _reason_to_skip(member, skipped):
                skipped[name] = reason
            elif member.issym():
                links.append(member)
            else:
                _extract_member(tar, member, tree)
        # Links come last, so that no file is written through one.
        return skipped | _extract_links(tar, links, tree, packing.addresses)


def _reason_to_skip(member: tarfile.TarInfo, skipped: dict[str, str]) -> str | None:
    if folders.is_git_folder(member.name):
        return "it may count as .git"  # whose settings and hooks would run on this machine
    if member.isdev():
        return "a pipe or device"
    content_from = member.linkname if member.islnk() else member.name
    return skipped.get(content_from.removeprefix("./"))


def _extract_member(tar: tarfile.TarFile, member: tarfile.TarInfo, tree: Path) -> None:
    if not member.isdir() and os.path.lexists(tree / member.name):
        raise tarfile.TarError(f"{member.name!r} is the name of another file too, on this file system")
    tar.extract(member, tree, filter="data")


def _extract_links(
    tar: tarfile.TarFile, links: list[tarfile.TarInfo], tree: Path, addresses: Sequence[str]
) -> dict[str, str]:
    """Make the links that stay inside the tree, and return the others."""
    made = set()
    for link in links:
        if target := _target_within(link, addresses):
            link.linkname = target
            with suppress(tarfile.LinkOutsideDestinationError):
                _extract_member(tar, link, tree)
                made.add(link.name)
    # To make or to remove one link can change where another leads.
    while leading_out := {name for name in made if not Path(os.path.realpath(tree / name)).is_relative_to(tree)}:
        for name in leading_out:
            (tree / name).unlink()
        made -= leading_out
    return {link.name.removeprefix("./"): "a link that leads out" for link in links if link.name not in made}


def _target_within(link: tarfile.TarInfo, addresses: Sequence[str]) -> str | None:
    """Return what a link must hold in a copy of the folder that was at these addresses. None if it leads out."""
    parent = posixpath.dirname(link.name)
    if not posixpath.isabs(link.linkname):
        leads_out = posixpath.normpath(posixpath.join(parent, link.linkname)).split("/")[0] == ".."
        return None if leads_out else link.linkname
    for address in addresses:
        if PurePosixPath(posixpath.normpath(link.linkname)).is_relative_to(address):
            return posixpath.relpath(link.linkname, posixpath.join(address, parent))
    return None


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
        raise ValueError(f"the link {str(link)!r} leads out of the folder; exclude it, or list it in .gitignore")
    stays_inside = not os.path.isabs(written) and Path(written).parts.count("..") < len(link.relative_to(root).parts)
    return Path(written if stays_inside else os.path.relpath(real, link.parent)).as_posix()


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.lexists(each))
