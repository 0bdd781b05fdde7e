# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SessionInfoVisibility = Literal["private", "project", "restricted"]

SESSION_INFO_VISIBILITY_VALUES: set[SessionInfoVisibility] = {
    "private",
    "project",
    "restricted",
}


def check_session_info_visibility(value: str) -> SessionInfoVisibility:
    if value in SESSION_INFO_VISIBILITY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SESSION_INFO_VISIBILITY_VALUES!r}")
