# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ReminderState = Literal["active", "done", "paused"]

REMINDER_STATE_VALUES: set[ReminderState] = {
    "active",
    "done",
    "paused",
}


def check_reminder_state(value: str) -> ReminderState:
    if value in REMINDER_STATE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {REMINDER_STATE_VALUES!r}")
