"""One command in the sandbox: its checked arguments, the requests that run it once, and how it ended."""

from __future__ import annotations

import os
import posixpath
import re
import secrets
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, ExecError
from ...types import ExecResult
from .. import checks
from ..http import retry
from ..transfer import paths
from . import job_scripts

Command: TypeAlias = str | Sequence[str | os.PathLike[str]]

LONGEST_TIMEOUT = 24 * 3600.0
# Linux takes 128 KiB in one variable.
MOST_PROGRAM_BYTES = 120_000
# The route cuts each stream at 2 MiB.
KEPT_BYTES = 2_000_000
MOST_OUTPUT_KIB = 2**20
# An older proxy repeats a request after 15 s.
HOLD_SECONDS = 10
CANCEL_HOLD_SECONDS = 3
# How long after its timeout a job must have ended.
GRACE_SECONDS = 60.0
PATIENCE = 60.0
ASLEEP = ("stopped", "failed", "completed")


class Job:
    """Every request that it builds is safe to repeat."""

    def __init__(
        self,
        command: Command,
        *,
        timeout: checks.Seconds,
        cwd: paths.RemotePath | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self._program = _program(command, {} if env is None else checks.mapping("env", env))
        self._folder = "." if cwd is None else from_workspace(paths.absolute("cwd", cwd))
        self._seconds = checks.seconds("timeout", timeout)
        if not 0 < self._seconds <= LONGEST_TIMEOUT:
            raise ValueError(f"timeout must be over 0 seconds and at most 24 hours, not {self._seconds:g} s")
        self._id = secrets.token_hex(16)
        self.may_have_started = False
        self._overdue_at: float | None = None
        """Set once the job is known to have started."""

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
        if self._overdue_at:
            return self._request(sandbox_id, "", hold=HOLD_SECONDS)
        # The program may hold secrets, and other processes can read a shell's arguments.
        return self._request(
            sandbox_id,
            job_scripts.START,
            {"BEEUNI_PROGRAM": self._program},
            hold=HOLD_SECONDS,
            runner=job_scripts.RUNNER,
            seconds=f"{self._seconds:.3f}",
            most_kib=MOST_OUTPUT_KIB,
            folder=self._folder,
        )

    def cancel_request(self, sandbox_id: str) -> Call[models.ExecReply]:
        return self._request(sandbox_id, job_scripts.CANCEL, hold=CANCEL_HOLD_SECONDS)

    def read(self, reply: models.ExecReply, now: float) -> ExecResult | None:
        """Return the result, or None while the job runs. Raises `ExecError` if it did not end by itself."""
        output = reply.value
        if output is None:
            error = reply.error or models.ExecFailure()
            raise ApiError(f"the sandbox could not run the command: {error.message}", code=error.code)
        report = re.search(rf"{self._id} (\w+) (\d+) ([01])\n", output.stdout)
        if report is None:
            raise ApiError(f"the sandbox's shell gave no report: {output.stderr[-500:]!r}", code="INVALID_RESPONSE")
        stderr = output.stderr.partition(f"{self._id}\n")[2]
        result = ExecResult(int(report[2]), output.stdout[report.end() :], stderr, truncated=report[3] == "1")
        self._overdue_at = self._overdue_at or now + self._seconds + GRACE_SECONDS
        match report[1]:
            case "exited":
                return result
            case "running" if now < self._overdue_at:
                return None
            case "timeout":
                message = f"the command was ended after {self._seconds:g} s; `timeout` sets the limit"
                raise ExecError(message, code="TIMEOUT", result=result)
            case "output":
                raise ExecError("the command was ended for writing over 1 GiB", code="OUTPUT_LIMIT", result=result)
            case "no_folder":
                raise ExecError(f"cwd is no folder in the sandbox: {self._folder!r}", code="NOT_STARTED")
        raise interrupted(output.stderr[-500:].strip())

    def _request(
        self, sandbox_id: str, action: str, env: dict[str, str] | None = None, **values: object
    ) -> Call[models.ExecReply]:
        steps = job_scripts.LOCATE + action + job_scripts.WAIT
        args = models.ExecArguments(command=script(steps, id=self._id, kept_bytes=KEPT_BYTES, **values), env=env)
        return api.exec_command(sandbox_id, body=models.ExecRequest(args=args))


def script(text: str, **values: object) -> str:
    """Return a bash script that starts by setting these variables. Their values stay text."""
    return " ".join(f"{name}={shlex.quote(str(value))}" for name, value in values.items()) + text


def from_workspace(path: str) -> str:
    """Return an absolute path as a command names it. Only a hosted sandbox has its workspace at `/workspace`."""
    inside = posixpath.commonpath([path, paths.WORKSPACE]) == paths.WORKSPACE
    return "." + path.removeprefix(paths.WORKSPACE) if inside else path


def interrupted(detail: str = "") -> ExecError:
    message = "the sandbox lost the command, as happens when it stops or restarts; it may have run in part"
    return ExecError(f"{message}: {detail!r}" if detail else message, code="INTERRUPTED")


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
