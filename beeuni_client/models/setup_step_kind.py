# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SetupStepKind = Literal["clone", "run"]

SETUP_STEP_KIND_VALUES: set[SetupStepKind] = {
    "clone",
    "run",
}


def check_setup_step_kind(value: str) -> SetupStepKind:
    if value in SETUP_STEP_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SETUP_STEP_KIND_VALUES!r}")
