# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ListSessionsScope = Literal["project", "visible"]

LIST_SESSIONS_SCOPE_VALUES: set[ListSessionsScope] = {
    "project",
    "visible",
}


def check_list_sessions_scope(value: str) -> ListSessionsScope:
    if value in LIST_SESSIONS_SCOPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_SESSIONS_SCOPE_VALUES!r}")
