# Generated from openapi.yaml by `make generate`. Do not edit.
"""What the models and the endpoints share."""

import datetime
from collections.abc import Callable, Mapping, MutableMapping
from enum import Enum
from typing import IO, Any, BinaryIO, Generic, Literal, TypeVar
from urllib.parse import quote
from uuid import UUID

import httpx
from attrs import define, field
from dateutil.parser import isoparse

from .errors import UnexpectedStatus

T = TypeVar("T")
E = TypeVar("E")


class Unset:
    """The type of `UNSET`: a request field that is left out, where null means something else."""

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return "UNSET"

    def __reduce__(self) -> str:
        return "UNSET"  # copies and pickles stay the one instance


UNSET: Unset = Unset()

FileTypes = tuple[str | None, IO[bytes] | bytes | str, str | None]
RequestFiles = list[tuple[str, FileTypes]]

READ_ERRORS = (ValueError, TypeError, AttributeError, LookupError)
"""What a `from_dict` may raise on JSON of the wrong shape."""


class MissingFieldError(ValueError):
    """A JSON object lacks a required field. `args` holds the model's name and the field's."""

    def __str__(self) -> str:
        return f"{self.args[0]} lacks the required field {self.args[1]!r}"


@define
class File:
    """A binary body, or one file of a multipart body."""

    payload: BinaryIO
    file_name: str | None = None
    mime_type: str | None = None

    def to_tuple(self) -> FileTypes:
        """Return the form that httpx takes for a multipart field."""
        return self.file_name, self.payload, self.mime_type


@define
class Call(Generic[T]):
    """One request, not yet sent: httpx's arguments, and the parser for a successful reply."""

    operation: str
    kwargs: dict[str, Any] = field(repr=False)
    parse: Callable[[httpx.Response], T] = field(repr=False)
    authenticated: bool


@define
class Response(Generic[T]):
    """A reply. `parsed` is None for a body that the spec does not describe, such as a proxy's error page."""

    status_code: int
    content: bytes
    headers: MutableMapping[str, str]
    parsed: T | None


def read_response(
    response: httpx.Response, parse: Callable[[httpx.Response], T], parse_error: Callable[[Any], E] | None, strict: bool
) -> Response[T | E]:
    """Parse a reply. With `strict`, one that the spec does not describe raises `UnexpectedStatus`."""
    parsed: T | E | None = None
    try:
        if response.is_success:
            parsed = parse(response)
        elif parse_error and "json" in response.headers.get("content-type", ""):
            parsed = parse_error(response.json())
        else:
            raise UnexpectedStatus(response.status_code, response.content)
    except UnexpectedStatus:
        if strict:
            raise
    return Response(response.status_code, response.content, response.headers, parsed)


def share_names(model: Any, names: Mapping[str, Any]) -> None:
    """Let `get_type_hints` resolve a model's `__init__`, whose globals attrs copied before the module's last imports."""
    scope = model.__init__.__globals__
    scope.update({**names, **scope})


def read_time(text: str) -> datetime.datetime:
    """Read an ISO 8601 timestamp. The service's times are UTC, with or without an offset."""
    time = isoparse(text)
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)


def path_segment(name: str, value: str | int | UUID) -> str:
    """Quote an id for a URL path, refusing those that would address another resource."""
    if not isinstance(value, str | int | UUID):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if (value := _plain(value)) in ("", ".", ".."):
        raise ValueError(f"{name} must not be {value!r}")
    return quote(str(value), safe="")


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the query parameters or headers that were not given."""
    return {name: _plain(value) for name, value in values.items() if value is not None}


def _plain(value: Any) -> Any:
    """A member of a `(str, Enum)` would go into a URL as its name."""
    return value.value if isinstance(value, Enum) else value
