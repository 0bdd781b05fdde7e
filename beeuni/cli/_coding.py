"""`beeuni exec` and `abort`."""

import sys
import threading

import beeuni

from ._exits import CommandError
from ._options import Json, Keep, Positive, ProjectId, SessionId, open_session
from ._sandbox import awake, is_off
from ._terminal import note, write, write_json

NOT_FOUND_BY_SHELL = 127
MOST_INPUT_BYTES = 2**30
SLOW_INPUT_SECONDS = 2.0
ADVICE = "have the command write a file, and use `beeuni files get`"


def exec_(
    session: SessionId,
    /,
    *command: str,
    cwd: str | None = None,
    env: list[str] | None = None,
    timeout: Positive = None,
    no_stdin: bool = False,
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
        no_stdin: Leave stdin unread, as when it belongs to a shell loop or never ends.
    """
    if not command:
        raise CommandError("no command: give one as in `beeuni exec SESSION -- pytest -q`")
    if bare := [pair for pair in env or () if "=" not in pair]:
        raise CommandError(f"--env takes NAME=value, not {bare[0]!r}")
    variables = dict(pair.split("=", 1) for pair in env or ())
    piped = None if no_stdin else _read_stdin()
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


def _read_stdin() -> bytes | None:
    """Return what is piped in or redirected. A terminal is left alone."""
    if sys.stdin.isatty():
        return None
    hint = threading.Timer(SLOW_INPUT_SECONDS, note, ["[exec] waiting for stdin to end; --no-stdin leaves it unread"])
    hint.start()
    try:
        piped = sys.stdin.buffer.read(MOST_INPUT_BYTES + 1)
    finally:
        hint.cancel()
    if len(piped) > MOST_INPUT_BYTES:
        raise CommandError(f"stdin holds over {MOST_INPUT_BYTES >> 30} GiB; send it with `beeuni files put`")
    return piped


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
