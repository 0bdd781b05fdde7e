# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

BootPhase = Literal["booting", "failed", "parked", "provisioning", "ready", "resuming"]

BOOT_PHASE_VALUES: set[BootPhase] = {
    "booting",
    "failed",
    "parked",
    "provisioning",
    "ready",
    "resuming",
}


def check_boot_phase(value: str) -> BootPhase:
    if value in BOOT_PHASE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {BOOT_PHASE_VALUES!r}")
