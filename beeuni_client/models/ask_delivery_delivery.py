# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

AskDeliveryDelivery = Literal["delivered", "dismissed", "failed", "no-session", "queued"]

ASK_DELIVERY_DELIVERY_VALUES: set[AskDeliveryDelivery] = {
    "delivered",
    "dismissed",
    "failed",
    "no-session",
    "queued",
}


def check_ask_delivery_delivery(value: str) -> AskDeliveryDelivery:
    if value in ASK_DELIVERY_DELIVERY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ASK_DELIVERY_DELIVERY_VALUES!r}")
