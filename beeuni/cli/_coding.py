"""`beeuni exec`, `diff`, `commit`, `abort` and `apply`."""

import sys
from typing import Annotated, Any, TypeAlias

from cyclopts import Parameter
from rich.console import Console

import beeuni

from ._checkout import Checkout
from ._exits import CommandError, Exit
from ._options import Json, Keep, Positive, ProjectId, SessionId, open_session
from ._sandbox import awake, is_off
from ._terminal import coloured_diff, note, one_line, spelled_out, write, write_json, write_table

Uncommitted: TypeAlias = Annotated[bool, Parameter(help="Only the changes since the session's last commit.")]
NOT_FOUND_BY_SHELL = 127


def exec_(
    session: SessionId,
    /,
    *command: str,
    cwd: str | None = None,
    env: list[str] | None = None,
    timeout: Positive = None,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> int:
    """Run a command in a session's sandbox, and exit with its status.

    Args:
        command: A program and its arguments, after --. No shell reads them: for one, run bash -c '...'.
        cwd: Where it runs. Default is the workspace.
        env: A variable to add, as NAME=value. Repeatable.
        timeout: Seconds that it may run. Default is 600.
    """
    if not command:
        raise CommandError("no command: give one as in `beeuni exec SESSION -- pytest -q`")
    if bare := [pair for pair in env or () if "=" not in pair]:
        raise CommandError(f"--env takes NAME=value, not {bare[0]!r}")
    variables = dict(pair.split("=", 1) for pair in env or ())
    with open_session(project, session) as handle, awake(handle, keep):
        try:
            result = handle.exec(command, cwd=cwd, env=variables, timeout=timeout or 600)
        except beeuni.ExecError as error:
            if error.result:
                _show_output(error.result, json)
            raise
        _show_output(result, json)
    if result.exit_code == NOT_FOUND_BY_SHELL and " " in command[0]:
        note("[exec] the first word names the program; for a shell line, run bash -c '...'")
    return result.exit_code


def _show_output(result: beeuni.ExecResult, json: bool) -> None:
    if json:
        return write_json(result.to_dict())
    write(result.stdout)
    write(result.stderr, sys.stderr)
    advice = "have the command write a file, and use `beeuni files get`"
    if result.truncated:
        note(f"[exec] the output is too long, and has lost its start; {advice}", "yellow")
    elif "\N{REPLACEMENT CHARACTER}" in result.stdout and not sys.stdout.isatty():
        note(f"[exec] bytes that are not UTF-8 were replaced; {advice}", "yellow")


def diff(
    session: SessionId,
    /,
    *,
    uncommitted: Uncommitted = False,
    stat: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Print a session's changes against its base. A pipe gets a patch that `git apply` takes.

    Args:
        stat: Only list the files.
    """
    changes = _read_diff(project, session, keep, uncommitted)
    if json or stat:
        _list_files(changes, json, with_patches=not stat)
    else:
        show_patch(changes)


def _read_diff(project: str | None, session: str, keep: bool, uncommitted: bool) -> "beeuni.Diff":
    with open_session(project, session) as handle, awake(handle, keep):
        try:
            return handle.diff(uncommitted=uncommitted)
        except beeuni.ApiError as error:
            if error.code == "NO_MERGE_BASE":
                raise CommandError(str(error).replace("uncommitted=True", "--uncommitted"), Exit.FAILED) from error
            raise


def show_patch(changes: "beeuni.Diff") -> None:
    if not changes.files:
        note("[diff] no changes")
    elif not sys.stdout.isatty():
        write(changes.patch)
    else:
        console = Console(soft_wrap=True)
        for file in changes.files:
            text, is_binary, _ = file.patch.partition("\nGIT binary patch\n")
            console.print(coloured_diff(text.removesuffix("\n").split("\n") + ["(binary)"] * bool(is_binary)))


def file_summary(file: "beeuni.FileDiff") -> dict[str, Any]:
    return {name: value for name, value in file.to_dict().items() if name != "patch"}


def _list_files(changes: "beeuni.Diff", json: bool, *, with_patches: bool = False) -> None:
    if json:
        write_json(changes.to_dict() if with_patches else {"files": list(map(file_summary, changes.files))})
    elif changes.files:
        rows = (
            (file.status, f"+{file.additions}", f"-{file.deletions}", spelled_out(file.path)) for file in changes.files
        )
        write_table([""] * 4, rows, unwrapped=3)
    else:
        note("[diff] no changes")


def apply(
    session: SessionId,
    /,
    *,
    uncommitted: Uncommitted = False,
    check: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Put a session's changes into the git checkout that you are in: all of them, or none.

    Args:
        check: Only see whether they would apply.
    """
    checkout = Checkout()
    changes = _read_diff(project, session, keep, uncommitted)
    if changes.files:
        checkout.check(changes) if check else checkout.apply(changes)
    _list_files(changes, json)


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
        handle.ensure_ready()
        result = handle.commit(message)
        if json:
            return write_json(result.to_dict())
        committed = "Committed" if result.committed else "Nothing to commit"
        pushed = "pushed" if result.pushed else "nothing to push" if result.nothing_to_do else "not pushed"
        head = f" Branch {result.branch} is at {result.head_sha}." if result.branch and result.head_sha else ""
        write(one_line(f"{committed}; {pushed}.{head}") + "\n")


def abort(session: SessionId, /, *, project: ProjectId = None) -> None:
    """Abort the turn that is running in a session. The sandbox stays up, and a prompt that waits goes next."""
    with open_session(project, session) as handle:
        if is_off(handle):
            return note(f"No turn is running in {session}: its sandbox is off.")
        handle.abort()
    note(f"Aborted the turn in {session}, if one was running.")
