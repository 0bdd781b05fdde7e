"""Builds a session's diff with git in the sandbox. The runtime's own diff drops binary files, large ones and a base."""

from __future__ import annotations

import os
import re
from typing import Literal

from attrs import evolve

from ...diffs import FileDiff
from ...errors import ApiError
from ...types import ExecResult
from . import job

MOST_BYTES = 512 * 2**20
STATUSES: dict[bytes, Literal["added", "deleted"]] = {b"A": "added", b"D": "deleted"}
FAILURES = {
    90: ("NO_REPOSITORY", "the workspace is no git repository, so it has no diff"),
    91: ("NO_MERGE_BASE", "git finds no commit that the session's branch shares with its base; try uncommitted=True"),
    92: ("DIFF_TOO_LARGE", f"the patch is over the limit of {MOST_BYTES // 2**20} MiB; have git ignore large files"),
}

# Stages everything in a copy of the index and a store of its own, so that the repository stays as it is.
SCRIPT = r"""
set -e -o pipefail
[ -e .git ] || exit 90
export GIT_DIR=.git
# The agent may have written the repository's settings, so no command that they name runs.
settings=(-c core.fsmonitor=false -c core.hooksPath=/dev/null -c core.splitIndex=false -c core.quotePath=true)
export BEEUNI_EMPTY=
while read -r scope key; do
  case $scope in local | worktree) settings+=("--config-env=$key=BEEUNI_EMPTY") ;; esac
done <<<"$(git config --show-scope --name-only --get-regexp '^(filter|hook|lfs)\.')"

if [ -z "$base" ]; then
  from=$(git rev-parse -q --verify HEAD || git hash-object -t tree /dev/null)
else
  # In the sandbox a plain HEAD is the session's own branch, and no base.
  from=$(git merge-base HEAD "refs/remotes/origin/$base" ||
    { [ "$base" != HEAD ] && git merge-base --end-of-options HEAD "$base"; }) || exit 91
fi

index=$(git rev-parse --git-path index) objects=$(git rev-parse --git-path objects)
[ ! -e "$index" ] || cp -p "$index" "$scratch/index"
mkdir -p "$scratch/objects/info"
(cd "$objects" && pwd) >"$scratch/objects/info/alternates"
export GIT_INDEX_FILE=$scratch/index GIT_OBJECT_DIRECTORY=$scratch/objects
git "${settings[@]}" -c core.looseCompression=0 -c core.safecrlf=false add --all
[ -z "$as_binary" ] || settings+=(-c core.bigFileThreshold=0)
git "${settings[@]}" diff-index --cached --no-renames --ignore-submodules=none -z --raw --numstat --binary "$from" -- \
  >"$scratch/output"
(($(wc -c <"$scratch/output") <= most_bytes)) || exit 92
"""


def script(base_ref: str | None, *, as_binary: bool) -> str:
    """With no base, the diff is against the last commit."""
    base = (base_ref or "").removeprefix("refs/heads/")
    return job.script(SCRIPT, base=base, as_binary="yes" if as_binary else "", most_bytes=MOST_BYTES)


def check(result: ExecResult) -> None:
    if failure := FAILURES.get(result.exit_code):
        raise ApiError(failure[1], code=failure[0])
    job.require_success(result, "git")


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


def is_unicode(file: FileDiff) -> bool:
    """Whether its patch can be printed and saved. That of a text file in another encoding cannot."""
    return file.patch.isascii() or not re.search("[\udc80-\udcff]", file.patch)


def with_binary_patches(files: list[FileDiff], binary: list[FileDiff]) -> list[FileDiff]:
    """Replace each patch that is not Unicode with its binary form, which is ASCII and applies just as well."""
    patches = {file.path: file.patch for file in binary}
    return [file if is_unicode(file) else evolve(file, patch=patches.get(file.path, file.patch)) for file in files]
