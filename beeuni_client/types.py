# Generated from openapi.yaml by `make generate`. Do not edit.
"""What the models and the endpoints share."""

import datetime
import json
from collections.abc import Callable, Collection, Mapping, MutableMapping
from enum import Enum
from typing import IO, Any, BinaryIO, Generic, Literal, NamedTuple, NoReturn, TypeVar
from urllib.parse import quote
from uuid import UUID

import httpx
from attrs import define, field

from .errors import UnexpectedStatus

T = TypeVar("T")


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
    response: httpx.Response,
    parse: Callable[[httpx.Response], T],
    parse_error: Callable[[httpx.Response], T],
    strict: bool,
) -> Response[T]:
    """Parse a reply. With `strict`, one that the spec does not describe raises `UnexpectedStatus`."""
    parsed: T | None = None
    try:
        parsed = parse(response) if response.is_success else parse_error(response)
    except UnexpectedStatus:
        if strict:
            raise
    return Response(response.status_code, response.content, response.headers, parsed)


def error_json(response: httpx.Response) -> Any:
    """The JSON of a failure. A proxy may answer with a page in its place."""
    if "json" not in response.headers.get("content-type", ""):
        raise UnexpectedStatus(response.status_code, response.content)
    return response.json()


def share_names(model: Any, names: Mapping[str, Any]) -> None:
    """Let `get_type_hints` resolve a model's `__init__`, whose globals attrs copied before the module's last imports."""
    scope = model.__init__.__globals__
    scope.update({**names, **scope})


def read_time(text: str) -> datetime.datetime:
    """Read an ISO 8601 timestamp. The service's times are UTC, with or without an offset."""
    try:
        time = datetime.datetime.fromisoformat(text)
    except ValueError:
        from dateutil.parser import isoparse  # for rare forms only, as it is slow to load and to run

        time = isoparse(text)
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)


def write_time(time: datetime.datetime) -> str:
    """Write an RFC 3339 timestamp, which must have an offset."""
    if time.utcoffset() is None:
        raise ValueError(f"{time} has no time zone; give it one, such as tzinfo=datetime.UTC")
    return time.isoformat()


def to_json(value: Any) -> Any:
    """The JSON form of a value whose type is known only now."""
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, datetime.datetime):
        return write_time(value)
    if isinstance(value, datetime.date | UUID):
        return str(value)
    return value.to_dict() if hasattr(value, "to_dict") else _plain(value)


def unknown_tag(union: str, tag: str, data: Mapping[str, Any]) -> NoReturn:
    """Refuse an object that is none of a union's members."""
    raise ValueError(f"{union} has no member whose {tag!r} is {data.get(tag)!r}")


class Shape(NamedTuple):
    """The outline of a JSON object. A field's shape is one of these, a type, None, a set of the values allowed, a list
    of its items' shape, or a tuple of alternatives."""

    fields: Mapping[str, Any]
    required: Collection[str] = ()
    others: Any = object


def closest(*members: tuple[Any, Callable[[Any], Any]]) -> Callable[[Any], Any]:
    """The reader of a union with no tag. It takes the member whose shape the JSON departs from least."""
    return lambda data: min(members, key=lambda member: _distance(member[0], data))[1](data)


def _distance(shape: Any, data: Any) -> tuple[int, int]:
    """How many rules of the shape the JSON breaks, and how many of its fields the shape does not name."""
    if isinstance(shape, Shape) and isinstance(data, Mapping):
        inner = [_distance(shape.fields.get(key, shape.others), item) for key, item in data.items()]
        inner.append((sum(key not in data for key in shape.required), len(data.keys() - shape.fields.keys())))
    elif isinstance(shape, list) and isinstance(data, list):
        inner = [_distance(shape[0], item) for item in data]
    elif type(shape) is tuple:
        return min((_distance(each, data) for each in shape), default=(1, 0))
    elif isinstance(shape, set):
        return int(not any(data == each for each in shape)), 0
    else:
        return int(shape not in (object, None if data is None else type(data), *([float] * (type(data) is int)))), 0
    return sum(broken for broken, _ in inner), sum(unnamed for _, unnamed in inner)


def text(value: Any) -> str:
    """A value as it stands in a URL, a header or a form."""
    value = to_json(value)
    return value if isinstance(value, str) else json.dumps(value)


def query(name: str, value: Any, style: str, *, explode: bool) -> dict[str, Any]:
    """A list or an object as the query parameters that its OpenAPI `style` asks for."""
    value = to_json(value)
    if isinstance(value, dict):
        if style == "deepObject":
            nested = (query(f"{name}[{key}]", item, style, explode=True) for key, item in value.items())
            return {key: item for fields in nested for key, item in fields.items()}
        if explode:
            return form(value)
        value = [each for pair in value.items() for each in pair]
    if not isinstance(value, list) or explode:
        return form({name: value})
    separator = {"spaceDelimited": " ", "pipeDelimited": "|"}.get(style, ",")
    if any(separator in text(item) for item in value):
        raise ValueError(f"the items of {name} are joined by {separator!r}, so none may hold one")
    return {name: separator.join(map(text, value))}


def form(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields as httpx takes them for `data=`. A list repeats its field."""
    return {
        name: list(map(text, value)) if isinstance(value, list) else text(value)
        for name, value in given(fields).items()
    }


def multipart(fields: Mapping[str, Any]) -> RequestFiles:
    """The fields as httpx takes them for `files=`. A list repeats its field."""
    return [
        (name, item.to_tuple() if isinstance(item, File) else (None, text(item).encode(), _media_type(item)))
        for name, value in given(fields).items()
        for item in (value if isinstance(value, list) else [value])
    ]


def _media_type(value: Any) -> str:
    return "application/json" if isinstance(value, dict | list) else "text/plain"


def with_file_read(kwargs: dict[str, Any]) -> dict[str, Any]:
    """httpx's arguments for its asyncio client, which takes no blocking file."""
    return kwargs | {"content": kwargs["content"].read()} if hasattr(kwargs.get("content"), "read") else kwargs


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
