# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ChangeRequestStatus = Literal["closed", "merged", "open"]

CHANGE_REQUEST_STATUS_VALUES: set[ChangeRequestStatus] = {
    "closed",
    "merged",
    "open",
}


def check_change_request_status(value: str) -> ChangeRequestStatus:
    if value in CHANGE_REQUEST_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {CHANGE_REQUEST_STATUS_VALUES!r}")
