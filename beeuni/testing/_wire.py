"""The service's ids, times and errors."""

import datetime
import itertools
import json
import secrets
import time
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

NULL = type(None)
# How the prompts start with which the server continues a turn.
RECOVERY_MARK = "[auto-recovery]"

_counter = itertools.count()


class Refusal(Exception):
    """Ends a request with `{"error": message, **fields}`."""

    def __init__(self, status: int, message: str, /, **fields: Any) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"error": message, **fields}


def no_such_route() -> Refusal:
    """A missing route has `error: true`, where a missing record has a string."""
    return Refusal(404, "no such route", error=True, message="no such route", status=404)


def encode(value: object) -> bytes:
    """Write JSON as JavaScript does, in which half of a surrogate pair is an escape and no error."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def timestamp(seconds_ahead: float = 0) -> str:
    return timestamp_at(time.time() + seconds_ahead)


def timestamp_at(epoch_seconds: float) -> str:
    moment = datetime.datetime.fromtimestamp(epoch_seconds, datetime.UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def epoch_seconds(text: str) -> float:
    try:
        return datetime.datetime.fromisoformat(text).timestamp()
    except ValueError:
        raise Refusal(400, "a time must be in ISO 8601") from None


def runtime_id(prefix: str) -> str:
    return f"{prefix}_{(now_ms() * 4096 + next(_counter) % 4096) % 2**48:012x}{secrets.token_hex(7)}"
