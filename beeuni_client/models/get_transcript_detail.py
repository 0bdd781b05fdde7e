# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

GetTranscriptDetail = Literal["compact", "full"]

GET_TRANSCRIPT_DETAIL_VALUES: set[GetTranscriptDetail] = {
    "compact",
    "full",
}


def check_get_transcript_detail(value: str) -> GetTranscriptDetail:
    if value in GET_TRANSCRIPT_DETAIL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {GET_TRANSCRIPT_DETAIL_VALUES!r}")
