# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ProjectInfoStatus = Literal["active", "archived"]

PROJECT_INFO_STATUS_VALUES: set[ProjectInfoStatus] = {
    "active",
    "archived",
}


def check_project_info_status(value: str) -> ProjectInfoStatus:
    if value in PROJECT_INFO_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PROJECT_INFO_STATUS_VALUES!r}")
