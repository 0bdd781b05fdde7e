# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

FileContentType = Literal["binary", "text"]

FILE_CONTENT_TYPE_VALUES: set[FileContentType] = {
    "binary",
    "text",
}


def check_file_content_type(value: str) -> FileContentType:
    if value in FILE_CONTENT_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {FILE_CONTENT_TYPE_VALUES!r}")
