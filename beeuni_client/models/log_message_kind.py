# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogMessageKind = Literal["compaction", "context", "turn"]

LOG_MESSAGE_KIND_VALUES: set[LogMessageKind] = {
    "compaction",
    "context",
    "turn",
}


def check_log_message_kind(value: str) -> LogMessageKind:
    if value in LOG_MESSAGE_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_MESSAGE_KIND_VALUES!r}")
