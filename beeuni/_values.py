"""Gives the SDK's own values their JSON form, which follows from their fields."""

from __future__ import annotations

import copy
import sys
from collections.abc import Mapping
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, Union, cast, get_args, get_origin

import attrs

from beeuni_client.serializable import Serializable, json_fields
from beeuni_client.types import READ_ERRORS, read_time, to_json


class Value(Serializable):
    __slots__ = ()
    _version: ClassVar[int | None] = None
    """The format version of a value that users store. A new field with a default needs no new version."""

    def to_dict(self) -> dict[str, Any]:
        """Return a form that `json.dumps` takes. It holds no credential."""
        fields = attrs.fields(cast("Any", type(self)))
        data = {field.name: field.metadata.get("to_json", to_json)(getattr(self, field.name)) for field in fields}
        return data if self._version is None else {"version": self._version, **data}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict()` returned. Raises `ValueError` if it is damaged or from a later release."""
        return cls(**cls._read_fields(data))

    @classmethod
    def _json_fields(cls) -> dict[str, tuple[Any, Any]]:
        fields = super()._json_fields()
        return fields if cls._version is None else {"version": (int, attrs.NOTHING), **fields}

    @classmethod
    def _read_fields(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        what, fields = cls.__name__, json_fields(cast("Any", cls))
        if not isinstance(data, Mapping):
            raise TypeError(f"a {what} is read from a dict, not {type(data).__name__}; json.loads it first")
        if cls._version and data.get("version", cls._version) != cls._version:
            raise ValueError(f"this {what} has format version {data['version']!r}; upgrade beeuni to read it")
        if missing := [name for name, (_, default) in fields.items() if default is attrs.NOTHING and name not in data]:
            raise ValueError(f"this is not a whole {what}: it lacks {', '.join(missing)}")
        values = {}
        for name in (fields.keys() & data.keys()) - {"version"}:
            try:
                values[name] = _read(fields[name][0], data[name])
            except READ_ERRORS as error:
                raise ValueError(f"the {name} of this {what} cannot be read: {error}") from error
        return values


def users_json(value: Any) -> Any:
    """The JSON form of a value of the user's own type. If it is more than JSON, pydantic has made it."""
    if core := sys.modules.get("pydantic_core"):
        return core.to_jsonable_python(value, round_trip=True, fallback=lambda ours: ours.to_dict())
    return to_json(value)


def _read(hint: Any, data: Any) -> Any:
    """Build a value of the type from its JSON form."""
    kind, arguments = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return None if data is None and NoneType in arguments else _read(_member(arguments, data), data)
    if kind is Literal:  # any word, since a server or a later release may know more of them
        return _checked(type(arguments[0]), data)
    if kind is Any or not isinstance(kind, type):
        return copy.deepcopy(data)
    if issubclass(kind, Serializable):
        return kind.from_dict(_checked(dict, data))
    if kind is datetime:
        return read_time(_checked(str, data))
    if kind is list:
        return [_read(arguments[0], item) for item in _checked(list, data)]
    if kind is dict:
        return {key: _read(arguments[1], item) for key, item in _checked(dict, data).items()}
    return _checked(kind, data)


def _member(union: tuple[Any, ...], data: Any) -> Any:
    """Return the `X` of `X | None`, or else the class that the data's `type` names."""
    if NoneType in union:
        return union[0]
    tagged = {json_fields(member)["type"][1]: member for member in union}
    return tagged[_checked(dict, data).get("type")]


def _checked(kind: type, data: Any) -> Any:
    if not isinstance(data, (int, float) if kind is float else Mapping if kind is dict else kind):
        raise TypeError(f"expected {kind.__name__}, not {type(data).__name__}")
    return data
