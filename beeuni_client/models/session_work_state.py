# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SessionWorkState = Literal["idle", "working"]

SESSION_WORK_STATE_VALUES: set[SessionWorkState] = {
    "idle",
    "working",
}


def check_session_work_state(value: str) -> SessionWorkState:
    if value in SESSION_WORK_STATE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SESSION_WORK_STATE_VALUES!r}")
