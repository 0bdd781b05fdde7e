# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

GetTranscriptShape = Literal["sync"]

GET_TRANSCRIPT_SHAPE_VALUES: set[GetTranscriptShape] = {
    "sync",
}


def check_get_transcript_shape(value: str) -> GetTranscriptShape:
    if value in GET_TRANSCRIPT_SHAPE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {GET_TRANSCRIPT_SHAPE_VALUES!r}")
