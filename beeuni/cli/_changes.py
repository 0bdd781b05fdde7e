"""`beeuni diff`, `apply` and `commit`."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

from cyclopts import Parameter
from rich.console import Console

import beeuni

from ._exits import CommandError
from ._options import Json, Keep, ProjectId, SessionId, open_session
from ._sandbox import awake
from ._terminal import coloured_diff, note, one_line, spelled_out, write, write_json, write_table

Uncommitted: TypeAlias = Annotated[bool, Parameter(help="Only the changes since the session's last commit.")]
Since: TypeAlias = Annotated[str | None, Parameter(help="Only the changes since this checkpoint, which --here prints.")]
Paths: TypeAlias = Annotated[list[str] | None, Parameter(help="Only this file, folder or pattern. Repeatable.")]
_BINARY_DATA = re.compile(r"^GIT binary patch\n.*?(?=^diff --git |\Z)", re.MULTILINE | re.DOTALL)
# The SDK's messages name its own arguments.
FLAGS = {
    "uncommitted=True": "--uncommitted",
    "partial=True": "--partial",
    "call session.commit()": "run `beeuni commit`",
    "diff().apply(), or pass overwrite=True to give it up": "`beeuni apply`, or use a new session",
    "with session.upload_checkout(path)": "with --here",
}


def diff(
    session: SessionId,
    /,
    *,
    uncommitted: Uncommitted = False,
    since: Since = None,
    path: Paths = None,
    stat: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Print a session's changes against its base. A pipe gets a patch that `git apply` takes.

    Args:
        stat: Only list the files.
    """
    with open_session(project, session) as handle, awake(handle, keep), naming_flags():
        changes = handle.diff(uncommitted=uncommitted, since=since, paths=path)
    if json or stat:
        list_files(changes, json, with_patches=not stat)
    else:
        show_patch(changes)


def apply(
    session: SessionId,
    /,
    *,
    uncommitted: Uncommitted = False,
    since: Since = None,
    path: Paths = None,
    check: bool = False,
    partial: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Merge a session's changes into the git checkout that you are in: all of them, or none.

    Args:
        check: Only see whether they would apply.
        partial: Apply them although some, such as those in a submodule, are left out.
    """
    require_checkout()
    with naming_flags():
        with open_session(project, session) as handle, awake(handle, keep):
            changes = handle.diff(uncommitted=uncommitted, since=since, paths=path)
        changes.apply(check=check, partial=partial)
    list_files(changes, json)


def commit(
    session: SessionId,
    /,
    *,
    message: Annotated[str | None, Parameter(alias="-m")] = None,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Commit all that is in a session's workspace, and push its branch.

    Args:
        message: The commit's message.
    """
    with open_session(project, session) as handle, awake(handle, keep):
        result = handle.commit(message)
        if json:
            return write_json(result.to_dict())
        committed = "Committed" if result.committed else "Nothing to commit"
        pushed = "pushed" if result.pushed else "nothing to push" if result.nothing_to_do else "not pushed"
        head = f" Branch {result.branch} is at {result.head_sha}." if result.branch and result.head_sha else ""
        write(one_line(f"{committed}; {pushed}.{head}") + "\n")


def require_checkout() -> None:
    """Fail outside a checkout, before a sandbox is woken for it."""
    try:
        beeuni.Diff([]).apply(check=True)
    except ValueError as error:
        raise CommandError(f"run this in a git checkout of the project: {error}") from None


@contextmanager
def naming_flags() -> Iterator[None]:
    try:
        yield
    except beeuni.BeeuniError as error:
        for argument, flag in FLAGS.items():
            error.message = error.message.replace(argument, flag)
        error.args = (error.message,)
        raise


def show_patch(changes: "beeuni.Diff") -> None:
    if not changes.files:
        note("[diff] no changes")
    else:
        write_patch(changes.patch)


def write_patch(patch: str) -> None:
    if sys.stdout.isatty():
        lines = without_binary_data(patch).removesuffix("\n").split("\n")
        Console(soft_wrap=True).print(coloured_diff(lines))
    else:
        write(patch)


def without_binary_data(patch: str) -> str:
    return _BINARY_DATA.sub("(binary)\n", patch)


def _file_summary(file: "beeuni.FileDiff") -> dict[str, Any]:
    return {"path": file.path, "status": file.status, "additions": file.additions, "deletions": file.deletions}


def list_files(changes: "beeuni.Diff", json: bool, *, with_patches: bool = False) -> None:
    if json:
        summary = {"files": list(map(_file_summary, changes.files)), "left_out": changes.left_out}
        write_json(changes.to_dict() if with_patches else summary)
    elif changes.files:
        rows = (
            (file.status, f"+{file.additions}", f"-{file.deletions}", spelled_out(file.path)) for file in changes.files
        )
        write_table([""] * 4, rows, unwrapped=3)
    else:
        note("[diff] no changes")
