"""Checks of users' arguments. Each returns the value in its wire form, or raises and names the argument."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from beeuni_client import models
from beeuni_client.types import path_segment

T = TypeVar("T")

Id: TypeAlias = str | UUID
Seconds: TypeAlias = float | timedelta

MAX_LABELS = 20
MAX_LABEL_LENGTH = 64
MAX_METADATA_LENGTH = 16_384


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def identifier(name: str, value: Id) -> str:
    if not isinstance(value, str | UUID):
        raise wrong_type(name, "a string or UUID", value)
    stripped = value.strip() if isinstance(value, str) else str(value)
    path_segment(name, stripped)
    return stripped


def optional_identifier(name: str, value: Id | None) -> str | None:
    return None if value is None else identifier(name, value)


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if not value.strip():
        raise ValueError(f"{name} must not be empty")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"{name} is not valid Unicode: it has a lone surrogate at {error.start}") from None
    return str.__str__(value)  # a member of a `(str, Enum)` would print as its name


def optional_text(name: str, value: str | None) -> str | None:
    return None if value is None else text(name, value)


def strings(name: str, values: Iterable[str]) -> list[str]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(name, "a list of strings", values)
    return [text(f"each of {name}", value) for value in values]


def short_text(name: str, value: str, most: int) -> str:
    if len(text(name, value)) > most:
        raise ValueError(f"{name} has {len(value)} characters; the limit is {most}")
    return value


def identifiers(name: str, values: Iterable[Id], most: int | None = None) -> list[str]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(name, "a list", values)
    unique = list(dict.fromkeys(identifier(f"each of {name}", value) for value in values))
    if most is not None and len(unique) > most:
        raise ValueError(f"{name} has {len(unique)} items; the limit is {most}")
    return unique


def moment(name: str, value: datetime) -> datetime:
    if not isinstance(value, datetime):
        raise wrong_type(name, "a datetime", value)
    if value.utcoffset() is None:
        raise ValueError(f"{name} needs a time zone, such as tzinfo=datetime.UTC")
    return value.astimezone(UTC)


def function(name: str, value: T) -> T:
    if not callable(value):
        raise wrong_type(name, "a function", value)
    return value


def optional_function(name: str, value: T) -> T:
    return value if value is None else function(name, value)


def mapping(name: str, value: Mapping[str, T]) -> dict[str, T]:
    if not isinstance(value, Mapping):
        raise wrong_type(name, "a dict", value)
    return {text(f"each key of {name}", key): item for key, item in value.items()}


def seconds(name: str, value: Seconds) -> float:
    number = value.total_seconds() if isinstance(value, timedelta) else value
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise wrong_type(name, "seconds or a timedelta", value)
    if math.isnan(number) or number < 0:
        raise ValueError(f"{name} must be 0 or more seconds, not {number}")
    return float(number)


def count(name: str, value: int, most: int, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise wrong_type(name, "an integer", value)
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return value


def flag(name: str, value: bool) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def choice(name: str, value: T, *choices: str) -> T:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def model(name: str, value: str) -> models.ModelRef:
    provider, _, model_id = map(str.strip, text(name, value).partition("/"))
    if len(provider.split()) != 1 or len(model_id.split()) != 1:
        raise ValueError(f'{name} must look like "provider/model", not {value!r}')
    return models.ModelRef(provider_id=provider, model_id=model_id)


def model_name(name: str, value: str) -> str:
    reference = model(name, value)
    return f"{reference.provider_id}/{reference.model_id}"


def labels(values: Iterable[str]) -> list[str]:
    unique = list(dict.fromkeys(label.strip() for label in strings("labels", values)))
    if len(unique) > MAX_LABELS:
        raise ValueError(f"labels has {len(unique)} items; the limit is {MAX_LABELS}")
    for label in unique:
        if len(label) > MAX_LABEL_LENGTH:
            raise ValueError(f"labels has an item of {len(label)} characters; the limit is {MAX_LABEL_LENGTH}")
    return unique


def metadata(value: Mapping[str, Any], name: str = "metadata") -> dict[str, Any]:
    fields = mapping(name, value)
    try:
        encoded = json.dumps(fields, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    except TypeError as error:
        raise TypeError(f"{name} must be JSON: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name} must be JSON: {error}") from None
    if len(text(name, encoded)) > MAX_METADATA_LENGTH:
        raise ValueError(f"{name} is {len(encoded)} characters as JSON; the limit is {MAX_METADATA_LENGTH}")
    inner = list(fields.values())
    for item in inner:  # JSON would turn the keys 1 and "1" into one
        if isinstance(item, dict):
            if not all(isinstance(key, str) for key in item):
                raise TypeError(f"{name} must be JSON: every key in it must be a string")
            inner += item.values()
        elif isinstance(item, list | tuple):
            inner += item
    return fields


def idempotency_key(value: Id, name: str = "idempotency_key") -> str:
    return text(name, str(value) if isinstance(value, UUID) else value)
