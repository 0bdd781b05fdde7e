# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

HealthStatus = Literal["down", "error", "ok", "starting"]

HEALTH_STATUS_VALUES: set[HealthStatus] = {
    "down",
    "error",
    "ok",
    "starting",
}


def check_health_status(value: str) -> HealthStatus:
    if value in HEALTH_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {HEALTH_STATUS_VALUES!r}")
