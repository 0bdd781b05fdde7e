"""Compares an answer's keys with the fields in its schema.

Validation drops unknown keys and fills in defaults. So an answer that is nested under another key, or that misspells a
field, would pass as a value that the model never gave.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

Schema: TypeAlias = Mapping[str, Any]
Path: TypeAlias = tuple[object, ...]

ANYTHING: Schema = {}


def field_names(schema: object) -> set[str]:
    """Return the names of the fields, at any depth."""
    if isinstance(schema, list):
        return set().union(*map(field_names, schema))
    if not isinstance(schema, Mapping):
        return set()
    own = schema.get("properties")
    return field_names(list(schema.values())) | set(own if isinstance(own, Mapping) else ())


def misplaced_keys(value: Any, root: Schema) -> Iterator[tuple[Path, str]]:
    """Yield a problem for each object that has unknown keys and leaves out fields."""
    pending: list[tuple[Any, list[Any], Path]] = [(value, [root], ())]
    resolved: dict[tuple[object, ...], list[Schema]] = {}  # the items of a long list all have the same schemas
    while pending:
        value, schemas, path = pending.pop()
        kind = "object" if isinstance(value, dict) else "array"
        identity = (kind, *map(id, schemas))
        if identity not in resolved:
            resolved[identity] = _shapes(schemas, root, kind)
        shapes = resolved[identity]
        if isinstance(value, dict):
            problems = [_problem(value, shape) for shape in shapes]
            if problems and all(problems):
                yield path, problems[0]
            shapes = [shape for shape, problem in zip(shapes, problems, strict=True) if not problem]
        for key, inner in _children(value) if shapes else ():
            if isinstance(inner, dict | list):
                pending.append((inner, [_schema_of(key, shape) for shape in shapes], (*path, key)))


def _children(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def _problem(value: dict[str, Any], shape: Schema) -> str:
    fields = shape.get("properties")
    if not fields or shape.get("additionalProperties") or "patternProperties" in shape:
        return ""
    if value.keys() <= fields.keys():
        return ""
    unknown = [key for key in value if key not in fields]
    if "properties" in unknown and value.get("type") == "object":
        return "this is a schema, and not a value that is valid under it"
    left_out = [name for name in fields if name not in value]
    return f"has the unknown keys {unknown}, and leaves out {left_out}" if left_out else ""


def _schema_of(key: str | int, shape: Schema) -> Any:
    if isinstance(key, str):
        return shape.get("properties", {}).get(key, shape.get("additionalProperties"))
    first_items = shape.get("prefixItems", [])
    return first_items[key] if key < len(first_items) else shape.get("items")


def _shapes(schemas: list[Any], root: Schema, kind: str) -> list[Schema]:
    """Return the alternatives for a value of this kind, with references followed and unions taken apart."""
    shapes, seen, pending = [], set(), list(schemas)
    while pending:
        schema = pending.pop()
        if not isinstance(schema, Mapping):
            schema = ANYTHING
        if id(schema) in seen:
            continue
        seen.add(id(schema))
        parts = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]
        if "$ref" in schema:
            parts.append(_referred(schema["$ref"], root))
        if parts:
            has_fields_in_several_places = "properties" in schema or len(schema.get("allOf", ())) > 1
            pending += [ANYTHING] if has_fields_in_several_places else parts
        elif kind in schema.get("type", kind):
            shapes.append(schema)
    return shapes


def _referred(reference: str, root: Schema) -> Any:
    """Follow a reference such as `#/$defs/Review`. Any other kind gives a schema that checks nothing."""
    start, *names = reference.split("/")
    target: Any = root if start == "#" else None
    for name in names:
        target = target.get(name) if isinstance(target, Mapping) else None
    return target
