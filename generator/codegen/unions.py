"""How the members of a union are told apart: by their JSON type, then by a tag, then by their shape."""

import json
import re
from collections import defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from .document import Json
from .schemas import Schemas, class_name

# How many objects deep a shape looks.
SHAPE_DEPTH = 3
JSON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "array": "list", "null": "None"}


class Dispatch(NamedTuple):
    tag: str
    members: dict[Any, list[Json]]
    """The members that each value of the tag stands for. Mostly there is one."""
    unknown: Json | None
    """The member that takes any other value."""
    untagged: list[Json]
    """The members that may leave the tag out."""


class Unions:
    def __init__(self, schemas: Schemas) -> None:
        self._schemas = schemas
        self.open_tags: dict[str, str] = {}
        """The tag of each model that takes a union's unknown tags."""
        for union in schemas.unions:
            objects = self.by_json_type(union).get("Mapping", [])
            dispatch = self.dispatch(objects)
            if dispatch and dispatch.unknown:
                self.open_tags[class_name(dispatch.unknown)] = dispatch.tag
            if dispatch:
                self._refuse_unmapped(dispatch, objects, union["x-place"])
            for alike in (dispatch.members.values() if dispatch else [objects]) if union["x-exclusive"] else ():
                self._refuse_twins(alike, union["x-place"])

    def by_json_type(self, union: Json) -> dict[str, list[Json]]:
        groups = defaultdict(list)
        for member in union["anyOf"]:
            values = self._schemas.values(member)
            kind = type(values[0]).__name__ if values else JSON_TYPES.get(member.get("type"), "Mapping")
            groups["bytes" if member.get("format") == "binary" else kind].append(member)
        return groups

    def dispatch(self, members: list[Json]) -> Dispatch | None:
        """The field whose value best tells the members apart, if each of them has one."""
        if len(members) < 2 or not all(map(self._schemas.is_model, members)):
            return None
        tags = [self._tags(member) for member in members]
        found = []
        for tag in dict.fromkeys(name for each in tags for name in each):
            table, others = defaultdict(list), []
            for member, own in zip(members, tags, strict=True):
                for value in own.get(tag, ()):
                    table[value].append(member)
                if tag not in own:
                    others.append(member)
            # Members may inherit one enum of all the tags. The discriminator then says whose each is.
            for value, alike in table.items():
                table[value] = [each for each in alike if value in _discriminated(each).get(tag, ())] or alike
            if not others or (len(others) == 1 and class_name(others[0]).startswith("Unknown")):
                untagged = [each for each in members if tag not in self._required(each) and each not in others]
                found.append(Dispatch(tag, table, next(iter(others), None), untagged))
        return min(found, key=lambda each: max(map(len, each.members.values())), default=None)

    def shape(self, schema: Json, depth: int = SHAPE_DEPTH) -> str:
        """The code of a schema's shape, as `types.closest` takes it."""
        if values := self._schemas.values(schema):
            return "{" + ", ".join(sorted(map(repr, values))) + "}"
        if "anyOf" in schema:
            return "(" + "".join(f"{self.shape(each, depth)}, " for each in schema["anyOf"]) + ")"
        if "items" in schema:
            return f"[{self.shape(schema['items'], depth)}]"
        if "type" in schema:
            return JSON_TYPES[schema["type"]]
        if "x-values" in schema:
            return f"types.Shape({{}}, others={self.shape(schema['x-values'], depth)})"
        if "$ref" not in schema or not depth:
            return "dict" if "$ref" in schema else "object"
        model = self._schemas.resolve(schema)
        fields = {each["x-wire"]: self.shape(each, depth - 1) for each in model["properties"].values()}
        fields |= {
            tag: self.shape({"anyOf": [{"const": each} for each in values]})
            for tag, values in self._tags(schema).items()
        }
        required = self._required(schema)
        listed = ", ".join(f"{wire!r}: {shape}" for wire, shape in sorted(fields.items()))
        return f"types.Shape({{{listed}}}, {required}{'' if model['additionalProperties'] else ', others=()'})"

    def _required(self, member: Json) -> list[str]:
        model = self._schemas.resolve(member)
        return sorted(model["properties"][name]["x-wire"] for name in model["required"])

    def _tags(self, member: Json) -> dict[str, list[Any]]:
        model = self._schemas.resolve(member)
        implied, mapped, tags = member.get("x-implied-tags", {}), dict(member.get("x-mapped-tags", {})), {}
        for name, field in model["properties"].items():
            if (name in model["required"] or field["x-wire"] in implied) and (values := self._schemas.values(field)):
                tags[field["x-wire"]] = values
            # The keys of a mapping are strings, whatever the field holds.
            if field["x-wire"] in mapped and self.by_json_type({"anyOf": [field]}).keys() & {"int", "bool"}:
                mapped[field["x-wire"]] = list(map(_unquoted, mapped[field["x-wire"]]))
        is_fallback = class_name(member).startswith("Unknown")
        return {**({} if is_fallback else implied), **tags, **mapped}

    def _refuse_unmapped(self, dispatch: Dispatch, members: list[Json], place: str) -> None:
        is_shared = len(dispatch.members) > 1 and all(alike == members for alike in dispatch.members.values())
        if is_shared and dispatch.tag in _discriminated(members[0]):
            problem = f"no value of `{dispatch.tag}` is the name of a member"
            self._schemas.document.refuse(place, problem, "Give the discriminator a `mapping`")

    def _refuse_twins(self, members: list[Json], place: str) -> None:
        shapes = {class_name(each): self.shape(each) for each in members if "$ref" in each and len(members) > 1}
        for one, other in combinations(shapes, 2):
            if shapes[one] == shapes[other]:
                advice = "Give each a required field with a `const`, or write `anyOf` if either will do"
                self._schemas.document.refuse(place, f"nothing tells {one} from {other}", advice)


def _discriminated(member: Json) -> dict[str, list[str]]:
    """The tags that discriminators give a member, by field."""
    return {**member.get("x-implied-tags", {}), **member.get("x-mapped-tags", {})}


def _unquoted(tag: str) -> Any:
    return json.loads(tag.lower()) if re.fullmatch(r"-?[1-9]\d*|0|true|false", tag.lower()) else tag
