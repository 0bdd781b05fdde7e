# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

FileKind = Literal["directory", "file"]

FILE_KIND_VALUES: set[FileKind] = {
    "directory",
    "file",
}


def check_file_kind(value: str) -> FileKind:
    if value in FILE_KIND_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {FILE_KIND_VALUES!r}")
