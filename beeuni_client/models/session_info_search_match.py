# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SessionInfoSearchMatch = Literal["child", "self"]

SESSION_INFO_SEARCH_MATCH_VALUES: set[SessionInfoSearchMatch] = {
    "child",
    "self",
}


def check_session_info_search_match(value: str) -> SessionInfoSearchMatch:
    if value in SESSION_INFO_SEARCH_MATCH_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SESSION_INFO_SEARCH_MATCH_VALUES!r}")
