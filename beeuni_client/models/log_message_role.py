# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogMessageRole = Literal["assistant", "system", "user"]

LOG_MESSAGE_ROLE_VALUES: set[LogMessageRole] = {
    "assistant",
    "system",
    "user",
}


def check_log_message_role(value: str) -> LogMessageRole:
    if value in LOG_MESSAGE_ROLE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_MESSAGE_ROLE_VALUES!r}")
