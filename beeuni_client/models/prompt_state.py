# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

PromptState = Literal["delivering", "failed", "queued", "waiting"]

PROMPT_STATE_VALUES: set[PromptState] = {
    "delivering",
    "failed",
    "queued",
    "waiting",
}


def check_prompt_state(value: str) -> PromptState:
    if value in PROMPT_STATE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PROMPT_STATE_VALUES!r}")
