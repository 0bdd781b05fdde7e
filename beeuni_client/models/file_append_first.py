# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

FileAppendFirst = Literal["false", "true"]

FILE_APPEND_FIRST_VALUES: set[FileAppendFirst] = {
    "false",
    "true",
}


def check_file_append_first(value: str) -> FileAppendFirst:
    if value in FILE_APPEND_FIRST_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {FILE_APPEND_FIRST_VALUES!r}")
