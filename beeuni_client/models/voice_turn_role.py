# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

VoiceTurnRole = Literal["agent", "tool", "user"]

VOICE_TURN_ROLE_VALUES: set[VoiceTurnRole] = {
    "agent",
    "tool",
    "user",
}


def check_voice_turn_role(value: str) -> VoiceTurnRole:
    if value in VOICE_TURN_ROLE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {VOICE_TURN_ROLE_VALUES!r}")
