"""One command in the sandbox: its checked arguments, the requests that run it once, and how it ended."""

from __future__ import annotations

import base64
import os
import posixpath
import re
import secrets
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from attrs import Factory, frozen

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, ExecError
from ...types import ExecResult, OutputChunk
from .. import checks
from ..http import retry
from ..transfer import paths
from . import job_scripts
from .job_output import Follower, read_section

Command: TypeAlias = str | Sequence[str | os.PathLike[str]]

LONGEST_TIMEOUT = 24 * 3600.0
# Linux takes 128 KiB in one variable.
MOST_PROGRAM_BYTES = 120_000
# The route cuts each stream at 2 MiB.
KEPT_BYTES = 2_000_000
MOST_OUTPUT_KIB = 2**20
# Input up to this size travels in the request, as base64 in one variable.
MOST_INLINE_INPUT = 90_000
# A live job is asked for new output at most this often. As base64, one chunk fills a reply.
LIVE_MILLISECONDS = 1000
CHUNK_BYTES = 1_500_000
# Live output that waits beyond this is skipped, or a flood would take many minutes to read.
MOST_BYTES_BEHIND = 16_000_000
# An older proxy repeats a request after 15 s.
HOLD_SECONDS = 10
CANCEL_HOLD_SECONDS = 3
# How long after its timeout a job must have ended.
GRACE_SECONDS = 60.0
PATIENCE = 60.0
ASLEEP = ("stopped", "failed", "completed")
LOST = "the sandbox lost the command, as happens when it stops or restarts; it may have run in part"


@frozen
class Report:
    """What one reply says of a job."""

    state: str
    chunks: Sequence[OutputChunk] = Factory(list)
    """The output of a live job that no earlier report had."""
    result: ExecResult | None = None

    @property
    def is_last(self) -> bool:
        return self.state not in ("running", "catching_up", "unknown")


class Job:
    """Every request that it builds is safe to repeat."""

    def __init__(
        self,
        command: Command,
        *,
        timeout: checks.Seconds,
        cwd: paths.RemotePath | None = None,
        env: Mapping[str, str] | None = None,
        input: bytes = b"",
        live: bool = False,
    ) -> None:
        self._input = input
        self._input_file = ""
        self._live = live
        self._stdout = Follower("stdout")
        self._stderr = Follower("stderr")
        self._lacks_report = False
        """Whether the last reply had none."""
        self._program = _program(command, {} if env is None else checks.mapping("env", env))
        self._folder = "." if cwd is None else from_workspace(paths.absolute("cwd", cwd))
        self._seconds = checks.seconds("timeout", timeout)
        if not 0 < self._seconds <= LONGEST_TIMEOUT:
            raise ValueError(f"timeout must be over 0 seconds and at most 24 hours, not {self._seconds:g} s")
        self._id = secrets.token_hex(16)
        self.may_have_started = False
        self._overdue_at: float | None = None
        """Set once the job is known to have started."""

    def read_input_from(self, path: str) -> None:
        """Take the input from this copy of it in the sandbox. The job removes the copy's folder."""
        self._input = b""
        self._input_file = from_workspace(path)

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Note whether the request that is sent within may have started the job."""
        earlier, self.may_have_started = self.may_have_started, True
        try:
            yield
        except ApiError as error:
            self.may_have_started = earlier or (retry.may_have_acted(error) and not retry.missed_runtime(error))
            raise

    def next_request(self, sandbox_id: str) -> Call[models.ExecReply]:
        """Wait a while for the job's end, and start it first unless it is known to run."""
        live = "yes" if self._live else ""
        if self._overdue_at:
            return self._request(sandbox_id, "", hold=HOLD_SECONDS, live=live)
        # The program and its input may hold secrets, and other processes can read a shell's arguments.
        return self._request(
            sandbox_id,
            job_scripts.START,
            {"BEEUNI_PROGRAM": self._program, "BEEUNI_STDIN": base64.b64encode(self._input).decode(), "OLDPWD": ""},
            hold=HOLD_SECONDS,
            live=live,
            input_file=self._input_file,
            runner=job_scripts.RUNNER,
            seconds=f"{self._seconds:.3f}",
            most_bytes=MOST_OUTPUT_KIB * 1024,
            folder=self._folder,
        )

    def cancel_request(self, sandbox_id: str) -> Call[models.ExecReply]:
        return self._request(sandbox_id, job_scripts.CANCEL, hold=CANCEL_HOLD_SECONDS, live="")

    def read(self, reply: models.ExecReply, now: float) -> Report:
        output = reply.value
        if output is None:
            error = reply.error or models.ExecFailure()
            raise ApiError(f"the sandbox could not run the command: {error.message}", code=error.code)
        self._overdue_at = self._overdue_at or now + self._seconds + GRACE_SECONDS
        mark = f"<{self._id}>"
        header = re.search(rf"{mark} ([a-z_]+) (\d+)\n", output.stdout)
        if header and header[1] == "no_room":
            return Report("no_room")
        if header is None or output.exit_code:
            # A restart kills the shell that waits, and so may a command. The next request finds out which it was.
            if self._lacks_report:
                raise ApiError(f"the sandbox's shell gave no report: {output.stderr[-500:]!r}", code="INVALID_RESPONSE")
            self._lacks_report = True
            return Report("unknown")
        self._lacks_report = False

        state = "lost" if header[1] == "running" and now >= self._overdue_at else header[1]
        out = read_section(mark, output.stdout)
        err = read_section(mark, output.stderr)
        if state in ("running", "catching_up", "lost"):
            return Report(state, self._stdout.read_new(out) + self._stderr.read_new(err))
        result = ExecResult(int(header[2]), out.text, err.text, truncated=not (out.is_whole and err.is_whole))
        return Report(state, self._stdout.read_last(out) + self._stderr.read_last(err), result)

    def result_of(self, last: Report) -> ExecResult:
        """Raises `ExecError` if the job did not end by itself."""
        match last.state:
            case "exited" if last.result:
                return last.result
            case "timeout":
                message = f"the command was ended after {self._seconds:g} s; `timeout` sets the limit"
                raise ExecError(message, code="TIMEOUT", result=last.result)
            case "output":
                message = "the command was ended for writing over 1 GiB"
                raise ExecError(message, code="OUTPUT_LIMIT", result=last.result)
            case "no_folder":
                raise ExecError(f"cwd is no folder in the sandbox: {self._folder!r}", code="NOT_STARTED")
            case "no_room":
                message = "the sandbox's disk is too full to start a command; make room with `session.files.remove`"
                raise ExecError(message, code="NOT_STARTED")
        raise ExecError(LOST, code="INTERRUPTED")

    def _request(
        self, sandbox_id: str, action: str, env: dict[str, str] | None = None, **values: object
    ) -> Call[models.ExecReply]:
        command = script(
            job_scripts.COMMON + job_scripts.LOCATE + action + job_scripts.WAIT,
            id=self._id,
            kept_bytes=KEPT_BYTES,
            chunk_bytes=CHUNK_BYTES,
            most_behind=MOST_BYTES_BEHIND,
            live_ms=LIVE_MILLISECONDS,
            out_seen=self._stdout.seen,
            err_seen=self._stderr.seen,
            **values,
        )
        args = models.ExecArguments(command=command, env=env)
        return api.exec_command(sandbox_id, body=models.ExecRequest(args=args))


def script(text: str, **values: object) -> str:
    """Return a bash script that starts by setting these variables. Their values stay text."""
    return " ".join(f"{name}={shlex.quote(str(value))}" for name, value in values.items()) + text


def from_workspace(path: str) -> str:
    """Return an absolute path as a command names it. Only a hosted sandbox has its workspace at `/workspace`."""
    inside = posixpath.commonpath([path, paths.WORKSPACE]) == paths.WORKSPACE
    return "." + path.removeprefix(paths.WORKSPACE) if inside else path


def input_bytes(input: str | bytes | None) -> bytes:
    """Check the argument `input`. Text is sent as UTF-8."""
    if isinstance(input, str):
        return _literal("input", input).encode()
    if not isinstance(input, bytes | bytearray | memoryview | None):
        raise checks.wrong_type("input", "text or bytes", input)
    return bytes(input or b"")


def stopped() -> ExecError:
    """Nothing on the wire says who stopped it, so this names the cause that nobody expects."""
    message = (
        "the sandbox stopped, and the command may have run in part. Unless someone stopped it, it stopped itself as"
        " idle: it does so 15 minutes after its boot or its last turn, even while a command runs."
        " Split the command, or have the agent run it within a turn"
    )
    return ExecError(message, code="INTERRUPTED")


def require_success(result: ExecResult, what: str = "the command") -> ExecResult:
    if result.exit_code:
        last_words = (result.stderr.strip() or result.stdout.strip())[-500:]
        message = f"{what} exited with {result.exit_code}" + (f": {last_words!r}" if last_words else "")
        raise ExecError(message, code="FAILED", result=result)
    return result


def _program(command: Command, env: dict[str, str]) -> str:
    """Return one line of bash. The variables are set in it, since a login profile would replace `PATH`."""
    if isinstance(command, str):
        arguments = [checks.text("command", command)]
    elif isinstance(command, Sequence) and not isinstance(command, bytes):
        words = [os.fspath(word) if isinstance(word, os.PathLike) else word for word in command]
        checks.text("command", words[0] if words else "")
        arguments = ['exec -- "$@"', "bash", *(_literal("each word of command", word) for word in words)]
    else:
        raise checks.wrong_type("command", "a string or a list of strings", command)
    if bad := [name for name in env if "=" in name]:
        raise ValueError(f"a name in env must not hold '=', as {bad[0]!r} does")
    variables = [f"{name}={_literal(f'env[{name!r}]', value)}" for name, value in env.items()]
    program = f'exec env -- {shlex.join(variables)} "$BASH" -c -- {shlex.join(arguments)}'
    if "\0" in program:
        raise ValueError("command and env must not hold a NUL character")
    if (size := len(program.encode())) > MOST_PROGRAM_BYTES:
        raise ValueError(f"command and env take {size} bytes; the limit is {MOST_PROGRAM_BYTES}, so upload a script")
    return program


def _literal(name: str, value: str) -> str:
    """Like `checks.text`, but it may be blank."""
    return value if isinstance(value, str) and not value.strip() else checks.text(name, value)
