# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SessionStatus = Literal["branching", "completed", "failed", "provisioning", "queued", "running", "stopped"]

SESSION_STATUS_VALUES: set[SessionStatus] = {
    "branching",
    "completed",
    "failed",
    "provisioning",
    "queued",
    "running",
    "stopped",
}


def check_session_status(value: str) -> SessionStatus:
    if value in SESSION_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SESSION_STATUS_VALUES!r}")
