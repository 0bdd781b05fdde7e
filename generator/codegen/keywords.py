"""Finds the slips in a schema that would otherwise pass as a value of any type."""

from difflib import get_close_matches
from functools import cache
from typing import Any

from .document import Document, Json

MAPPINGS = ("properties", "patternProperties", "discriminator")
LISTS = ("allOf", "anyOf", "oneOf", "prefixItems", "enum", "required")
KEYWORDS = (*MAPPINGS, *LISTS, "$ref", "additionalProperties", "const", "format", "items", "nullable", "type")
# Keywords of JSON Schema that are spelt much like one of those.
LOOKALIKES = ("minItems", "maxItems", "minProperties", "maxProperties")


def sound_keywords(document: Document, node: Json) -> Json:
    """The schema without the keywords that are malformed, each of which is refused."""
    sound = {}
    for key, value in node.items():
        if fault := _fault(str(key), value):
            document.refuse(document.place(node), *fault)
        else:
            sound[key] = value
    return sound


def _fault(key: str, value: Any) -> tuple[str, str] | None:
    if meant := _meant(key):
        return f"`{key}` is no keyword", f"Write `{meant}`, or begin its name with `x-`"
    if key == "required" and isinstance(value, bool):
        return "`required` is not a list", "List the field's name in the `required` of its object"
    if key in (*MAPPINGS, *LISTS) and not isinstance(value, dict if key in MAPPINGS else list):
        return f"`{key}` cannot be {value!r}", f"Write it as a {'mapping' if key in MAPPINGS else 'list'}"
    if key in ("properties", "required") and (odd := [name for name in value if type(name) not in (str, int)]):
        return f"a name in `{key}` is read as {odd[0]!r}", "Put it in quotes"
    if key == "discriminator":
        return None if "propertyName" in value else ("the discriminator names no field", "Add `propertyName`")
    inner = [value] if key in ("items", "additionalProperties") else []
    if key in (*MAPPINGS, *LISTS) and key not in ("enum", "required"):
        inner = list(value.values() if key in MAPPINGS else value)
    for each in inner:
        if not isinstance(each, dict | bool):
            return f"{each!r} in `{key}` is no schema", "Write a mapping, such as `{type: string}`"
    return None


@cache
def _meant(key: str) -> str | None:
    if key in (*KEYWORDS, *LOOKALIKES) or key.startswith("x-"):
        return None
    return next(iter(get_close_matches(key, KEYWORDS, cutoff=0.85)), None)
