"""The sandbox's side of `upload_checkout`: what it has, and how it takes a checkout over.

The checkout travels as three commits, as a stash does: its HEAD, its index and its files.
"""

from __future__ import annotations

import os

from attrs import field, frozen

from ...errors import ApiError
from ...types import ExecResult
from . import snapshot

HOLDS_WORK = 94
HOLDS_COMMITS = 95

# `.git/beeuni-upload` holds the id of the last upload and its checkpoint.
LAST_UPLOAD = r"""
read_last_upload() {
  last_id= last_checkpoint= record=$(git rev-parse --git-path beeuni-upload)
  [ ! -e "$record" ] || read -r last_id last_checkpoint <"$record"
}
"""

PROBE = r"""
exec >"$scratch/output"
! command -v git-lfs >/dev/null || echo lfs yes
enter "$repository" 2>/dev/null || exit 0
read_last_upload
echo "last $last_id $last_checkpoint"
export GIT_NO_LAZY_FETCH=1
printf '%s\n' HEAD refs/remotes/origin/HEAD refs/beeuni/uploaded-head >>"$scratch/input"
git cat-file --batch-check='has %(objectname)' <"$scratch/input"
shallow=$(git rev-parse --git-path shallow)
[ ! -e "$shallow" ] || sed 's/^/shallow /' "$shallow"
"""

RECEIVE = r"""
mkdir "$scratch/in"
tar -xmf "$scratch/input" --no-same-owner -C "$scratch/in"
rm "$scratch/input"
is_new=
if [ ! -e "$repository/.git" ]; then
  is_new=yes
  command git init -q "--object-format=$format" "--initial-branch=$branch" "$repository"
fi
enter "$repository"
git index-pack --stdin --fix-thin <"$scratch/in/pack" >/dev/null

# Where the history that came has a gap, git must be told that it ends there.
shallow=$(git rev-parse --git-path shallow)
while read -r commit; do
  for parent in $(git cat-file commit "$commit" 2>/dev/null | sed -n '/^$/q; s/^parent //p'); do
    git cat-file -e "$parent" 2>/dev/null || grep -qs "$commit" "$shallow" || echo "$commit" >>"$shallow"
  done
done <"$scratch/in/shallow"

store=$(git rev-parse --git-path objects)/../lfs/objects
for object in "$scratch"/in/lfs-*; do
  [ -e "$object" ] || continue
  name=${object##*/lfs-}
  mkdir -p "$store/${name:0:2}/${name:2:2}"
  mv -f "$object" "$store/${name:0:2}/${name:2:2}/$name"
done
"""

# The session's own work is what it has changed since the last upload, or its start, and the checkout does not have.
GUARD = r"""
refuse() { [ -z "$is_new" ] || rm -rf .git; exit "$1"; }
names_between() { git diff-tree -r --name-only --ignore-submodules "$1" "$2" -- "${pathspec[@]}" | sort; }
read_last_upload
find_changes
stage_changes
if [ -z "$overwrite" ]; then
  now=$(git write-tree --missing-ok)
  start=$(git rev-parse -q --verify "$last_checkpoint:work" || git rev-parse -q --verify HEAD || empty_tree)
  names_between "$start" "$now" >"$scratch/done"
  names_between "$now" "$files" >"$scratch/replaced"
  comm -12 "$scratch/done" "$scratch/replaced" >"$scratch/lost"
  while read -r -d '' kind && IFS= read -r -d '' path && read -r -d '' _; do
    case $(git cat-file -t "$files:$path" 2>/dev/null) in
      blob | tree) [ "$kind" = refused ] || echo "$path" ;;
    esac
  done <"$scratch/odd" >>"$scratch/lost"
  [ ! -s "$scratch/lost" ] || { head -n 1000 "$scratch/lost"; refuse 94; }

  if git rev-parse -q --verify HEAD >/dev/null; then
    first=$(git rev-list --walk-reflogs HEAD | tail -n 1)
    uploaded=$(git rev-parse -q --verify refs/beeuni/uploaded-head || :)
    own=$(git rev-list -1 HEAD --not $head $uploaded $first "--exclude=*/$branch" --remotes)
    [ -z "$own" ] || refuse 95
  fi
fi
"""

# The real index goes first: if another git holds its lock, no file has changed yet.
TAKE_OVER = r"""
settings+=(-c lfs.skipdownloaderrors=true)
(unset GIT_INDEX_FILE; git read-tree --reset "$staged")
git read-tree --reset -u "$files"
if [ -n "$head" ]; then
  git update-ref -m 'beeuni: upload a checkout' HEAD "$head"
  git update-ref refs/beeuni/uploaded-head "$head"
else
  git update-ref -d HEAD
fi
if [ "$(git config --type=bool core.sparseCheckout)" = true ]; then
  # What is not committed exists nowhere else, so it is written even outside a sparse checkout.
  (unset GIT_INDEX_FILE; git sparse-checkout reapply)
  git diff-tree -r -z --name-only --diff-filter=d "${head:-$(empty_tree)}" "$files" >"$scratch/list"
  git update-index -z --no-skip-worktree --stdin <"$scratch/list"
  git checkout-index -f -z --stdin <"$scratch/list"
fi
unset GIT_INDEX_FILE
git merge --quit
git update-index -q --ignore-submodules --refresh >/dev/null || :
"""

RECORD = r"""
save_checkpoint
echo "$id $checkpoint" >"$record"
printf %s "$checkpoint" >"$scratch/output"
"""


@frozen
class Commits:
    """A checkout, as commits that are on no branch."""

    head: str | None
    """None if it has no commit yet."""
    staged: str
    files: str
    """It also names the submodules' own, so it is the id of the whole upload."""


@frozen
class Stock:
    """What a repository in the sandbox has."""

    objects: set[str] = field(factory=set)
    shallow: set[str] = field(factory=set)
    """The commits whose parents it lacks."""
    last_upload: str = ""
    last_checkpoint: str = ""
    has_lfs: bool = False


def probe(repository: str) -> str:
    """Its input is the ids of some objects, one to a line."""
    return snapshot.script(LAST_UPLOAD + PROBE, repository)


def read_stock(output: bytes) -> Stock:
    rows: dict[str, list[str]] = {"has": [], "shallow": [], "last": [], "lfs": []}
    for line in output.decode(errors="replace").splitlines():
        kind, *values = line.split()
        rows.get(kind, []).extend(values)
    last_upload, last_checkpoint = rows["last"] if len(rows["last"]) == 2 else ("", "")
    return Stock(set(rows["has"]), set(rows["shallow"]), last_upload, last_checkpoint, has_lfs=bool(rows["lfs"]))


def install(repository: str, branch: str, commits: Commits, *, overwrite: bool, is_whole: bool) -> str:
    """Its input is the archive, and its output a checkpoint. Until the upload `is_whole`, a repeat does it again."""
    return snapshot.script(
        LAST_UPLOAD + RECEIVE + GUARD + TAKE_OVER + RECORD,
        repository,
        branch=branch,
        format="sha256" if len(commits.files) == 64 else "sha1",
        head=commits.head or "",
        staged=commits.staged,
        files=commits.files,
        id=commits.files if is_whole else "unfinished",
        overwrite="yes" if overwrite else "",
    )


def finish(repository: str, commits: Commits) -> str:
    """Records an upload once its submodules are there too. Its output is a checkpoint."""
    return snapshot.script(f'{LAST_UPLOAD}enter "$repository"; read_last_upload{RECORD}', repository, id=commits.files)


def check(repository: str, result: ExecResult) -> None:
    if result.exit_code in (HOLDS_WORK, HOLDS_COMMITS):
        names = [os.path.normpath(f"{repository}/{name}") for name in result.stdout.splitlines()]
        work = f"changes to {snapshot.listed(names)}" if result.exit_code == HOLDS_WORK else "commits"
        raise ApiError(
            f"the session has {work} that your checkout lacks. Bring its work home with diff().apply(),"
            " or pass overwrite=True to give it up",
            code="WORKSPACE_CHANGED",
        )
    snapshot.check(result)
