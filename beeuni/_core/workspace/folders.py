"""The sandbox's side of moving a whole folder as one archive."""

from ...errors import ApiError, NotFoundError
from ...types import ExecResult
from . import job, scratch

# gzip is slower than many networks on data that is compressed already, as large files often are.
MOST_COMPRESSED_BYTES = 32 * 2**20

PACK = r"""
set -e
[ -d "$folder" ] || exit 90
COPYFILE_DISABLE=1 tar -cf "$scratch/output" --exclude=.git "--exclude=$prefix*" -C "$folder" .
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


def pack(folder: str) -> str:
    return job.script(
        PACK, folder=job.from_workspace(folder), prefix=scratch.PREFIX, most_compressed=MOST_COMPRESSED_BYTES
    )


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
