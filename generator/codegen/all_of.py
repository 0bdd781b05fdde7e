"""Resolves `$ref` and `allOf` in a schema, as the parser drops or misreads much that stands beside them."""

from typing import Any

from .document import Document, Json
from .keywords import sound_keywords

UNIONS = ("oneOf", "anyOf")
# Keywords that change a value's Python type. The rest describe or constrain it.
STRUCTURE = {*UNIONS, "$ref", "allOf", "properties", "required", "items", "prefixItems", "enum", "const"}
NOT_INHERITED = {"title", "x-snippet", "x-combined"}


def as_schema(node: Any) -> Json:
    """`true` and `false` are schemas too."""
    return node if isinstance(node, dict) else {}


def _parents(document: Document, node: Json) -> list[Json]:
    sound = sound_keywords(document, node)
    alone = [sound[key][0] for key in UNIONS if len(sound.get(key, ())) == 1]
    return [*([document.target(node)] if "$ref" in node else []), *map(as_schema, [*sound.get("allOf", ()), *alone])]


def _own(document: Document, node: Json) -> Json:
    node = sound_keywords(document, node)
    inherited = {"$ref", "allOf", *(key for key in UNIONS if len(node.get(key) or ()) < 2)}
    return {key: value for key, value in node.items() if key not in inherited}


def _has_structure(node: Json) -> bool:
    is_map = isinstance(node.get("additionalProperties"), dict)
    return bool(STRUCTURE & node.keys()) or is_map or node.get("format") not in (None, "password")


def _bases(document: Document, node: Json) -> set[str]:
    """The references to all that a schema inherits from, without its own `$ref`."""
    found = [node]
    for each in found:
        found += [parent for parent in _parents(document, each) if parent not in found]
    return {each["$ref"] for each in found if "$ref" in each} - {node.get("$ref")}


def origin(document: Document, node: Json) -> Json:
    """The schema that gives `node` its type: itself, unless it only wraps another to describe it."""
    seen = []
    while id(node) not in seen and not _has_structure(_own(document, node)):
        seen.append(id(node))
        parents = [each for each in _parents(document, node) if _has_structure(each) or "$ref" in node]
        # A class that is combined with its own base stays that class.
        bases = {base for each in parents for base in _bases(document, each)}
        parents = [each for each in parents if each.get("$ref") not in bases or _has_structure(_own(document, each))]
        if len({each.get("$ref", id(each)) for each in parents}) != 1:
            break
        node = parents[0]
    return node


def flatten(document: Document, node: Json, children: tuple[int, ...] = ()) -> Json:
    """The schema with the keywords of all that it inherits."""
    if id(node) in children:
        document.refuse(document.place(node), "it inherits from itself", "Break the circle of `allOf` and `$ref`")
        return {}
    children = (*children, id(node))
    flat: Json = {}
    for parent in _parents(document, node):
        inherited = {
            key: value for key, value in flatten(document, parent, children).items() if key not in NOT_INHERITED
        }
        for key in UNIONS:
            # A parent may list its children, and this is one of them.
            if any(
                "$ref" in each and id(document.target(each)) in children
                for each in map(as_schema, inherited.get(key, ()))
            ):
                del inherited[key]
        if not inherited.keys() & UNIONS:
            inherited.pop("discriminator", None)
        _merge(document, node, flat, inherited)
    _merge(document, node, flat, _own(document, node))
    return flat


def _merge(document: Document, node: Json, flat: Json, more: Json) -> None:
    for key, value in more.items():
        old = flat.get(key)
        if old is None or old == value:
            flat[key] = value
        elif key == "properties":
            flat[key] = old | {
                name: document.both(old[name], each) if name in old else each for name, each in value.items()
            }
        elif key == "items":
            flat[key] = document.both(old, value)
        elif key == "required":
            flat[key] = [*old, *value]
        elif key == "enum":
            flat[key] = [each for each in old if each in value]
        elif key == "type":
            flat[key] = [each for each in _types(old) if each in _types(value)]
            if not flat[key]:
                problem = f"no value is both {old} and {value}"
                document.refuse(document.place(node, document.place(more)), problem, "Use `oneOf` for a choice")
        elif key in UNIONS:
            document.refuse(document.place(node), "it combines two unions", "List each combination in one `oneOf`")
        elif not (key == "format" and old == "password"):
            flat[key] = value


def _types(declared: str | list[str]) -> list[str]:
    types = declared if isinstance(declared, list) else [declared]
    return [*types, "integer"] if "number" in types else types
