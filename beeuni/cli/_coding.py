"""`beeuni exec` and `abort`."""

import select
import sys
from typing import Annotated

from cyclopts import Parameter

import beeuni

from ._exits import CommandError
from ._options import Json, Keep, Positive, ProjectId, SessionId, open_session
from ._sandbox import awake, is_off
from ._terminal import note, write, write_json

NOT_FOUND_BY_SHELL = 127
MOST_INPUT_BYTES = 2**30
QUIET_INPUT_SECONDS = 5.0
ADVICE = "have the command write a file, and use `beeuni files get`"


def exec_(
    session: SessionId,
    /,
    *command: str,
    cwd: str | None = None,
    env: list[str] | None = None,
    timeout: Positive = None,
    stdin: Annotated[bool | None, Parameter(negative="--no-stdin")] = None,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> int:
    """Run a command in a session's sandbox, and exit with its status.

    Its output is shown as it comes. What is piped in is read to its end first, and becomes its input.

    Args:
        command: A program and its arguments, after --. No shell reads them: for one, run bash -c '...'.
        cwd: Where it runs. Default is the workspace.
        env: A variable to add, as NAME=value. Repeatable.
        timeout: Seconds that it may run. Default is 600.
        stdin: Wait for the end of stdin, or leave it unread, as in a shell loop. Default is to give up on a pipe that
            is quiet for 5 seconds.
    """
    if not command:
        raise CommandError("no command: give one as in `beeuni exec SESSION -- pytest -q`")
    if bare := [pair for pair in env or () if "=" not in pair]:
        raise CommandError(f"--env takes NAME=value, not {bare[0]!r}")
    variables = dict(pair.split("=", 1) for pair in env or ())
    piped = _read_stdin(waits=bool(stdin)) if stdin or (stdin is None and _may_be_input()) else b""
    with open_session(project, session) as handle, awake(handle, keep):
        display = None if json else _Display()
        try:
            result = handle.exec(
                command, cwd=cwd, env=variables, input=piped, timeout=timeout or 600, on_output=display
            )
        except beeuni.ExecError as error:
            if json and error.result:
                write_json(error.result.to_dict())
            raise
        if json:
            write_json(result.to_dict())
    if result.exit_code == NOT_FOUND_BY_SHELL and " " in command[0]:
        note("[exec] the first word names the program; for a shell line, run bash -c '...'")
    return result.exit_code


def _may_be_input() -> bool:
    """A terminal is not, and neither is a file that something else has begun to read, as a shell loop does."""
    if sys.stdin.isatty():
        return False
    if sys.stdin.seekable() and sys.stdin.buffer.tell():
        note("[stdin] not read, since another command has begun it; --stdin sends the rest")
        return False
    return True


def _read_stdin(*, waits: bool) -> bytes:
    """Unless it `waits`, it gives up on a quiet pipe: one that a parent process has passed on may never end."""
    piped = bytearray()
    while waits or _is_ready():
        if not (chunk := sys.stdin.buffer.read1(2**20)):  # type: ignore[union-attr]
            if piped and not (waits or sys.stdin.seekable()):
                note(f"[stdin] {len(piped):,} bytes go to the command; in a shell loop, add --no-stdin")
            return bytes(piped)
        piped += chunk
        if len(piped) > MOST_INPUT_BYTES:
            raise CommandError(f"stdin holds over {MOST_INPUT_BYTES >> 30} GiB; send it with `beeuni files put`")
    advice = "--stdin waits for its end, and --no-stdin leaves it unread"
    if piped:
        raise CommandError(f"stdin went quiet before its end, so nothing was run; {advice}")
    note(f"[stdin] nothing came, so the command gets no input; {advice}", "yellow")
    return b""


def _is_ready() -> bool:
    """Wait a while for more of stdin, or for its end."""
    try:
        return sys.stdin.seekable() or bool(select.select([sys.stdin], [], [], QUIET_INPUT_SECONDS)[0])
    except OSError:  # Windows cannot tell of a pipe
        return False


class _Display:
    """Shows a command's output, and says where it is not what the command wrote."""

    def __init__(self) -> None:
        self._has_told_of_bytes = False

    def __call__(self, chunk: beeuni.OutputChunk) -> None:
        if chunk.skipped:
            note(f"[exec] {chunk.skipped:,} bytes of {chunk.stream} are missing here; {ADVICE}", "yellow")
        write(chunk.text, sys.stdout if chunk.stream == "stdout" else sys.stderr)
        is_altered = chunk.stream == "stdout" and "\N{REPLACEMENT CHARACTER}" in chunk.text
        if is_altered and not sys.stdout.isatty() and not self._has_told_of_bytes:
            self._has_told_of_bytes = True
            note(f"[exec] bytes that are not UTF-8 were replaced; {ADVICE}", "yellow")


def abort(session: SessionId, /, *, project: ProjectId = None) -> None:
    """Abort the turn that is running in a session. The sandbox stays up, and a prompt that waits goes next."""
    with open_session(project, session) as handle:
        if is_off(handle):
            return note(f"No turn is running in {session}: its sandbox is off.")
        handle.abort()
    note(f"Aborted the turn in {session}, if one was running.")
