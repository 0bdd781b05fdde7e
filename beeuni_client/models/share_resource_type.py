# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ShareResourceType = Literal["file", "preview", "transcript"]

SHARE_RESOURCE_TYPE_VALUES: set[ShareResourceType] = {
    "file",
    "preview",
    "transcript",
}


def check_share_resource_type(value: str) -> ShareResourceType:
    if value in SHARE_RESOURCE_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHARE_RESOURCE_TYPE_VALUES!r}")
