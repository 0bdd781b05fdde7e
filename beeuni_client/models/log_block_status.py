# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogBlockStatus = Literal["complete", "error", "pending", "running"]

LOG_BLOCK_STATUS_VALUES: set[LogBlockStatus] = {
    "complete",
    "error",
    "pending",
    "running",
}


def check_log_block_status(value: str) -> LogBlockStatus:
    if value in LOG_BLOCK_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_BLOCK_STATUS_VALUES!r}")
