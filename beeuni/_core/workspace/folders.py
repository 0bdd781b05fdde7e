"""The sandbox's side of moving a whole folder as one archive."""

import codecs
import gzip
import os
import re
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from ...errors import ApiError, NotFoundError
from ...types import ExecResult
from ..http.retry import log
from . import job, patterns, scratch

# gzip is slower than many networks on data that is compressed already, as large files often are.
MOST_COMPRESSED_BYTES = 32 * 2**20

MOST_NAMED = 20

# What tar says, in the C locale, of a folder that is in use. Anything else is a failure.
CHANGED = "file changed as we read it"
SHRANK = "File shrank by"
SOCKET = "socket ignored"
HARMLESS = (
    f"{CHANGED}|{SHRANK}|{SOCKET}|cannot archive sockets|File removed before|No such file or directory"
    "|(Exiting with failure status due to|Error exit delayed from) previous errors"
)

# Each folder's name ends in a slash.
LIST = r"""
set -e -o pipefail
[ -d "$folder" ] || exit 90
cd -- "$folder"
# tar reports a folder that cannot be read, unless it is excluded.
{ find . \( -name .git -o -name "$prefix*" \) -prune -o -type d -exec printf '%s/\0' {} + -o -print0 || :; } |
  gzip -1 >"$scratch/output"
"""

# The input, if there is one, lists the entries to pack.
PACK = r"""
set -e
[ -d "$folder" ] || exit 90
cd -- "$folder"
entries=(.)
if [ -e "$scratch/input" ]; then
  gzip -d <"$scratch/input" >"$scratch/entries"
  entries=(--no-recursion --null -T "$scratch/entries")
fi
export LC_ALL=C COPYFILE_DISABLE=1
if ! remarks=$(tar -cf "$scratch/output" --exclude=.git "--exclude=$prefix*" "${entries[@]}" 2>&1); then
  # A tar that was killed says nothing, and grep takes that for one empty line.
  if printf '%s\n' "$remarks" | grep -Ev "$harmless" >&2; then exit 1; fi
fi
printf '%s\0' "$PWD" "$(pwd -P)" "$remarks"
if (($(wc -c <"$scratch/output") <= most_compressed)); then
  gzip -1 "$scratch/output"
  mv "$scratch/output.gz" "$scratch/output"
fi
"""

# Checks every name before it moves any. It never enters a link, which could lead out of the target.
UNPACK = r"""
set -e -o pipefail
shopt -s dotglob nullglob
is_folder() { [ -d "$1" ] && [ ! -L "$1" ]; }
merge() {
  local from to moving=()
  for from in "$2"/*; do
    to=$3/${from##*/}
    if is_folder "$from" && is_folder "$to"; then
      merge "$1" "$from" "$to"
    elif [ "$1" = move ]; then
      moving+=("$from")
    elif [ -e "$to" ] || [ -L "$to" ]; then
      if is_folder "$from" || is_folder "$to"; then printf %s "$to"; exit 92; fi
      if [ -z "$overwrite" ]; then printf %s "$to"; exit 91; fi
    fi
  done
  [ ${#moving[@]} = 0 ] || printf '%s\0' "${moving[@]}" | xargs -0 sh -c 'mv -f -- "$@" "$0/"' "$3"
}
mkdir "$scratch/tree"
tar -xmf "$scratch/input" --no-same-owner -C "$scratch/tree"
merge check "$scratch/tree" "$folder"
merge move "$scratch/tree" "$folder"
"""


@frozen
class Packing:
    """What the sandbox said as it packed a folder."""

    addresses: Sequence[str] = ()
    """The folder's absolute paths, which its links may use."""
    skipped: Mapping[str, str] = Factory(dict)
    """The entries that the archive lacks, or has wrong, each with the reason."""
    changed: Mapping[str, str] = Factory(dict)


def list_entries(folder: str) -> str:
    return job.script(LIST, folder=job.from_workspace(folder), prefix=scratch.PREFIX)


def choose(listing: bytes, exclude: Sequence[patterns.Rule]) -> bytes:
    """Return the input of `pack`, given the output of `list_entries`."""
    kept_folders = {""}
    chosen = [b"."]
    # In sorted order a folder comes before its entries.
    for entry in sorted(gzip.decompress(listing).split(b"\0")):
        name = entry.decode(errors="surrogateescape").removeprefix("./").rstrip("/")
        is_folder = entry.endswith(b"/")
        if name and name.rpartition("/")[0] in kept_folders and not patterns.is_ignored(exclude, name, is_folder):
            chosen.append(entry.rstrip(b"/"))
            if is_folder:
                kept_folders.add(name)
    return gzip.compress(b"\0".join(chosen) + b"\0", compresslevel=6)


def pack(folder: str) -> str:
    return job.script(
        PACK,
        folder=job.from_workspace(folder),
        prefix=scratch.PREFIX,
        most_compressed=MOST_COMPRESSED_BYTES,
        harmless=HARMLESS,
    )


def read_packing(folder: str, result: ExecResult) -> Packing:
    check(folder, result)
    logical, physical, remarks, _ = result.stdout.split("\0")
    skipped, changed = {}, {}
    for escaped, remark in re.findall(rf"^tar: \./(.+): ({CHANGED}|{SHRANK}|{SOCKET})", remarks, re.MULTILINE):
        name = os.fsdecode(codecs.decode(escaped.replace(r"\:", ":"), "unicode_escape").encode("latin-1"))
        if remark == CHANGED:
            changed[name] = "it changed while it was read"
        else:  # tar fills a file that shrank with zeros
            skipped[name] = "a socket" if remark == SOCKET else "it shrank while it was read"
    return Packing([folder, logical, physical], skipped, changed)


def is_git_folder(name: str) -> bool:
    """Whether some file system takes a part of this path for `.git`. git refuses the same names everywhere."""
    # HFS+ ignores these invisible characters. Windows drops a last dot or space, and has short names and streams.
    visible = re.sub("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]", "", name)
    return bool(re.search(r"(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])", visible, re.IGNORECASE))


def warn(what: str, reasons: Mapping[str, str]) -> None:
    if reasons:
        named = [f"{name!r} ({reason})" for name, reason in sorted(reasons.items())[:MOST_NAMED]]
        more = f" and {len(reasons) - MOST_NAMED} more" if len(reasons) > MOST_NAMED else ""
        log.warning("%s %s%s", what, ", ".join(named), more)


def unpack(folder: str, overwrite: bool) -> str:
    return job.script(UNPACK, folder=job.from_workspace(folder), overwrite="yes" if overwrite else "")


def check(folder: str, result: ExecResult) -> None:
    taken = result.stdout.removeprefix("./")
    match result.exit_code:
        case 90:
            raise NotFoundError(f"the sandbox has no folder {folder!r}", code="ENOENT")
        case 91:
            raise ApiError(f"the sandbox has {taken!r} already; pass overwrite=True to replace it", code="FILE_EXISTS")
        case 92:
            raise ApiError(f"{taken!r} is a folder on one side, and a file or link on the other", code="FILE_EXISTS")
    job.require_success(result, "moving the folder")
