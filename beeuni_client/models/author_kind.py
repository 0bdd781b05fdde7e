# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

AuthorKind = Literal["member", "session"]

AUTHOR_KIND_VALUES: set[AuthorKind] = {
    "member",
    "session",
}


def check_author_kind(value: str) -> AuthorKind:
    if value in AUTHOR_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {AUTHOR_KIND_VALUES!r}")
