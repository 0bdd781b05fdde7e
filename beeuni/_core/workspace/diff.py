"""Builds a session's diff with git in the sandbox. The runtime's own diff drops binary files, large ones and a base."""

from __future__ import annotations

import base64
import io
import os
import posixpath
import re
import tarfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Literal

from attrs import evolve, frozen

from ...diffs import Diff, FileDiff
from ...errors import ApiError
from ...types import ExecResult
from .. import checks
from ..transfer import paths
from . import diff_script, folders, patches, snapshot

MOST_BYTES = 512 * 2**20
# How many paths a second run is narrowed to. More would not fit in a command.
MOST_PATHS = 100
STATUSES: dict[bytes, Literal["added", "deleted"]] = {b"A": "added", b"D": "deleted"}
FAILURES = {
    91: ("NO_MERGE_BASE", "git finds no commit that the session's branch shares with its base; try uncommitted=True"),
    92: (
        "DIFF_TOO_LARGE",
        f"the changes are over the limit of {MOST_BYTES // 2**20} MiB; have git ignore large files, or name some paths",
    ),
}
REASONS = {
    "submodule": "it is a submodule, whose changes a patch cannot carry",
    "repository": "it is a nested repository; without its .git folder, its files would count",
    "unreadable": "it cannot be read",
    "refused": "git cannot store it",
    "link": "it is a link whose target is not UTF-8",
}


@frozen
class Request:
    """What to compare. With neither `base_ref` nor `since`, it is the last commit."""

    repository: str
    """Its folder, relative to the workspace."""
    base_ref: str | None = None
    since: str | None = None
    """The tree of a checkpoint."""
    patterns: Sequence[str] = ()

    def script(self, *, as_binary: bool = False) -> str:
        return snapshot.script(
            diff_script.SCRIPT,
            self.repository,
            only=self.patterns,
            base=(self.base_ref or "").removeprefix("refs/heads/"),
            since=self.since or "",
            as_binary="yes" if as_binary else "",
            most_bytes=MOST_BYTES,
            most_compressed=folders.MOST_COMPRESSED_BYTES,
        )

    def narrowed_to(self, names: Sequence[str]) -> Request:
        if len(names) > MOST_PATHS or not all(map(patches.is_unicode, names)):
            return self
        return evolve(self, patterns=[re.sub(r"[*?[\\]", r"\\\g<0>", name) for name in names])


def checked_paths(given: paths.RemotePath | Iterable[paths.RemotePath]) -> list[str]:
    """Return `paths=` as a list. One path needs no list around it."""
    if isinstance(given, str | os.PathLike):
        given = [given]
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise checks.wrong_type("paths", "a list of paths", given)
    checked = []
    for path in given:
        absolute = paths.absolute("each of paths", path)
        if not PurePosixPath(absolute).is_relative_to(paths.WORKSPACE):
            raise ValueError(f"each of paths must be in the workspace, and {path!r} is not")
        checked.append(absolute if os.fspath(path).startswith("/") else posixpath.relpath(absolute, paths.WORKSPACE))
    if not checked:
        raise ValueError("paths must not be empty; leave it out for the whole diff")
    return checked


def patterns_in(repository: str, checked: Sequence[str]) -> list[str]:
    """Return checked paths as git takes them from the repository's root. None at all stands for the whole of it."""
    root = posixpath.join(paths.WORKSPACE, repository)
    patterns = [posixpath.relpath(posixpath.join(root, path), root) for path in checked]
    return [] if {".", ".."}.intersection(patterns) else patterns


def check(result: ExecResult) -> None:
    if failure := FAILURES.get(result.exit_code):
        raise ApiError(failure[1], code=failure[0])
    snapshot.check(result)


def read(output: bytes, patterns: Sequence[str]) -> Diff:
    """Make a diff of the archive that the script wrote."""
    try:
        parts = _unpack(output)
        odd_now, odd_before = _odd_paths(parts["odd"]), _odd_paths(parts.get("odd-before", b""))
        files = _with_bytes(parse(parts["changes"]), parts)
    except (tarfile.TarError, zlib.error, EOFError, OSError, KeyError, ValueError) as error:
        raise ApiError(f"the sandbox gave a malformed diff: {error!r}", code="INVALID_RESPONSE") from error

    odd = odd_before | odd_now
    changed = [path for path in odd if odd_now.get(path) != odd_before.get(path) and _may_match(path, patterns)]
    left_out = {path: _reason(*odd[path]) for path in changed}
    left_out |= {file.path: REASONS["submodule"] for file in files if patches.has_submodule(file.patch)}
    # What git could not look into would pass for deleted, or for new.
    hidden = odd.keys() | left_out.keys()
    if hidden:
        files = [file for file in files if hidden.isdisjoint([file.path, *map(str, PurePosixPath(file.path).parents)])]
    return Diff(files, dict(sorted(left_out.items())))


def _unpack(output: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(output)) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {posixpath.basename(name): file.read() for name, file in opened if file}


def _odd_paths(records: bytes) -> dict[str, tuple[str, str]]:
    """Return the kind and the state of each path that git could not stage."""
    fields = os.fsdecode(records).split("\0")[:-1]
    return {path: (kind, state) for kind, path, state in zip(fields[::3], fields[1::3], fields[2::3], strict=True)}


def _reason(kind: str, state: str) -> str:
    reason = REASONS.get(kind, REASONS["refused"])
    complaint = state.rpartition("\n")[2].removeprefix("fatal: ").removeprefix("error: ")
    return f"{reason}: {complaint!r}" if kind == "refused" else reason


def _may_match(path: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern may match the path, or something in it. Nobody has listed what is in it."""
    for pattern in patterns:
        start = re.split(r"[*?[\\]", pattern, maxsplit=1)[0] if re.search(r"[*?[\\]", pattern) else f"{pattern}/"
        if start.startswith(f"{path}/") or f"{path}/".startswith(start):
            return True
    return not patterns


def _with_bytes(files: list[FileDiff], parts: dict[str, bytes]) -> list[FileDiff]:
    originals = _blobs(parts.get("originals", b""))
    filtered = os.fsdecode(parts["filtered"]).split("\0")[:-1]
    contents = {path: parts[f"content-{number}"] for number, path in enumerate(filtered)}

    def complete(file: FileDiff) -> FileDiff:
        content = contents.get(file.path)
        if content is not None and not patches.LFS_POINTER.match(content):
            return evolve(file, content=base64.b64encode(content).decode())
        original = originals.get(file.path)
        # git merges no binary file.
        if original is not None and b"\0" not in original[:8000]:
            return evolve(file, original=base64.b64encode(original).decode())
        return file

    return list(map(complete, files)) if originals or contents else files


def _blobs(output: bytes) -> dict[str, bytes]:
    """Read what `git cat-file --batch` printed: for each blob, its size and its file's quoted path, then its bytes."""
    blobs, stream = {}, io.BytesIO(output)
    while line := stream.readline():
        size, _, path = line.decode().removesuffix("\n").partition(" ")
        blobs[paths.unquoted(path)] = stream.read(int(size))
        stream.readline()
    return blobs


def parse(output: bytes) -> list[FileDiff]:
    """Read git's three lists: the statuses, the counts, and the patches."""
    position = 0

    def records(pattern: bytes) -> list[tuple[bytes, ...]]:
        nonlocal position
        found, match_at = [], re.compile(pattern).match
        while record := match_at(output, position):
            found.append(record.groups())
            position = record.end()
        return found

    statuses, counts = records(rb":[^\0]* (\w)\0([^\0]+)\0"), records(rb"([\d-]+)\t([\d-]+)\t[^\0]+\0")
    starts = [found.start() + 1 for found in re.finditer(rb"\ndiff --git ", output) if found.start() > position]
    edges = [position + 1, *starts, len(output)] if output else []
    # A file that became a link, or the reverse, has two patches.
    if len(counts) != len(statuses) or len(edges[1:]) != sum(1 + (status == b"T") for status, _ in statuses):
        raise ApiError("the sandbox's git gave a malformed diff", code="INVALID_RESPONSE")
    files, edge = [], 0
    for (status, path), lines in zip(statuses, counts, strict=True):
        start, edge = edges[edge], edge + 1 + (status == b"T")
        patch = output[start : edges[edge]].decode(errors="surrogateescape")
        additions, deletions = (0 if count == b"-" else int(count) for count in lines)
        files.append(FileDiff(os.fsdecode(path), STATUSES.get(status, "modified"), additions, deletions, patch))
    return files


def not_unicode(diff: Diff) -> list[str]:
    """Return the paths whose patch cannot be printed or saved, as with text in another encoding."""
    return [file.path for file in diff.files if not patches.is_unicode(file.patch)]


def with_binary_patches(diff: Diff, binary: Diff) -> Diff:
    """Replace each patch that is not Unicode with its binary form, which is ASCII and applies just as well."""
    as_binary = {file.path: file.patch for file in binary.files}
    files, left_out = [], dict(diff.left_out)
    for file in diff.files:
        patch = file.patch if patches.is_unicode(file.patch) else as_binary.get(file.path)
        if patch is None:
            left_out[file.path] = "it changed while the diff was made"
        elif patches.is_unicode(patch):
            files.append(evolve(file, patch=patch))
        else:
            left_out[file.path] = REASONS["link"]
    return Diff(files, left_out)
