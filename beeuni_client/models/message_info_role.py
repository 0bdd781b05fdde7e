# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

MessageInfoRole = Literal["assistant", "user"]

MESSAGE_INFO_ROLE_VALUES: set[MessageInfoRole] = {
    "assistant",
    "user",
}


def check_message_info_role(value: str) -> MessageInfoRole:
    if value in MESSAGE_INFO_ROLE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MESSAGE_INFO_ROLE_VALUES!r}")
