# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

StatusType = Literal["busy", "idle", "retry"]

STATUS_TYPE_VALUES: set[StatusType] = {
    "busy",
    "idle",
    "retry",
}


def check_status_type(value: str) -> StatusType:
    if value in STATUS_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {STATUS_TYPE_VALUES!r}")
