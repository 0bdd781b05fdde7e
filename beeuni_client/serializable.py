# Generated from openapi.yaml by `make generate`. Do not edit.
"""The base of whatever has a JSON form. Through it pydantic takes the class as a field, and FastAPI as a body."""

import json
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, ClassVar, NotRequired, Self, TypeVar, cast, get_args, get_type_hints

import attrs

from .types import READ_ERRORS


class Serializable:
    """pydantic reads one with `from_dict` and writes it with `to_dict`. Nothing here imports pydantic before it calls."""

    __slots__ = ()
    _json_names: ClassVar[Mapping[str, str]] = {}
    """For the fields that have another name in the JSON form."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        raise NotImplementedError

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any], /) -> Self:
        """Read the JSON form."""
        raise NotImplementedError

    @classmethod
    def _json_fields(cls) -> dict[str, tuple[Any, Any]]:
        """The type and the default of each field of the JSON form. A required one has `attrs.NOTHING`."""
        hints = get_type_hints(cls)
        return {
            cls._json_names.get(field.name, field.name): (str if field.converter else hints[field.name], field.default)
            for field in attrs.fields(cast("Any", cls))
            if field.name != "additional_properties"
        }

    def _with_argument(self, read: Callable[[Any], Any]) -> Self:
        """For a generic class: return this with `read` applied to the JSON that stands for its type argument."""
        return self

    @property
    def __pydantic_serializer__(self) -> Any:
        """What pydantic looks for where it knows no type, as for what a pydantic-ai tool returns."""
        if "pydantic_core" not in sys.modules:
            raise AttributeError("__pydantic_serializer__")
        return _serializer()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        arguments = get_args(source)
        # The outline only describes. It would refuse a word that a later server adds to an enum.
        return core_schema.no_info_wrap_validator_function(
            lambda value, _: _validate(cls, arguments, value),
            handler.generate_schema(_outline(cast("Any", cls), arguments)),
            serialization=core_schema.plain_serializer_function_ser_schema(partial(_serialize, cls)),
        )


def _validate(cls: Any, arguments: tuple[Any, ...], value: object) -> Any:
    if isinstance(value, cls):
        return value
    if not isinstance(value, Mapping):
        raise ValueError(f"expected a {cls.__name__} or its dict, not {type(value).__name__}")
    # pydantic tries a union's members in turn, and counts on each to refuse the others' tags.
    for name, tag in _tags(cls).items():
        if value.get(name, tag) != tag:
            raise ValueError(f"the {name} of a {cls.__name__} is {tag!r}, not {value[name]!r}")
    try:
        read = cls.from_dict(value)
        return read._with_argument(_reader(arguments[0])) if arguments else read
    except READ_ERRORS as error:
        raise ValueError(str(error)) from error


@cache
def _reader(argument: Any) -> Callable[[Any], Any]:
    from pydantic import TypeAdapter

    adapter = TypeAdapter(argument)
    return lambda data: adapter.validate_json(json.dumps(data))  # a strict type takes a date as text only from JSON


def _serialize(cls: type[Serializable], value: object) -> dict[str, Any]:
    if isinstance(value, cls):
        return value.to_dict()
    from pydantic_core import PydanticSerializationUnexpectedValue

    raise PydanticSerializationUnexpectedValue(f"expected a {cls.__name__}")  # a union then tries its next member


@cache
def _serializer() -> Any:
    from pydantic_core import SchemaSerializer, core_schema

    by_to_dict = core_schema.plain_serializer_function_ser_schema(partial(_serialize, Serializable))
    return SchemaSerializer(core_schema.any_schema(serialization=by_to_dict))


@cache
def json_fields(cls: Any) -> dict[str, tuple[Any, Any]]:
    """A class's `_json_fields()`, which take long to find."""
    return dict(cls._json_fields())


@cache
def _tags(cls: Any) -> dict[str, object]:
    """The fields that can have only one value, and that value."""
    return {name: default for name, (hint, default) in json_fields(cls).items() if get_args(hint) == (default,)}


@cache
def _outline(cls: Any, arguments: tuple[Any, ...]) -> Any:
    """The JSON form as a `TypedDict`, of which pydantic makes the JSON schema."""
    from typing_extensions import TypedDict  # pydantic brings it, and takes no other before Python 3.12

    fields = {}
    for name, (declared, default) in json_fields(cls).items():
        hint: Any = declared | None if isinstance(declared, TypeVar) and default is None else declared
        hint = hint[arguments] if arguments and get_args(hint) and hint.__parameters__ else hint
        fields[name] = hint if default is attrs.NOTHING or name in _tags(cls) else cast("Any", NotRequired)[hint]
    outline = cast("Any", TypedDict)(cls.__name__, fields)
    outline.__module__, outline.__doc__ = cls.__module__, cls.__doc__
    outline.__pydantic_config__ = {"arbitrary_types_allowed": True}  # for `Unset`, which the schema leaves out
    return outline
