# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

QueuedPromptDelivery = Literal["interrupt", "queue", "steer"]

QUEUED_PROMPT_DELIVERY_VALUES: set[QueuedPromptDelivery] = {
    "interrupt",
    "queue",
    "steer",
}


def check_queued_prompt_delivery(value: str) -> QueuedPromptDelivery:
    if value in QUEUED_PROMPT_DELIVERY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {QUEUED_PROMPT_DELIVERY_VALUES!r}")
