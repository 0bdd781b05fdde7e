# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SecretAccessMode = Literal["members", "project"]

SECRET_ACCESS_MODE_VALUES: set[SecretAccessMode] = {
    "members",
    "project",
}


def check_secret_access_mode(value: str) -> SecretAccessMode:
    if value in SECRET_ACCESS_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SECRET_ACCESS_MODE_VALUES!r}")
