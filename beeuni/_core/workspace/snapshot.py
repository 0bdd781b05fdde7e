"""The bash that records a workspace's files as git sees them, and the checkpoints that name such a record.

Diffs, uploaded checkouts and commits all start from it. It keeps to bash 3.2, git 2.31 and the tools of macOS.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from ...errors import NotFoundError
from ...types import ExecResult
from .. import checks
from . import job, scratch, setup

ATTACHMENTS = "uploads/.beeuni-inbox"
# What the service and the SDK put into a workspace, as patterns from its root. None of it is the session's work.
NOT_WORK = (ATTACHMENTS, ".beeuni/workspace-setup.done.json", f"{scratch.PREFIX}*", "**/.beeuni-????????????????.part")
# The 1 is the version of the format, since users store checkpoints.
CHECKPOINT_PREFIX = "cp1_"
MOST_NAMED = 10

NO_REPOSITORY = 90
NO_CHECKPOINT = 93

# The agent may have written a repository's settings, so no command that they name runs.
ENTER = r"""
set -e -o pipefail
export LC_ALL=C GIT_OPTIONAL_LOCKS=0 GIT_TERMINAL_PROMPT=0 BEEUNI_EMPTY=
git() { command git "${settings[@]}" "$@"; }
enter() {
  local scope key
  cd -- "$1" && [ -e .git ] || return
  export GIT_DIR=$PWD/.git GIT_WORK_TREE=$PWD
  unset GIT_INDEX_FILE GIT_OBJECT_DIRECTORY
  settings=(-c core.fsmonitor=false -c core.hooksPath=/dev/null -c core.splitIndex=false -c core.quotePath=true)
  settings+=(-c core.safecrlf=false -c submodule.recurse=false)
  while read -r scope key; do
    case $scope:$key in
      local:filter.lfs.process) settings+=(-c "$key=git-lfs filter-process") ;;
      local:* | worktree:*) settings+=("--config-env=$key=BEEUNI_EMPTY") ;;
    esac
  done <<<"$(git config --show-scope --name-only --get-regexp '^(filter|hook|lfs)\.')"
}
records() { (($# == 0)) || printf '%s\0' "$@"; }
empty_tree() { git hash-object -t tree /dev/null; }

# Prints what is not committed in the repository at $1, and in those within it. A clean one prints nothing.
uncommitted_in() (
  set +e +o pipefail
  [ ! -L "$1" ] && cd "$1" || exit 0
  enter . || { find . -type f -exec cksum {} +; exit 0; }
  git diff-index --cached "$(git rev-parse -q --verify HEAD || empty_tree)"
  git ls-files -z --modified --others --exclude-standard | while IFS= read -r -d '' path; do
    if [ -f "$path" ]; then cksum "./$path"; else echo "$path"; fi
  done
  git ls-files -z --stage | grep -az ^160000 | while IFS= read -r -d '' entry; do
    uncommitted_in "./${entry#*$'\t'}"
  done
  exit 0
)
"""

# `find_changes` and then `stage_changes` make a copy of the index equal to the files that match `$pathspec`.
# What git cannot stage goes to `$scratch/odd` as a kind, a path, and a text that changes when the path does.
STAGE = r"""
pathspec=("${only[@]}" "${not_work[@]}")
odd() { printf '%s\0' "$1" "${2%/}" "$3" >>"$scratch/odd"; }
unreadable() { odd unreadable "$1" "$(ls -ldn "./$1" 2>&1)"; }
find_changes() {
  local index entry path state hidden=() removed=()
  unset GIT_INDEX_FILE
  index=$(git rev-parse --git-path index)
  rm -f "$scratch/index"
  [ ! -e "$index" ] || cp -p "$index" "$scratch/index"
  export GIT_INDEX_FILE=$scratch/index
  : >"$scratch/odd"
  changed=()

  # Submodules, and files that git was told not to look at. One that a sparse checkout lacks is not deleted.
  git ls-files -z --stage -v | { grep -azv '^[HM] 1[02]0' || :; } >"$scratch/list"
  while IFS= read -r -d '' entry; do
    path=${entry#*$'\t'}
    if [[ $entry = ?' 160000 '* ]]; then
      [ -d "$path" ] || continue
      state=$(uncommitted_in "./$path" 2>&1)
      [ -z "$state" ] || odd submodule "$path" "$(cksum <<<"$state")"
    elif [[ $entry = h* ]] || [ -e "$path" ]; then
      hidden+=("$path")
    fi
  done <"$scratch/list"
  if ((${#hidden[@]})); then
    records "${hidden[@]}" | git update-index -z --no-assume-unchanged --stdin
    records "${hidden[@]}" | git update-index -z --no-skip-worktree --stdin
  fi

  git diff-files -z --name-status --ignore-submodules=dirty -- "${pathspec[@]}" >"$scratch/list"
  while read -r -d '' state && IFS= read -r -d '' path; do
    if [ "$state" = D ]; then removed+=("$path"); else changed+=("$path"); fi
  done <"$scratch/list"
  ((${#removed[@]} == 0)) || records "${removed[@]}" | git update-index -z --force-remove --stdin

  # git matches no pattern against what is in a nested repository, so those are looked for everywhere.
  git ls-files -z --others --exclude-standard -- "${not_work[@]}" >"$scratch/list" 2>"$scratch/warnings"
  while IFS= read -r -d '' path; do
    [[ $path = */ ]] || continue
    state=$(uncommitted_in "./$path" 2>&1; enter "./$path" && git rev-parse -q --verify HEAD || :)
    odd repository "$path" "$(cksum <<<"$state")"
  done <"$scratch/list"
  ((${#only[@]} == 0)) || git ls-files -z --others --exclude-standard -- "${pathspec[@]}" >"$scratch/list"
  while IFS= read -r -d '' path; do
    [[ $path = */ ]] || changed+=("$path")
  done <"$scratch/list"
  while IFS= read -r entry; do
    path=${entry#"warning: could not open directory '"}
    [ "$path" = "$entry" ] || unreadable "${path%\': *}"
  done <"$scratch/warnings"
}

# git gives up at the first path that it cannot take, so halving finds each of those.
stage() {
  local complaint
  complaint=$(records "$@" | git update-index -z --add --remove --replace --stdin 2>&1) &&
    [[ $complaint != *'Ignoring path'* ]] && return
  if [[ $complaint = *'No space left'* || $complaint = *'index.lock'* ]]; then
    echo "$complaint" >&2
    exit 1
  elif (($# > 1)); then
    stage "${@:1:$#/2}"
    stage "${@:$#/2+1}"
  elif [ -r "$1" ]; then
    odd refused "$1" "$(ls -ldn "./$1")"$'\n'"${complaint%%$'\n'*}"
  else
    unreadable "$1"
  fi
}
stage_changes() { ((${#changed[@]} == 0)) || stage "${changed[@]}"; }

# A checkpoint is a tree, so no listing of commits or branches shows it. Its ref keeps it from being pruned.
save_checkpoint() {
  local work odd
  find_changes
  stage_changes
  work=$(git write-tree --missing-ok)
  odd=$(git hash-object -w --no-filters "$scratch/odd")
  checkpoint=$(printf '040000 tree %s\twork\n100644 blob %s\todd\n' "$work" "$odd" | git mktree)
  git update-ref "refs/beeuni/checkpoints/$checkpoint" "$checkpoint"
}
"""

CHECKPOINT = r"""
enter "$repository" || exit 90
save_checkpoint
printf %s "$checkpoint" >"$scratch/output"
"""


def script(text: str, repository: str, *, only: Sequence[str] = (), **values: object) -> str:
    """Return a script that has these functions, and in `$pathspec` the session's work or `only` a part of it."""
    left_alone = [f":(exclude,glob){pattern}{below}" for pattern in NOT_WORK for below in ("", "/**")]
    chosen = [f":(top){pattern}" for pattern in only]
    whole = f"\nonly=({shlex.join(chosen)}) not_work=({shlex.join(left_alone)}){ENTER}{STAGE}{text}"
    return job.script(whole, repository=f"./{repository}", **values)


def checkpoint_name(tree: str) -> str:
    return CHECKPOINT_PREFIX + tree


def checkpoint_tree(name: str, checkpoint: str) -> str:
    """Return the id of the tree that a checkpoint names."""
    found = re.fullmatch(r"cp(\d+)_(\w+)", checks.text(name, checkpoint).strip())
    if found and found[1] != "1":
        raise ValueError(f"{name} is a checkpoint of format version {found[1]}; upgrade beeuni to use it")
    if not (found and re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", found[2])):
        raise ValueError(f"{name} must be what checkpoint() or upload_checkout() returned, not {checkpoint[:100]!r}")
    return found[2]


def check(result: ExecResult) -> None:
    """Raise for the failures that all these scripts share."""
    if result.exit_code == NO_REPOSITORY:
        raise setup.no_repository()
    if result.exit_code == NO_CHECKPOINT:
        message = "the workspace has no such checkpoint: it is another session's, or the repository was replaced"
        raise NotFoundError(message, code="NO_CHECKPOINT")
    job.require_success(result, "git")


def listed(paths: Sequence[str]) -> str:
    """Name some paths in a message."""
    more = f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else ""
    return ", ".join(map(repr, paths[:MOST_NAMED])) + more
