"""Compares and merges the branches of the server's repository, which is the user's own."""

from pathlib import Path

from .._git import WORKSPACE_SETTINGS, GitError, git
from .._wire import Json, Refusal
from .folder import readable

STATUSES = {"A": "added", "D": "deleted"}
SETTINGS = [word for key, value in WORKSPACE_SETTINGS.items() for word in ("-c", f"{key}={value}")]


class Branches:
    def __init__(self, repo: Path) -> None:
        self._repo = repo

    def default(self) -> str:
        if name := self._git("branch", "--show-current"):
            return name
        raise Refusal(400, "the repository is on no branch, so base_ref is required")

    def compare(self, base_ref: str, head_ref: str) -> Json:
        return self._commits(self._tip(base_ref), self._tip(head_ref))

    def diff(self, base: str, head: str) -> Json:
        commits = self._commits(base, head)
        diff = ("diff-tree", "-r", "--no-renames", commits["merge_base"], head)
        statuses = self._git(*diff, "-z", "--name-status").split("\0")[:-1:2]
        files: list[Json] = []
        for status, row in zip(statuses, self._git(*diff, "-z", "--numstat").split("\0")[:-1], strict=True):
            added, deleted, path = row.split("\t", 2)
            counts = {"additions": int(added.replace("-", "0")), "deletions": int(deleted.replace("-", "0"))}
            files.append(
                {"path": readable(path), "old_path": None, "status": STATUSES.get(status, "modified"), **counts}
            )
        totals = {name: sum(file[name] for file in files) for name in ("additions", "deletions")}
        patch = readable(git(self._repo, *diff, "--patch"))
        return {**commits, "files": files, "files_changed": len(files), **totals, "patch": patch}

    def merge(self, base_ref: str, base: str, head: str, message: str) -> str:
        """Move the base branch, and return its new commit. Where it is checked out, the files follow."""
        merged = head if self._commits(base, head)["merge_base"] == base else self._merge_commit(base, head, message)
        ref = f"refs/heads/{base_ref}"
        if checkout := self._checkout_of(ref):
            # This refuses to replace a file that the user has not committed, an ignored one included.
            Branches(checkout)._git("merge", "--ff-only", "--no-overwrite-ignore", "--no-autostash", merged)
        else:
            self._git("update-ref", ref, merged, base)
        return merged

    def _merge_commit(self, base: str, head: str, message: str) -> str:
        try:
            tree = git(self._repo, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", base, head)
        except GitError as error:
            if conflicts := error.output.split("\0")[1:-1]:
                names = list(map(readable, conflicts))
                raise Refusal(409, "the branches conflict", code="MERGE_CONFLICT", conflicts=names) from None
            raise Refusal(409, f"merging needs git 2.38 or later: {error}") from None
        return self._git("commit-tree", "-p", base, "-p", head, "-m", message, tree.rstrip("\0"))

    def _checkout_of(self, ref: str) -> Path | None:
        for worktree in self._git("worktree", "list", "--porcelain", "-z").split("\0\0"):
            first, *details = worktree.split("\0")
            if f"branch {ref}" in details:
                return Path(first.removeprefix("worktree "))
        return None

    def _commits(self, base: str, head: str) -> Json:
        return {"base_sha": base, "head_sha": head, "merge_base": self._git("merge-base", base, head)}

    def _tip(self, branch: str) -> str:
        try:
            return git(self._repo, "show-ref", "--verify", "--hash", f"refs/heads/{branch}").strip()
        except (GitError, ValueError):
            raise Refusal(400, f"the repository has no branch {branch!r}") from None

    def _git(self, *arguments: str) -> str:
        try:
            return git(self._repo, *SETTINGS, *arguments).removesuffix("\n")
        except (GitError, ValueError) as error:
            raise Refusal(409, f"{arguments[0]}: {error}") from None
