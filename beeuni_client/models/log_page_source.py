# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogPageSource = Literal["box", "store"]

LOG_PAGE_SOURCE_VALUES: set[LogPageSource] = {
    "box",
    "store",
}


def check_log_page_source(value: str) -> LogPageSource:
    if value in LOG_PAGE_SOURCE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_PAGE_SOURCE_VALUES!r}")
