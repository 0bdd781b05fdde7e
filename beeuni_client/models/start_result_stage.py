# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

StartResultStage = Literal["failed", "provisioning", "ready", "starting", "stopped"]

START_RESULT_STAGE_VALUES: set[StartResultStage] = {
    "failed",
    "provisioning",
    "ready",
    "starting",
    "stopped",
}


def check_start_result_stage(value: str) -> StartResultStage:
    if value in START_RESULT_STAGE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {START_RESULT_STAGE_VALUES!r}")
