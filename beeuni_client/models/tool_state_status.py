# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ToolStateStatus = Literal["completed", "error", "pending", "running"]

TOOL_STATE_STATUS_VALUES: set[ToolStateStatus] = {
    "completed",
    "error",
    "pending",
    "running",
}


def check_tool_state_status(value: str) -> ToolStateStatus:
    if value in TOOL_STATE_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {TOOL_STATE_STATUS_VALUES!r}")
