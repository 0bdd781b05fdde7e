# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SandboxStatus = Literal["active", "archived", "error", "provisioning", "stopped"]

SANDBOX_STATUS_VALUES: set[SandboxStatus] = {
    "active",
    "archived",
    "error",
    "provisioning",
    "stopped",
}


def check_sandbox_status(value: str) -> SandboxStatus:
    if value in SANDBOX_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SANDBOX_STATUS_VALUES!r}")
