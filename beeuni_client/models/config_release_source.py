# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ConfigReleaseSource = Literal["image-default", "release"]

CONFIG_RELEASE_SOURCE_VALUES: set[ConfigReleaseSource] = {
    "image-default",
    "release",
}


def check_config_release_source(value: str) -> ConfigReleaseSource:
    if value in CONFIG_RELEASE_SOURCE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {CONFIG_RELEASE_SOURCE_VALUES!r}")
