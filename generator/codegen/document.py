"""An OpenAPI document as it was written: its references, and the problems found in it."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias
from urllib.parse import unquote

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

Json: TypeAlias = dict[str, Any]


class SpecError(Exception):
    """The spec cannot become right code. Each line names a place, and what to write there instead."""


class Document:
    def __init__(self, text: str) -> None:
        try:
            self.root: Json = json.loads(text) if text.lstrip().startswith("{") else YAML(typ="safe").load(text)
        except (ValueError, YAMLError) as error:
            raise SpecError(f"The spec is not valid YAML or JSON: {error}") from None
        if not isinstance(self.root, dict) or not str(self.root.get("openapi")).startswith(("3.0", "3.1")):
            raise SpecError("openapi: only OpenAPI 3.0 and 3.1 are supported. Convert the spec to one of them.")
        self.problems: list[str] = []
        self._places: dict[int, str] = {}
        self._combined: dict[tuple[int, ...], Json] = {}
        for node, place in _walk(self.root, ""):
            self._places.setdefault(id(node), place)

    def place(self, node: object, default: str = "") -> str:
        """Where a node stands, such as `components.schemas.Pet.properties.name`."""
        return self._places.get(id(node), default)

    def refuse(self, place: str, problem: str, advice: str) -> None:
        if (line := f"{place}: {problem}. {advice}.") not in self.problems:
            self.problems.append(line)

    def both(self, one: Any, other: Any) -> Json:
        """An `allOf` of two schemas. The same parts give the same node, so that a recursive model has an end."""
        parts = {
            id(part): part
            for each in (one, other)
            for part in (each["allOf"] if isinstance(each, dict) and "x-combined" in each else [each])
        }
        return self._combined.setdefault(tuple(parts), {"allOf": [*parts.values()], "x-combined": True})

    def components(self, kind: str) -> Json:
        return (self.root.get("components") or {}).get(kind) or {}

    def target(self, node: Json) -> Json:
        """What the node's `$ref` names."""
        file, _, pointer = str(node["$ref"]).partition("#")
        found: Any = self.root
        try:
            for key in unquote(pointer).split("/")[1:]:
                key = key.replace("~1", "/").replace("~0", "~")
                found = found[int(key) if isinstance(found, list) else key]
        except (LookupError, TypeError, ValueError):
            found = None
        if file or not pointer.startswith("/") or not isinstance(found, dict | bool):
            advice = "Put it under `components`, and refer to it as `#/components/<kind>/<name>`"
            self.refuse(self.place(node), f"{node['$ref']} is not in this file", advice)
            return {}
        return found if isinstance(found, dict) else {}

    def resolve(self, node: Json) -> Json:
        """A parameter, body, reply or path, whether it is written in place or by reference."""
        seen: list[int] = []
        while "$ref" in node:
            if id(node) in seen:
                self.refuse(self.place(node), "the reference leads back to itself", "Write its content out")
                return {}
            seen.append(id(node))
            node = self.target(node)
        return node


def _walk(node: object, place: str) -> Iterator[tuple[object, str]]:
    if isinstance(node, dict):
        yield node, place
        for key, value in node.items():
            yield from _walk(value, f"{place}.{key}" if place else str(key))
    elif isinstance(node, list):
        for index, value in enumerate(node):
            yield from _walk(value, f"{place}[{index}]")
