# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogMessageStatus = Literal["aborted", "complete", "error", "interrupted", "streaming"]

LOG_MESSAGE_STATUS_VALUES: set[LogMessageStatus] = {
    "aborted",
    "complete",
    "error",
    "interrupted",
    "streaming",
}


def check_log_message_status(value: str) -> LogMessageStatus:
    if value in LOG_MESSAGE_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_MESSAGE_STATUS_VALUES!r}")
