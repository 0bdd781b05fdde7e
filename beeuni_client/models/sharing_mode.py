# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SharingMode = Literal["members", "private", "project"]

SHARING_MODE_VALUES: set[SharingMode] = {
    "members",
    "private",
    "project",
}


def check_sharing_mode(value: str) -> SharingMode:
    if value in SHARING_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHARING_MODE_VALUES!r}")
