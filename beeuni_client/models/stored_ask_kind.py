# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

StoredAskKind = Literal["access", "approval", "permission", "question"]

STORED_ASK_KIND_VALUES: set[StoredAskKind] = {
    "access",
    "approval",
    "permission",
    "question",
}


def check_stored_ask_kind(value: str) -> StoredAskKind:
    if value in STORED_ASK_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {STORED_ASK_KIND_VALUES!r}")
