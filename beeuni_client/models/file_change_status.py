# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

FileChangeStatus = Literal["added", "deleted", "modified"]

FILE_CHANGE_STATUS_VALUES: set[FileChangeStatus] = {
    "added",
    "deleted",
    "modified",
}


def check_file_change_status(value: str) -> FileChangeStatus:
    if value in FILE_CHANGE_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {FILE_CHANGE_STATUS_VALUES!r}")
