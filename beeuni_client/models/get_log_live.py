# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

GetLogLive = Literal["1"]

GET_LOG_LIVE_VALUES: set[GetLogLive] = {
    "1",
}


def check_get_log_live(value: str) -> GetLogLive:
    if value in GET_LOG_LIVE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {GET_LOG_LIVE_VALUES!r}")
