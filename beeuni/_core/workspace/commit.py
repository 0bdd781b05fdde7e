"""What must hold before the server commits a workspace, which it does blindly, and what its refusals mean."""

from __future__ import annotations

import re
import shlex

from ...errors import ApiError
from ...types import ExecResult
from . import snapshot

UNRESOLVED, REBASING, NESTED, ATTACHED = 94, 95, 96, 97

# The server stages everything that git does not ignore.
IGNORE_ATTACHMENTS = r"""
if [ -d "$attachments" ] && [ ! -L "$attachments" ] && [ ! -L "${attachments%/*}" ]; then
  [ -e "$attachments/.gitignore" ] || [ -L "$attachments/.gitignore" ] || echo '*' >"$attachments/.gitignore"
fi
enter "$repository" || exit 0
exclude=$(git rev-parse --git-path info/exclude)
mkdir -p "${exclude%/*}"
for pattern in "${patterns[@]}"; do
  grep -qsxF "/$pattern" "$exclude" || printf '\n/%s\n' "$pattern" >>"$exclude"
  theirs+=(":(glob)$pattern" ":(glob)$pattern/**")
done
"""

# A conflict between lines counts as resolved once its markers are gone, whether or not the file was staged.
REFUSE_CONFLICTS = r"""
is_there() { [ -e "$(git rev-parse --git-path "$1")" ]; }
has_markers() { grep -aqs '^<<<<<<< ' "./$1" && grep -aqs '^>>>>>>> ' "./$1"; }
if is_there rebase-merge || is_there rebase-apply; then exit 95; fi
git ls-files -z --unmerged >"$scratch/list"
while IFS= read -r -d '' entry; do
  path=${entry#*$'\t'}
  [ -e "$path" ] || [ -L "$path" ] || continue
  if has_markers "$path" || [ -L "$path" ] || { [ -s "$path" ] && ! grep -Iq '' "./$path"; } ||
    ! git rev-parse -q --verify ":2:$path" >/dev/null || ! git rev-parse -q --verify ":3:$path" >/dev/null; then
    printf '%s\0' "$path"
  fi
done <"$scratch/list" >"$scratch/unresolved"
for other in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD; do
  is_there "$other" || continue
  git diff-index -z --cached --name-only --diff-filter=d HEAD >"$scratch/list"
  while IFS= read -r -d '' path; do
    # A file that has markers on either side, such as a test of merges, may keep them.
    has_markers "$path" || continue
    git grep -q '^<<<<<<< ' HEAD "$other" -- ":(literal)$path" || printf '%s\0' "$path"
  done <"$scratch/list" >>"$scratch/unresolved"
done
[ ! -s "$scratch/unresolved" ] || { cat "$scratch/unresolved"; exit 94; }
"""

KEEP_OUT = r"""
head=$(git rev-parse -q --verify HEAD || :)
if [ -n "$head" ]; then
  uploaded=$(git rev-parse -q --verify refs/beeuni/uploaded-head || :)
  added=$(git log --reverse --format=%H --diff-filter=A HEAD --not --remotes $uploaded -- "$attachments")
  if [ -n "$added" ]; then
    printf %s "${added%%$'\n'*}"
    exit 97
  fi
fi
git diff-index -z --cached --name-only --diff-filter=A "${head:-$(empty_tree)}" -- "${theirs[@]}" >"$scratch/list"
[ ! -s "$scratch/list" ] || git update-index -z --force-remove --stdin <"$scratch/list"

find_changes
while read -r -d '' kind && IFS= read -r -d '' path && read -r -d '' _; do
  if [ "$kind" = repository ]; then printf '%s\0' "$path"; else printf '%s\0' "$path" >>"$scratch/output"; fi
done <"$scratch/odd" >"$scratch/nested"
[ ! -s "$scratch/nested" ] || { cat "$scratch/nested"; exit 96; }

# Of a repository that git tracks, a commit holds only the id of its HEAD, which may exist nowhere else.
has_own_commits() (
  enter "./$1" && [ -n "$(git rev-list -1 HEAD --not --remotes)" ] &&
    [[ $(git log --walk-reflogs --format=%gs HEAD) = *commit* ]]
)
git ls-files -z --stage | { grep -az ^160000 || :; } | while IFS= read -r -d '' entry; do
  path=${entry#*$'\t'}
  if has_own_commits "$path" 2>/dev/null; then printf '%s\0' "$path"; fi
done >>"$scratch/output"
"""

READ_HEAD = """enter "$repository" || exit 90; git rev-parse HEAD"""

_TRANSIENT = re.compile(r"resolve host|timed out|connect|hung up|RPC failed|error: (5\d\d|429)", re.IGNORECASE)


def preparation(repository: str) -> str:
    """Its output names what has changed that a commit cannot hold."""
    lists = f"\npatterns=({shlex.join(snapshot.NOT_WORK)}) theirs=()"
    steps = IGNORE_ATTACHMENTS + REFUSE_CONFLICTS + KEEP_OUT
    return snapshot.script(lists + steps, repository, attachments=snapshot.ATTACHMENTS)


def check(result: ExecResult) -> None:
    names = snapshot.listed(list(dict.fromkeys(result.stdout.split("\0")[:-1])))
    refusals = {
        UNRESOLVED: ("UNRESOLVED_MERGE", f"{names} still conflict; resolve and stage them, or abort the merge"),
        REBASING: ("UNRESOLVED_MERGE", "a rebase is under way; finish it, or run `git rebase --abort`"),
        NESTED: (
            "NESTED_REPOSITORY",
            f"a commit would lack the files in {names}; remove the .git folder there, or have git ignore it",
        ),
        ATTACHED: (
            "ATTACHMENT_COMMITTED",
            f"a commit of the agent's holds an attachment; `git reset --soft {result.stdout[:12]}^` undoes it"
            " and keeps the work",
        ),
    }
    if result.exit_code in refusals:
        code, cause = refusals[result.exit_code]
        raise ApiError(f"nothing was committed: {cause}", code=code)
    snapshot.check(result)


def check_head(repository: str, result: ExecResult, pushed: str | None) -> None:
    """`result` is that of `READ_HEAD`. Some servers commit the workspace itself, and miss a clone below it."""
    snapshot.check(result)
    if result.stdout.strip() != pushed:
        raise ApiError(
            f"this server commits only a repository at /workspace, so the session's branch lacks the work in"
            f" {repository!r}. It is still there: diff() reads it, and session.exec can run `git push` in that folder",
            code="NESTED_REPOSITORY",
        )


def explain(error: ApiError) -> None:
    """Name a conflict or a refused push. The server reports both as an outage, and a newer one even says to retry."""
    said = error.body.get("error") if isinstance(error.body, dict) else None
    if not isinstance(said, str):
        return
    if said.startswith(("git rebase", "git materialize conflict")):
        error.code = "MERGE_CONFLICT"
        advice = "the session's branch on the remote has changes that conflict; have the agent fetch and merge it"
    elif said.startswith("git push failed") and ("rejected" in said or not _TRANSIENT.search(said)):
        error.code = "PUSH_REJECTED"
        advice = (
            "the remote refused the push. If the branch has moved there, have the agent fetch and merge it;"
            " if a rule or a hook refused, change what it names"
        )
    else:
        return
    error.retryable = False
    _advise(error, f"{advice}. The work is still in the session, and diff() reads it")


def explain_change_request(error: ApiError) -> None:
    """Say why a session may have no branch, or nothing on it. The server names only the branch."""
    if error.status in (400, 422):
        _advise(error, "a change request holds only pushed work, so call session.commit() first")


def _advise(error: ApiError, advice: str) -> None:
    error.message = f"{error.message.rstrip('.')}; {advice}"
    error.args = (error.message,)
