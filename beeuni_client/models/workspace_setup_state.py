# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

WorkspaceSetupState = Literal["done", "failed", "running"]

WORKSPACE_SETUP_STATE_VALUES: set[WorkspaceSetupState] = {
    "done",
    "failed",
    "running",
}


def check_workspace_setup_state(value: str) -> WorkspaceSetupState:
    if value in WORKSPACE_SETUP_STATE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {WORKSPACE_SETUP_STATE_VALUES!r}")
