# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ReloadEventType = Literal["done", "error", "phase"]

RELOAD_EVENT_TYPE_VALUES: set[ReloadEventType] = {
    "done",
    "error",
    "phase",
}


def check_reload_event_type(value: str) -> ReloadEventType:
    if value in RELOAD_EVENT_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RELOAD_EVENT_TYPE_VALUES!r}")
