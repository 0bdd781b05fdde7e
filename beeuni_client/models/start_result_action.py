# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

StartResultAction = Literal[
    "awaited_wake", "checked_provider", "cooling_down", "inspected", "provisioned", "reconciled", "restored", "resumed"
]

START_RESULT_ACTION_VALUES: set[StartResultAction] = {
    "awaited_wake",
    "checked_provider",
    "cooling_down",
    "inspected",
    "provisioned",
    "reconciled",
    "restored",
    "resumed",
}


def check_start_result_action(value: str) -> StartResultAction:
    if value in START_RESULT_ACTION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {START_RESULT_ACTION_VALUES!r}")
