# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ListSessionsStartedBy = Literal["automated", "me", "others"]

LIST_SESSIONS_STARTED_BY_VALUES: set[ListSessionsStartedBy] = {
    "automated",
    "me",
    "others",
}


def check_list_sessions_started_by(value: str) -> ListSessionsStartedBy:
    if value in LIST_SESSIONS_STARTED_BY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_SESSIONS_STARTED_BY_VALUES!r}")
