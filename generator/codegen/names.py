"""The Python names of classes, fields and parameters."""

from collections import Counter
from collections.abc import Collection
from itertools import count
from keyword import iskeyword

from openapi_python_client.strings import ClassName, PythonIdentifier

from .document import Document, Json

PREFIX = "field_"
# Builtins that the templates do not use, and so need no trailing underscore.
HARMLESS_BUILTINS = {"type_", "input_", "format_", "hash_", "next_", "object_", "range_"}
# What the templates themselves define or import, in each scope.
MODULE_NAMES = (
    "Any AuthenticatedClient BytesIO Callable Client Literal Mapping NoReturn Self TypeAlias UNSET UUID Unset"
)
MODEL_NAMES = {"additional_properties", "from_dict", "to_dict", "types"}
ENDPOINT_NAMES = {"asyncio_detailed", "body", "call", "client", "kwargs", "response", "sync_detailed", "types"}


def identifier(name: str) -> str:
    return str(PythonIdentifier(name, PREFIX))


class ClassNames:
    """Hands out names that differ even in their modules. A name that is taken gets a number."""

    def __init__(self) -> None:
        self._modules = set(map(identifier, MODULE_NAMES.split()))

    def claim(self, wanted: str) -> str:
        name = next(
            name for name in (_class_name(f"{wanted}{n if n > 1 else ''}") for n in count(1)) if self._free(name)
        )
        self._modules.add(identifier(name))
        return name

    def _free(self, name: str) -> bool:
        return identifier(name) not in self._modules


def _class_name(text: str) -> str:
    """The parser converts the name once more, which must leave it as it is."""
    name = str(ClassName(text, PREFIX))
    return name if name == text else _class_name(name)


def member_names(
    document: Document, place: str, members: list[tuple[str, Json]], reserved: Collection[str]
) -> list[str]:
    """Name the fields of a model or the parameters of an operation, given each one's wire name and definition."""
    names = [node.get("x-python-name") or _member_name(wire, reserved) for wire, node in members]
    uses = Counter(names)
    # `userId` beside `user_id` keeps its spelling.
    names = [
        wire if uses[name] > 1 and wire[:1].isalpha() and wire.isidentifier() and not wire.islower() else name
        for name, (wire, _) in zip(names, members, strict=True)
    ]
    for name, times in Counter(names).items():
        if times > 1 or not name.isidentifier() or iskeyword(name) or name in reserved:
            wires = " and ".join(repr(wire) for each, (wire, _) in zip(names, members, strict=True) if each == name)
            document.refuse(place, f"{wires} cannot be `{name}` in Python", "Choose a name with `x-python-name`")
    return names


def _member_name(wire: str, reserved: Collection[str]) -> str:
    name = identifier(wire)
    return name.removesuffix("_") if name in HARMLESS_BUILTINS else f"{name}_" if name in reserved else name
