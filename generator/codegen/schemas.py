"""Rewrites every schema into a few plain forms, which are all that the parser and the templates meet.

| Form | Python |
|---|---|
| `{}` | `Any` |
| `type`, with a `format` for a string | a scalar |
| `const` | a `Literal` |
| `type: array` with `items` | a list |
| `x-values` | a dict |
| `anyOf`, not nested | a union |
| `$ref` | a model or an enum, each a component under its class name |

A model's properties stand under their Python names, with the name in JSON as `x-wire`. `x-others` is the type of
the fields that it does not name.
"""

from collections import deque
from pathlib import Path
from typing import Any

from openapi_python_client.strings import pascal_case

from .all_of import STRUCTURE, UNIONS, as_schema, flatten, origin
from .document import Document, Json
from .names import MODEL_NAMES, ClassNames, member_names

SNIPPETS = Path(__file__).resolve().parents[1] / "templates/snippets"
PREFIX = "#/components/schemas/"
NULL: Json = {"type": "null"}
BINARY: Json = {"type": "string", "format": "binary"}
FORMATS = ("date-time", "date", "uuid", "binary")
NOTES = ("description", "x-when-absent", "x-secret", "x-limits")
# These change no code, but `make check-api` compares them.
UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties", "uniqueItems")
LIMITS = (*UPPER_LIMITS, *LOWER_LIMITS, "pattern", "multipleOf", "default")


class Schemas:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.components: dict[str, Json] = {}
        self.unions: list[Json] = []
        self._class_names = ClassNames()
        # By the id of a node. Holding the node keeps its id from being used again.
        self._built: dict[int, tuple[Json, Json]] = {}
        self._unfilled: deque[tuple[str, Json, str]] = deque()
        named = {str(key): as_schema(node) for key, node in document.components("schemas").items()}
        parents = (as_schema(each) for node in named.values() for each in node.get("allOf") or ())
        self._bases = {id(document.target(each)) for each in parents if "$ref" in each}
        # In a clash, a key that is a class name as it stands keeps it.
        keys = sorted(named, key=lambda key: pascal_case(key) != key)
        self._classes = {key: self._class_names.claim(key) for key in keys}
        self._names = {id(named[key]): name for key, name in self._classes.items()}
        for node in named.values():
            name = self._names[id(node)]
            self._alias(name, self.normalize(node, name, document.place(node)))

    def normalize(self, node: Any, name: str, place: str) -> Json:
        """The plain form of a schema. A class that it needs is called `name`, unless the spec has a name for it."""
        node = as_schema(node)
        source = origin(self.document, node)
        if id(source) not in self._built:
            self._built[id(source)] = source, {}  # a list or union that holds itself is `Any` from there on
            self._built[id(source)] = source, self._build(source, name, self.document.place(source, place))
        schema, flat = self._built[id(source)][1], flatten(self.document, node)
        if flat.get("nullable"):
            schema = self._union([schema, NULL], place)
        notes = {key: flat[key] for key in NOTES if key in flat}
        if limits := {key: flat[key] for key in LIMITS if key in flat}:
            notes["x-limits"] = limits
        return schema | notes | ({"x-secret": True} if flat.get("format") == "password" else {})

    def finish(self) -> None:
        """Give the models their fields. That waits until now so that models may refer to each other."""
        while self._unfilled:
            name, flat, place = self._unfilled.popleft()
            self.components[name] |= self._fields(name, flat, place)

    def resolve(self, schema: Json) -> Json:
        return self.components[class_name(schema)] if "$ref" in schema else schema

    def is_model(self, schema: Json) -> bool:
        return "properties" in self.resolve(schema)

    def is_scalar(self, schema: Json) -> bool:
        if "anyOf" in schema:
            return all(map(self.is_scalar, schema["anyOf"]))
        return schema.get("type", "array") != "array" or bool(self.values(schema))

    def reachable(self, *roots: Json) -> list[Json]:
        """The schemas, and every schema inside them."""
        found, seen = list(roots), set()
        for schema in found:
            found += inner_schemas(schema)
            if "$ref" in schema and schema["$ref"] not in seen:
                seen.add(schema["$ref"])
                model = self.resolve(schema)
                found += [*model.get("properties", {}).values(), model.get("x-others", {})]
        return found

    def _build(self, node: Json, name: str, place: str) -> Json:
        flat, own_name = flatten(self.document, node), self._names.get(id(node))
        name = own_name or name
        if "$dynamicRef" in flat:
            self.document.refuse(place, "`$dynamicRef` is not supported", "Use `$ref`")
        members = [as_schema(each) for key in UNIONS for each in flat.get(key, ())]
        # Members that only say which fields are required constrain one object. They are no types of their own.
        if any(each.keys() & (STRUCTURE - {"required"} | {"type", "format"}) or not each for each in members):
            schema = self._choice(flat, members, name, place)
        elif "discriminator" in flat and (id(node) in self._bases or "mapping" in flat["discriminator"]):
            advice = "Move it to a schema that lists the subclasses in `oneOf`, and refer to that"
            self.document.refuse(place, "a `discriminator` with no `oneOf` cannot choose a class", advice)
            return {}
        elif "const" in flat or "enum" in flat:
            return self._literal(flat, name, own_name, place)
        else:
            schema = self._union([self._typed(each, flat, name, own_name, place) for each in _types(flat)], place)
        is_worth_a_name = "x-values" in schema or sum(map(self.is_model, schema.get("anyOf", ()))) > 1
        if "title" in flat and not own_name and is_worth_a_name:
            self._alias(self._class_names.claim(flat["title"]), schema)
        return schema

    def _typed(self, kind: str, flat: Json, name: str, own_name: str | None, place: str) -> Json:
        if kind == "string":
            if flat.get("contentMediaType") == "application/octet-stream" and "contentEncoding" not in flat:
                return BINARY
            return {"type": kind} | ({"format": flat["format"]} if flat.get("format") in FORMATS else {})
        if kind == "array":
            items = [*flat.get("prefixItems", ()), *([flat["items"]] if flat.get("items") else [])]
            return {"type": kind, "items": self._any_of(items, f"{name}Item", place)}
        if kind == "object":
            if flat.get("properties") or not _others(flat):
                model = own_name or self._class_names.claim(flat.get("title") or name)
                kept = {key: flat[key] for key in ("description", "x-snippet") if key in flat}
                self.components[model] = {
                    "type": kind,
                    "properties": {},
                    "additionalProperties": bool(_others(flat)),
                } | kept
                self._unfilled.append((model, flat, place))
                return {"$ref": PREFIX + model}
            return {"x-values": self._any_of(_others(flat), f"{name}Value", place)}
        if kind not in ("integer", "number", "boolean", "null"):
            advice = 'Use string, integer, number, boolean, array, object or "null", the last in quotes'
            self.document.refuse(place, f"{kind!r} is no type", advice)
            return {}
        return {"type": kind}

    def _any_of(self, nodes: list[Any], name: str, place: str) -> Json:
        return self._union([self.normalize(each, name, place) for each in nodes], place)

    def _fields(self, model: str, flat: Json, place: str) -> Json:
        if "x-snippet" in flat and not (SNIPPETS / f"{flat['x-snippet']}.py.jinja").exists():
            self.document.refuse(place, "its `x-snippet` does not exist", "Add it to generator/templates/snippets")
        required = list(map(str, flat.get("required", ())))
        nodes = {str(wire): as_schema(node) for wire, node in flat.get("properties", {}).items()}
        nodes |= {wire: {} for wire in required if wire not in nodes}
        flats = {wire: flatten(self.document, node) for wire, node in nodes.items()}
        names = dict(zip(nodes, member_names(self.document, place, [*flats.items()], MODEL_NAMES), strict=True))
        properties = {
            names[wire]: {**self.normalize(node, model + pascal_case(wire), place), "x-wire": wire}
            for wire, node in nodes.items()
        }
        # One class serves requests and replies, and such a field is in only one of them.
        one_way = {wire for wire, each in flats.items() if each.get("readOnly") or each.get("writeOnly")}
        return {
            "properties": properties,
            "x-others": self._any_of(_others(flat), f"{model}Value", place),
            "required": [names[wire] for wire in dict.fromkeys(required) if wire not in one_way],
        }

    def _literal(self, flat: Json, name: str, own_name: str | None, place: str) -> Json:
        listed = [flat["const"]] if "const" in flat else flat["enum"]
        values = [each for each in listed if each is not None]
        kinds = set(map(type, values))
        if flat.get("type") == "string" and kinds - {str}:
            self.document.refuse(place, "a value of this string is read as something else", "Put each value in quotes")
        if kinds in ({str}, {int}) and "const" not in flat:
            enum = {"type": "string" if str in kinds else "integer", "enum": values}
            name = own_name or (name if self.components.get(name) == enum else self._class_names.claim(name))
            self.components[name] = enum
            members: list[Json] = [{"$ref": PREFIX + name}]
        else:
            # A `Literal` holds no float, list or object.
            members = [
                {"const": each}
                if isinstance(each, str | int)
                else {"type": "number"}
                if isinstance(each, float)
                else {}
                for each in values
            ]
        return self._union([*members, *([NULL] if None in listed or "null" in _types(flat) else [])], place)

    def _choice(self, flat: Json, members: list[Json], name: str, place: str) -> Json:
        if all(key in flat for key in UNIONS):
            self.document.refuse(place, "it has both `oneOf` and `anyOf`", "List each combination in one `oneOf`")
        shared: Json = {key: flat[key] for key in ("type", "format", "properties", "required", "items") if key in flat}
        built = []
        for index, member in enumerate(members):
            own = flatten(self.document, member)
            if own.get("nullable") and not own.keys() & (STRUCTURE | {"type", "format", "enum", "const"}):
                built.append(NULL)  # OpenAPI 3.0 has no type for null alone, so specs write this for it
                continue
            # What stands beside a union holds for each member, which may then need a class of its own.
            extended = shared and (not _types(own) or ("object" in _types(own) and self._adds_to(shared, own)))
            label = pascal_case(member["$ref"].rpartition("/")[2]) if "$ref" in member else f"Type{index}"
            built.append(self.normalize({"allOf": [shared, member]} if extended else member, name + label, place))
        if "discriminator" in flat:
            built = self._tagged(flat["discriminator"], members, built, place)
        return self._union([*built, *([NULL] if "null" in _types(flat) else [])], place, exclusive="oneOf" in flat)

    def _adds_to(self, shared: Json, member: Json) -> bool:
        """Whether a member lacks one of the fields that stand beside its union, or the format of one."""
        own = member.get("properties", {})

        def format_of(field: Any) -> Any:
            return flatten(self.document, as_schema(field)).get("format")

        return any(
            wire not in own or format_of(field) not in (None, format_of(own[wire]))
            for wire, field in shared.get("properties", {}).items()
        )

    def _tagged(self, discriminator: Json, members: list[Json], built: list[Json], place: str) -> list[Json]:
        """Note the tags that a discriminator gives each model: those of its mapping, or else the member's name."""
        mapping = {str(tag): str(to).rpartition("/")[2] for tag, to in discriminator.get("mapping", {}).items()}
        unused = set(mapping)

        def tagged(schema: Json, key: str | None) -> Json:
            if "anyOf" in schema:
                return schema | {"anyOf": [tagged(each, key) for each in schema["anyOf"]]}
            own = class_name(schema) if "$ref" in schema else ""
            mapped = [tag for tag, to in mapping.items() if to == key or self._classes.get(to) == own]
            unused.difference_update(mapped)
            tags = mapped or ([key] if key else [])
            if not (own and tags):
                return schema
            note = "x-mapped-tags" if mapped else "x-implied-tags"
            return schema | {note: {discriminator["propertyName"]: tags} | schema.get(note, {})}

        built = [tagged(schema, self._key(member)) for member, schema in zip(members, built, strict=True)]
        for tag in sorted(unused):
            problem = f"the discriminator maps {tag!r} to {mapping[tag]}, which is no member"
            self.document.refuse(place, problem, "List it in the union, or take it out of the `mapping`")
        return built

    def _key(self, member: Json) -> str | None:
        """The key of the component that a member refers to, or that it wraps only to describe it."""
        is_wrapper = origin(self.document, member) is not member
        references = (
            each.get("$ref") for each in (member, *map(as_schema, member.get("allOf", ()) if is_wrapper else ()))
        )
        return next((each.rpartition("/")[2] for each in references if each), None)

    def _union(self, schemas: list[Json], place: str, *, exclusive: bool = False) -> Json:
        members: list[Json] = []
        for schema in schemas:
            exclusive = exclusive or bool(schema.get("x-exclusive"))
            for each in schema.get("anyOf", [schema]):
                if (member := {key: value for key, value in each.items() if key not in NOTES}) not in members:
                    members.append(member)
        strings = [each for each in members if each.get("type") == "string" and each != BINARY]
        if len(strings) > 1 or (
            strings and any(isinstance(value, str) for each in members for value in self.values(each))
        ):
            # JSON cannot tell a date from any other string.
            members = [
                {"type": "string"} if each is strings[0] else each for each in members if each not in strings[1:]
            ]
        notes: Json = {"x-secret": True} if any(map(is_secret, schemas)) else {}
        if limits := {key: limit for each in schemas for key, limit in each.get("x-limits", {}).items()}:
            notes["x-limits"] = limits
        if {} in members or len(members) < 2:
            return (members[0] if len(members) == 1 else {}) | notes
        self.unions.append(union := {"anyOf": members, "x-place": place, "x-exclusive": exclusive})
        return union | notes

    def values(self, schema: Json) -> list[Any]:
        """The values that a `const` or an enum allows. Empty for any other schema."""
        if "anyOf" in schema:
            each_one = [self.values(each) for each in schema["anyOf"]]
            return [value for values in each_one for value in values] if all(each_one) else []
        return [schema["const"]] if "const" in schema else self.resolve(schema).get("enum", [])

    def _alias(self, name: str, schema: Json) -> None:
        """The parser gives a module only to objects and enums, so any other named type poses as an object."""
        self.components.setdefault(name, {"type": "object", "x-alias": schema})


def class_name(schema: Json) -> str:
    return str(schema["$ref"]).removeprefix(PREFIX)


def inner_schemas(schema: Json) -> list[Json]:
    """The members of a union, or what a list or a dict holds."""
    return [*schema.get("anyOf", ()), *(schema[key] for key in ("items", "x-values") if key in schema)]


def is_secret(schema: Json) -> bool:
    return "x-secret" in schema or any(map(is_secret, inner_schemas(schema)))


def is_nullable(schema: Json) -> bool:
    return any(each.get("type") == "null" for each in schema.get("anyOf", [schema]))


def _others(flat: Json) -> list[Any]:
    """The schemas of the fields that an object does not name. There are none if it takes no such field."""
    others = flat.get("additionalProperties", True)
    return [*flat.get("patternProperties", {}).values(), *([] if others is False else [others])]


def _types(flat: Json) -> list[str]:
    if "type" in flat:
        return flat["type"] if isinstance(flat["type"], list) else [flat["type"]]
    if flat.keys() & {"properties", "additionalProperties", "patternProperties"}:
        return ["object"]
    return ["array"] if flat.keys() & {"items", "prefixItems"} else ["string"] if flat.get("format") in FORMATS else []
