# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

UploadTargetKind = Literal["chunked", "direct"]

UPLOAD_TARGET_KIND_VALUES: set[UploadTargetKind] = {
    "chunked",
    "direct",
}


def check_upload_target_kind(value: str) -> UploadTargetKind:
    if value in UPLOAD_TARGET_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_TARGET_KIND_VALUES!r}")
