"""The tree of commands, and the one place where their errors become a line and a status."""

import io
import os
import signal
import sys
from typing import Literal

from cyclopts import App, CycloptsError, Parameter, UnknownOptionError

from beeuni import __version__

from . import _change_requests, _changes, _coding, _files, _sessions, _strays
from ._chat import chat
from ._doctor import doctor
from ._exits import EXPECTED, CommandError, Exit, Terminated, explain
from ._mcp import mcp
from ._run import run
from ._serve import serve
from ._stop import stop
from ._terminal import note, one_line, write
from ._transcript import transcript

app = App(
    name="beeuni",
    help="Run coding-agent sessions on Beeuni. The deployment is BEEUNI_API_URL, and the key is BEEUNI_API_KEY.",
    version=__version__,
    help_format="plaintext",
    # A value that looks like JSON stays the text that was typed.
    default_parameter=Parameter(negative=(), show_default=False, json_list=False, json_dict=False),
)
app.command(run)
app.command(chat)
app.command(_coding.exec_)
app.command(_changes.diff)
app.command(_changes.apply)
app.command(_changes.commit)
app.command(_coding.abort)
app.command(mcp)
app.command(serve)
app.command(doctor)
app.command(transcript)

app.command(sessions := App(name="sessions", help="Create, list, change, stop and delete sessions."))
sessions.command(_sessions.new)
sessions.command(_sessions.list_)
sessions.command(_sessions.show)
sessions.command(_sessions.update)
sessions.command(stop)
sessions.command(_sessions.delete)

app.command(change_requests := App(name="change-requests", help="Propose, review and merge a session's branch."))
change_requests.command(_change_requests.open_)
change_requests.command(_change_requests.list_)
change_requests.command(_change_requests.diff)
change_requests.command(_change_requests.merge)
change_requests.command(_change_requests.close)

app.command(files := App(name="files", help="Move files in and out of a session's sandbox."))
files.command(_files.ls)
files.command(_files.get)
files.command(_files.put)


@app.command
def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print the script with which a shell completes these commands.

    Args:
        shell: The shell that reads it.
    """
    write(app.generate_completion(shell=shell) + "\n")


def prepare_process() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if (stream := getattr(sys, name)) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif not stream.isatty():  # whatever the console's code page is
            stream.reconfigure(encoding="utf-8", errors="replace")
        else:  # an escape tells which character the terminal lacks, and a ? would not
            stream.reconfigure(errors="replace" if mode == "r" else "backslashreplace")
    # Under PYTHONUNBUFFERED, a write that a full disk or a closed pipe cuts short raises nothing.
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        sys.stdout = open(1, "w", encoding=sys.stdout.encoding, errors="replace", closefd=False)  # noqa: SIM115
    # A CI job's cancellation or a closed window cleans up as Ctrl-C does. A signal that is ignored stays so.
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: object) -> None:
    if number == signal.SIGINT and os.isatty(2):
        os.write(2, b"\n")  # after the terminal's echo of ^C
    raise KeyboardInterrupt if number == signal.SIGINT else Terminated


def execute(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would fail too
        return Exit.CLOSED_PIPE
    except EXPECTED as error:
        status, message = explain(error)
        note(f"beeuni: {one_line(message)}", "red")
        return status


def _dispatch(arguments: list[str]) -> int:
    try:
        command, bound, _ = app.parse_args(_strays.settle(arguments), print_error=False, exit_on_error=False)
    except CycloptsError as error:
        name = " ".join(["beeuni", *(error.command_chain or ())])
        if isinstance(error, UnknownOptionError) and name == "beeuni exec":
            fix = "put -- before the command, or see `beeuni exec --help`"
            raise CommandError(f"{str(error).rstrip('.')}; {fix}") from error
        if isinstance(error, UnknownOptionError) and " " in error.token.value:
            raise CommandError("text that starts with - reads as an option; put -- before it") from error
        if error.argument and error.argument.name == "--agent":
            raise CommandError("--agent takes echo or opencode, for the local server; see also --agent-name") from error
        raise CommandError(f"{str(error).rstrip('.')}; see `{name} --help`") from error
    return command(*bound.args, **bound.kwargs) or 0
