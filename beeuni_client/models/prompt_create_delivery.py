# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

PromptCreateDelivery = Literal["interrupt", "queue", "steer"]

PROMPT_CREATE_DELIVERY_VALUES: set[PromptCreateDelivery] = {
    "interrupt",
    "queue",
    "steer",
}


def check_prompt_create_delivery(value: str) -> PromptCreateDelivery:
    if value in PROMPT_CREATE_DELIVERY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PROMPT_CREATE_DELIVERY_VALUES!r}")
