"""`beeuni exec` and `abort`."""

import sys

import beeuni

from ._exits import CommandError
from ._options import Json, Keep, Positive, ProjectId, SessionId, open_session
from ._sandbox import awake, is_off
from ._terminal import note, write, write_json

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


def abort(session: SessionId, /, *, project: ProjectId = None) -> None:
    """Abort the turn that is running in a session. The sandbox stays up, and a prompt that waits goes next."""
    with open_session(project, session) as handle:
        if is_off(handle):
            return note(f"No turn is running in {session}: its sandbox is off.")
        handle.abort()
    note(f"Aborted the turn in {session}, if one was running.")
