# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ShareCreateMode = Literal["interactive", "view"]

SHARE_CREATE_MODE_VALUES: set[ShareCreateMode] = {
    "interactive",
    "view",
}


def check_share_create_mode(value: str) -> ShareCreateMode:
    if value in SHARE_CREATE_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHARE_CREATE_MODE_VALUES!r}")
