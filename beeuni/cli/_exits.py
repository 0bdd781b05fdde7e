"""How the command fails: a status for programs, and one line with the cause and the fix for people."""

from enum import IntEnum
from importlib.util import find_spec

import beeuni


class Exit(IntEnum):
    FAILED = 1
    USAGE = 2
    DENIED = 3
    NOT_FOUND = 4
    UNREACHABLE = 5
    LIMITED = 6
    NO_ANSWER = 7
    INPUT_REQUIRED = 8
    TIMEOUT = 9
    INCOMPATIBLE = 10
    # As a shell reports SIGINT and SIGPIPE.
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class CommandError(Exception):
    def __init__(self, message: str, status: Exit = Exit.USAGE) -> None:
        super().__init__(message)
        self.status = status


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP. It cleans up as Ctrl-C does, but also ends a chat."""


EXPECTED = (CommandError, beeuni.BeeuniError, ValueError, OSError, KeyboardInterrupt)


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise CommandError(f"this needs the `{extra}` extra; in a clone of beeuni, run: pip install '.[{extra}]'")


def explain(error: BaseException) -> tuple[Exit, str]:
    status, *sentences = _classify(error)
    sentences += getattr(error, "__notes__", [])
    return status, "; ".join(sentence.rstrip(".") for sentence in sentences)


def _classify(error: BaseException) -> tuple[Exit, *tuple[str, ...]]:
    cause = str(error)
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename!r}: {error.strerror}" if error.filename else error.strerror
    match error:
        case CommandError():
            return error.status, cause
        case KeyboardInterrupt():
            return Exit.INTERRUPTED, "interrupted"
        case beeuni.TurnTimeoutError(last_cause=str(last_cause)):
            return Exit.TIMEOUT, "no answer came within --timeout", last_cause
        case beeuni.TurnTimeoutError():
            return Exit.TIMEOUT, "no answer came within --timeout"
        case beeuni.InputRequiredError():
            return Exit.INPUT_REQUIRED, cause
        case beeuni.TurnError():
            return Exit.NO_ANSWER, f"{cause.rstrip('.')} ({error.code})"
        case beeuni.ExecError(code="TIMEOUT"):
            return Exit.TIMEOUT, cause
        case beeuni.ApiError(code="IDEMPOTENCY_KEY_REUSED"):
            return Exit.USAGE, cause
        case beeuni.ApiError(code="MERGE_CONFLICT", body={"conflicts": [*paths]}):
            return Exit.FAILED, cause, f"the conflicts are in {', '.join(map(str, paths))}"
        case beeuni.ApiError(status=401 | 403):
            return Exit.DENIED, cause, "check BEEUNI_API_KEY, and that it may do this in this project"
        case beeuni.NotFoundError():
            return Exit.NOT_FOUND, cause, "check the id or path, and the project"
        case beeuni.BillingError():
            return Exit.LIMITED, cause, "check the account's billing"
        case beeuni.RateLimitError():
            return Exit.LIMITED, cause, "try again later"
        case beeuni.NetworkError() | beeuni.RequestTimeoutError():
            return Exit.UNREACHABLE, cause, "check BEEUNI_API_URL, and that the server is up"
        case beeuni.RuntimeUnavailableError(retryable=False) if error.start and error.start.stage == "failed":
            return Exit.UNREACHABLE, cause  # such as a --base that does not exist
        case beeuni.ApiError() if (error.status or 0) >= 500 or isinstance(error, beeuni.RuntimeUnavailableError):
            return Exit.UNREACHABLE, cause, "try again later"
        case beeuni.ApiError(code="INVALID_RESPONSE"):
            return Exit.INCOMPATIBLE, cause, "check BEEUNI_API_URL with `beeuni doctor`"
        case ValueError() if cause.startswith("output_type"):
            return Exit.USAGE, cause.replace("output_type", "--schema", 1)
        case ValueError() | FileNotFoundError() | IsADirectoryError() | NotADirectoryError():
            return Exit.USAGE, cause
    return Exit.FAILED, cause
