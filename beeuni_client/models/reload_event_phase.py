# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ReloadEventPhase = Literal[
    "applying-config", "checking-session", "compiling-config", "confirming-config", "refreshing-workspace"
]

RELOAD_EVENT_PHASE_VALUES: set[ReloadEventPhase] = {
    "applying-config",
    "checking-session",
    "compiling-config",
    "confirming-config",
    "refreshing-workspace",
}


def check_reload_event_phase(value: str) -> ReloadEventPhase:
    if value in RELOAD_EVENT_PHASE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RELOAD_EVENT_PHASE_VALUES!r}")
