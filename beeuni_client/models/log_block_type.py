# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

LogBlockType = Literal["attachment", "compaction", "harness", "reasoning", "step", "subtask", "text", "tool_call"]

LOG_BLOCK_TYPE_VALUES: set[LogBlockType] = {
    "attachment",
    "compaction",
    "harness",
    "reasoning",
    "step",
    "subtask",
    "text",
    "tool_call",
}


def check_log_block_type(value: str) -> LogBlockType:
    if value in LOG_BLOCK_TYPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LOG_BLOCK_TYPE_VALUES!r}")
