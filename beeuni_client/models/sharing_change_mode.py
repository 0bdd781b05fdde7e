# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SharingChangeMode = Literal["members", "private", "project"]

SHARING_CHANGE_MODE_VALUES: set[SharingChangeMode] = {
    "members",
    "private",
    "project",
}


def check_sharing_change_mode(value: str) -> SharingChangeMode:
    if value in SHARING_CHANGE_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHARING_CHANGE_MODE_VALUES!r}")
