"""Merges a diff into the user's checkout. The diff is an agent's work, so nothing in it is trusted.

git does the merge in an index that holds only the diff's paths, as they are on disk. No file changes until it is done.
"""

from __future__ import annotations

import base64
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .._core import checks
from .._core.workspace import patches
from .._core.workspace.snapshot import listed
from ..diffs import Diff, FileDiff
from ..errors import ApplyError, ApplyErrorCode
from .git import Checkout, GitError, as_lines, as_records
from .working_tree import WorkingTree

# The user's settings must not make git rewrite the patch's whitespace, or match it loosely.
APPLY = ("apply", "--whitespace=nowarn", "--no-ignore-whitespace")
# What `git ls-files -v` calls a file whose changes git sees: cached, or unmerged.
WATCHED = "HM"


class Entry(NamedTuple):
    mode: str
    blob: str


def apply_diff(diff: Diff, path: str | os.PathLike[str], *, check: bool, partial: bool) -> list[str]:
    checks.flag("check", check)
    checks.flag("partial", partial)
    with Checkout(path) as checkout:
        merge = Merge(diff, checkout)
        if diff.left_out and not partial:
            reasons = "; ".join(f"{path!r}: {reason}" for path, reason in list(diff.left_out.items())[:10])
            cause = f"the diff leaves out {reasons}. Pass partial=True for the rest"
            raise merge.refusal("LEFT_OUT", cause, list(diff.left_out))
        try:
            return merge.run(check=check) if diff.files else []
        except GitError as error:
            raise merge.refusal("CONFLICT", f"the changes do not fit this checkout: {error}", []) from None


class Merge:
    def __init__(self, diff: Diff, checkout: Checkout) -> None:
        self._diff = diff
        self._checkout = checkout
        self._tree = WorkingTree(checkout.root)
        self._headers = {file.path: patches.header(file.patch) for file in diff.files}

    def run(self, *, check: bool) -> list[str]:
        """Return the paths that change."""
        self._refuse_unsound_patches()
        tags = self._stage_local_files()
        absent = [name for name, tag in tags.items() if tag in "Ss" and not self._tree.has_file(name)]
        self._refuse("CONFLICT", "your sparse checkout lacks {}, which `git sparse-checkout add` brings", absent)
        ours = self._entries()
        files = [file for file in self._diff.files if not self._is_applied(file, ours.get(file.path))]
        self._refuse_hidden_files([file.path for file in files], tags)
        merged = self._merge(files, ours)

        removed = ours.keys() - merged.keys()
        written = [name for name, entry in merged.items() if entry != ours.get(name)]
        changed = sorted([*written, *removed])
        unlisted = sorted(set(changed).difference(file.path for file in files))
        self._refuse("INVALID_PATCH", "the patch touches files that the diff does not list: {}", unlisted)
        self._refuse("CONFLICT", "{} of yours is in the way", self._tree.in_the_way(written, removed))
        sources = self._render(written, merged)
        self._refuse("CONFLICT", "{} changed during the merge", self._tree.changed_since_seen(changed))
        if not check:
            self._tree.replace(sources, removed)
        return changed

    def refusal(self, code: ApplyErrorCode, cause: str, paths: list[str]) -> ApplyError:
        message = f"{cause}; nothing was changed"
        if session := self._diff.session_id:
            arguments = f"{session} --since {self._diff.since}" if self._diff.since else session
            message += (
                f". The work is still in the session: `beeuni apply {arguments}` tries again,"
                " and `beeuni diff` with the same arguments prints it"
            )
        return ApplyError(message, code=code, paths=paths)

    def _refuse(self, code: ApplyErrorCode, cause: str, paths: list[str]) -> None:
        """Raise if there are any such paths."""
        if paths:
            raise self.refusal(code, cause.format(listed(paths)), paths)

    def _refuse_unsound_patches(self) -> None:
        """git itself refuses a path outside the checkout, or in `.git`."""
        checkout = self._checkout
        modules = [file.path for file in self._diff.files if patches.has_submodule(file.patch)]
        self._refuse("LEFT_OUT", "a patch cannot carry a submodule or a nested repository: {}", modules)
        if checkout.git_folder.is_relative_to(checkout.root):
            folder = f"{checkout.git_folder.relative_to(checkout.root).as_posix()}/".casefold()
            inside = [name for name in self._headers if name.casefold().startswith(folder)]
            self._refuse("INVALID_PATCH", "the changes reach into git's own folder: {}", inside)

    def _stage_local_files(self) -> dict[str, str]:
        """Return how the user's index tags those of the diff's paths that it has."""
        checkout, tags, known = self._checkout, {}, []
        for row in checkout.records(
            "ls-files", "-z", "--stage", "-v", env={"GIT_INDEX_FILE": str(checkout.users_index)}
        ):
            details, _, name = row.partition("\t")
            if name in self._headers:
                tags[name], mode, blob, _ = details.split()
                if self._tree.has_file(name):
                    known.append(f"{mode} {blob}\t{name}")
        # An earlier entry tells git a file's mode and its line endings, where the disk does not.
        checkout.run("update-index", "-z", "--index-info", stdin=as_records(known))
        present = filter(self._tree.has_file, self._headers)
        checkout.run("update-index", "-z", "--add", "--stdin", stdin=as_records(present))
        return tags

    def _entries(self) -> dict[str, Entry]:
        rows = (row.partition("\t") for row in self._checkout.records("ls-files", "-z", "--stage"))
        return {name: Entry(*details.split()[:2]) for details, _, name in rows}

    def _is_applied(self, file: FileDiff, ours: Entry | None) -> bool:
        header = self._headers[file.path]
        if ours is None:
            return file.status == "deleted"
        if file.status == "deleted" or header.new_mode not in (None, ours.mode):
            return False
        if header.new_id is None:
            return header.new_mode is not None
        if ours.blob.startswith(header.new_id):
            return True
        path = self._checkout.root / file.path
        return (
            file.content is not None and not path.is_symlink() and path.read_bytes() == base64.b64decode(file.content)
        )

    def _refuse_hidden_files(self, names: list[str], tags: dict[str, str]) -> None:
        """git shows no change to these, so the user could neither review it nor undo it."""
        present = [name for name in names if self._tree.has_file(name)]
        hidden = [name for name in present if tags.get(name, "H") not in WATCHED]
        if untracked := [f"./{name}" for name in present if name not in tags]:
            with suppress(GitError):  # it ignores none of them
                ignored = self._checkout.records(
                    "check-ignore", "-z", "--no-index", "--stdin", stdin=as_records(untracked)
                )
                hidden += [name.removeprefix("./") for name in ignored]
        why = "git ignores them, or they are marked skip-worktree or assume-unchanged"
        self._refuse("CONFLICT", f"you may have local changes in {{}}: {why}", hidden)

    def _merge(self, files: list[FileDiff], ours: dict[str, Entry]) -> dict[str, Entry]:
        conflict = "your local changes in {} conflict with the session's"
        self._refuse(
            "CONFLICT", conflict, [file.path for file in files if not self._can_merge(file, ours.get(file.path))]
        )
        if not files:
            return ours
        self._store_originals([file for file in files if not self._is_untouched(file, ours.get(file.path))])
        patch = "".join(file.patch for file in files).encode(errors="surrogateescape")
        try:
            self._checkout.run(*APPLY, "--cached", "--3way", stdin=patch)
        except GitError:
            unmerged = {row.partition("\t")[2] for row in self._checkout.records("ls-files", "-z", "--unmerged")}
            self._refuse("CONFLICT", conflict, sorted(unmerged))
            raise
        return self._entries()

    def _can_merge(self, file: FileDiff, ours: Entry | None) -> bool:
        """Rule out the conflicts that are not between lines."""
        header = self._headers[file.path]
        if ours is None or file.status == "added":
            return ours is None and file.status == "added"
        is_untouched = self._is_untouched(file, ours)
        if header.removed_mode:
            return is_untouched and ours.mode == header.removed_mode
        return is_untouched or (file.content is None and ours.mode.startswith("100"))

    def _is_untouched(self, file: FileDiff, ours: Entry | None) -> bool:
        """Whether the local file has the bytes that the session started from."""
        old_id = self._headers[file.path].old_id
        return ours is None or old_id is None or ours.blob.startswith(old_id)

    def _store_originals(self, files: list[FileDiff]) -> None:
        """Where git has no earlier text to merge from, the patch must fit line for line."""
        saved: list[Path] = []
        for file in files:
            if file.original is not None:
                saved.append(self._checkout.scratch / f"original-{len(saved)}")
                saved[-1].write_bytes(base64.b64decode(file.original))
        if saved:
            self._checkout.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=as_lines(map(str, saved)))

    def _render(self, names: list[str], merged: dict[str, Entry]) -> dict[str, Path]:
        """Write the new files outside the checkout, through the user's filters and with their line endings."""
        folder = self._checkout.scratch / "new"
        contents = {file.path: file.content for file in self._diff.files if file.content is not None}
        sources = {name: folder / name for name in names}
        from_git = [name for name in names if name not in contents]
        self._checkout.run(
            "checkout-index", f"--prefix={folder.as_posix()}/", "-z", "--stdin", stdin=as_records(from_git)
        )
        for number, name in enumerate(contents.keys() & sources.keys()):
            sources[name] = self._checkout.scratch / f"content-{number}"
            sources[name].touch(0o777 if merged[name].mode == "100755" else 0o666)
            sources[name].write_bytes(base64.b64decode(contents[name]))
        return sources
