# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SessionInfoOrigin = Literal["backend", "schedule", "system", "trigger", "user"]

SESSION_INFO_ORIGIN_VALUES: set[SessionInfoOrigin] = {
    "backend",
    "schedule",
    "system",
    "trigger",
    "user",
}


def check_session_info_origin(value: str) -> SessionInfoOrigin:
    if value in SESSION_INFO_ORIGIN_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SESSION_INFO_ORIGIN_VALUES!r}")
