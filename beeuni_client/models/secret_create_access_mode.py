# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SecretCreateAccessMode = Literal["members", "project"]

SECRET_CREATE_ACCESS_MODE_VALUES: set[SecretCreateAccessMode] = {
    "members",
    "project",
}


def check_secret_create_access_mode(value: str) -> SecretCreateAccessMode:
    if value in SECRET_CREATE_ACCESS_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SECRET_CREATE_ACCESS_MODE_VALUES!r}")
