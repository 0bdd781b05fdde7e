# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

SavedTranscriptSource = Literal["live", "mirror", "none"]

SAVED_TRANSCRIPT_SOURCE_VALUES: set[SavedTranscriptSource] = {
    "live",
    "mirror",
    "none",
}


def check_saved_transcript_source(value: str) -> SavedTranscriptSource:
    if value in SAVED_TRANSCRIPT_SOURCE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SAVED_TRANSCRIPT_SOURCE_VALUES!r}")
