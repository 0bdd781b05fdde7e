# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SetupStepState = Literal["done", "failed", "pending", "running", "skipped"]

SETUP_STEP_STATE_VALUES: set[SetupStepState] = {
    "done",
    "failed",
    "pending",
    "running",
    "skipped",
}


def check_setup_step_state(value: str) -> SetupStepState:
    if value in SETUP_STEP_STATE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SETUP_STEP_STATE_VALUES!r}")
