# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogContentType = Literal["attachment", "text"]

LOG_CONTENT_TYPE_VALUES: set[LogContentType] = {
    "attachment",
    "text",
}


def check_log_content_type(value: str) -> LogContentType:
    if value in LOG_CONTENT_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_CONTENT_TYPE_VALUES!r}")
