# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

PromptCreatePlacement = Literal["composer", "transcript"]

PROMPT_CREATE_PLACEMENT_VALUES: set[PromptCreatePlacement] = {
    "composer",
    "transcript",
}


def check_prompt_create_placement(value: str) -> PromptCreatePlacement:
    if value in PROMPT_CREATE_PLACEMENT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PROMPT_CREATE_PLACEMENT_VALUES!r}")
