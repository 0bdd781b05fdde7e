# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ShareMode = Literal["interactive", "view"]

SHARE_MODE_VALUES: set[ShareMode] = {
    "interactive",
    "view",
}


def check_share_mode(value: str) -> ShareMode:
    if value in SHARE_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHARE_MODE_VALUES!r}")
