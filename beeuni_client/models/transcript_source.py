# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

TranscriptSource = Literal["live", "mirror", "none"]

TRANSCRIPT_SOURCE_VALUES: set[TranscriptSource] = {
    "live",
    "mirror",
    "none",
}


def check_transcript_source(value: str) -> TranscriptSource:
    if value in TRANSCRIPT_SOURCE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {TRANSCRIPT_SOURCE_VALUES!r}")
