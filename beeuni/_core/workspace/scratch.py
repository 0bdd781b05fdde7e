"""The scratch folder that each of the SDK's scripts gets in the sandbox, and how bytes get into it and out.

It is in `/workspace/.git`, which `git clean` and the emptying of temporary folders both leave alone. With no such
folder it is in `/workspace` itself. Either way the file routes reach it, and it shares the workspace's file system.
"""

from __future__ import annotations

import base64
import re
import secrets

from attrs import evolve, frozen

from ...errors import ApiError
from ...types import ExecResult
from . import job

PREFIX = ".beeuni-scratch-"
TIMEOUT = 3600.0
# Twice the longest that a script may run. A folder that has not changed for so long has lost its caller.
ABANDONED_MINUTES = 120
# Bytes up to these sizes travel in the command's own request and reply, as base64.
MOST_INLINE_INPUT = 60_000
MOST_INLINE_OUTPUT = 1_400_000

BEFORE = r"""
if [ -z "$parent" ]; then
  if [ -d .git ] && [ ! -L .git ]; then parent=.git; else parent=.; fi
fi
for old in "$prefix"* .git/"$prefix"*; do
  if [ -d "$old" ] && [ -z "$(find "$old" -maxdepth 1 -mmin "-$abandoned_minutes")" ]; then rm -rf "$old"; fi
done 2>/dev/null
scratch=$PWD/$parent/$name
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch" && echo '*' >"$scratch/.gitignore" || exit
if [ -n "$uploaded" ]; then
  [ "$uploaded" = input ] || mv -f "$scratch/$uploaded" "$scratch/input" || exit
elif [ -n "$BEEUNI_INPUT" ]; then
  printf %s "$BEEUNI_INPUT" | base64 -d >"$scratch/input" || exit
fi
unset BEEUNI_INPUT
(
"""

# The last line of stdout says where the folder was, and what became of the output.
AFTER = r"""
)
code=$?
[ -e "$scratch/.gitignore" ] || { echo 'something removed the scratch folder' >&2; exit 1; }
if ((code)) || [ ! -e "$scratch/output" ]; then
  printf '\n%s %s inline ' "$name" "$parent"
elif (($(wc -c <"$scratch/output") <= most_inline)); then
  encoded=$(base64 <"$scratch/output") || exit
  printf '\n%s %s inline %s' "$name" "$parent" "$encoded"
else
  trap - EXIT
  printf '\n%s %s file ' "$name" "$parent"
fi
exit "$code"
"""


@frozen
class Report:
    """How a script ended."""

    result: ExecResult
    parent: str
    """The folder that held the scratch folder, relative to the workspace."""
    output: bytes | None
    """None if it is too large for the reply, and waits in the scratch folder."""


def new_name() -> str:
    return PREFIX + secrets.token_hex(8)


def wrap(script: str, name: str, *, parent: str = "", inline: bytes = b"", uploaded: str = "") -> job.Job:
    """Return a job that runs the script with its folder in `$scratch`.

    `$scratch/input` holds the `inline` bytes, or the file that was `uploaded` to the folder in `parent`.
    """
    before = job.script(
        BEFORE,
        name=name,
        prefix=PREFIX,
        parent=parent,
        uploaded=uploaded,
        abandoned_minutes=ABANDONED_MINUTES,
        most_inline=MOST_INLINE_OUTPUT,
    )
    # Other processes can read a shell's arguments, so the user's bytes are not among them.
    env = {"BEEUNI_INPUT": base64.b64encode(inline).decode()}
    return job.Job(f"{before}:\n{script}{AFTER}", env=env, timeout=TIMEOUT)


def read_report(name: str, result: ExecResult) -> Report:
    found = re.search(rf"\n{re.escape(name)} (\.git|\.) (inline|file) ([\w+/=\s]*)\Z", result.stdout, re.ASCII)
    if found is None:
        job.require_success(result, "a script of the SDK's")
        raise ApiError("a script of the SDK's gave no report", code="INVALID_RESPONSE")
    output = base64.b64decode(found[3]) if found[2] == "inline" else None
    return Report(evolve(result, stdout=result.stdout[: found.start()]), found[1], output)
