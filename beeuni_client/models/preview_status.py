# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

PreviewStatus = Literal["offline", "online", "unknown"]

PREVIEW_STATUS_VALUES: set[PreviewStatus] = {
    "offline",
    "online",
    "unknown",
}


def check_preview_status(value: str) -> PreviewStatus:
    if value in PREVIEW_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PREVIEW_STATUS_VALUES!r}")
