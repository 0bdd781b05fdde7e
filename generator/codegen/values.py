"""The code for a value of a plain schema: its type, and the expressions that read it from JSON and write it back."""

from openapi_python_client.strings import pascal_case

from .document import Json
from .names import identifier
from .schemas import class_name, inner_schemas, is_nullable
from .spec import Spec

TYPES = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "null": "None",
    "date-time": "datetime.datetime",
    "date": "datetime.date",
    "uuid": "UUID",
    "binary": "types.File",
}
READERS = {
    "date-time": "types.read_time({})",
    "date": "datetime.date.fromisoformat({})",
    "uuid": "UUID({})",
    "binary": "types.File(BytesIO({}))",
}
# A `datetime` passes for a `date`, and its own `isoformat` would add the time.
WRITERS = {
    "date-time": "types.write_time({})",
    "date": "datetime.date.isoformat({})",
    "uuid": "str({})",
    "binary": "{}",
}


class Values:
    """Writes the expressions of one module, and gathers the imports and the readers of unions that they need."""

    def __init__(self, spec: Spec, owner: str = "") -> None:
        self._schemas, self._unions, self._owner = spec.schemas, spec.unions, owner
        self._models: set[str] = set()
        self._readers: dict[str, str] = {}

    def imports(self, prefix: str) -> list[str]:
        return [
            f"from {prefix}models.{identifier(name)} import {name}" for name in sorted(self._models - {self._owner})
        ]

    @property
    def names_models(self) -> bool:
        return bool(self._models)

    def readers(self) -> str:
        return "\n\n".join(self._readers.values())

    def type(self, *schemas: Json) -> str:
        """The type of a value of any of the schemas."""
        members = [member for schema in schemas for member in schema.get("anyOf", [schema])]
        types = dict.fromkeys(map(self._type, members))
        return "Any" if "Any" in types else " | ".join(types) or "NoReturn"

    def optional_type(self, *schemas: Json) -> str:
        return self.type(*schemas, {"type": "null"})

    def _type(self, schema: Json) -> str:
        if values := self._schemas.values(schema):
            return f"Literal{sorted(values)}"
        if "$ref" in schema:
            self._models.add(class_name(schema))
            return class_name(schema)
        if "items" in schema:
            return f"list[{self.type(schema['items'])}]"
        if "x-values" in schema:
            return f"dict[str, {self.type(schema['x-values'])}]"
        return TYPES[schema.get("format") or schema["type"]] if "type" in schema else "Any"

    def is_plain(self, schema: Json) -> bool:
        """Whether the value is the same in JSON and in Python."""
        is_converted = self._schemas.is_model(schema) or "format" in schema
        return not is_converted and all(map(self.is_plain, inner_schemas(schema)))

    def is_flat(self, schema: Json) -> bool:
        """Whether the value is a scalar or a list of them, which httpx can put in a query."""
        members = schema.get("anyOf", [schema])
        return all(self._schemas.is_scalar(each.get("items", each)) for each in members)

    def write(self, schema: Json, value: str, depth: int = 0) -> str:
        if self.is_plain(schema):
            return value
        if is_nullable(schema):
            return f"None if {value} is None else {self.write(without_null(schema), value, depth)}"
        if all(map(self._schemas.is_model, schema.get("anyOf", [schema]))):
            return f"{value}.to_dict()"
        if "anyOf" in schema:
            return f"types.to_json({value})"
        if "format" in schema:
            return WRITERS[schema["format"]].format(value)
        return _each(schema, value, depth, self.write(inner_schemas(schema)[0], _item(depth), depth + 1))

    def read(self, schema: Json, data: str, name: str, depth: int = 0) -> str:
        """`data` is evaluated twice if the schema is nullable. A union gets a function called `read_<name>`."""
        if self.is_plain(schema):
            return data
        if is_nullable(schema):
            return f"None if {data} is None else {self.read(without_null(schema), data, name, depth)}"
        if "$ref" in schema:
            return f"{self._type(schema)}.from_dict({data})"
        if "anyOf" in schema:
            self._readers[name] = self._union_reader(schema, name)
            return f"read_{name}({data})"
        if "format" in schema:
            return READERS[schema["format"]].format(data)
        return _each(schema, data, depth, self.read(inner_schemas(schema)[0], _item(depth), name, depth + 1))

    def _union_reader(self, union: Json, name: str) -> str:
        members_type, alias = self.type(union), self._owner + pascal_case(name)
        while alias in self._models:
            alias += "Union"
        head = [f"{alias}: TypeAlias = {members_type}"]
        body = ['"""Build the member of the union that the JSON stands for."""']
        groups = self._unions.by_json_type(union)
        for kind, members in groups.items():
            if all(map(self.is_plain, members)):
                continue
            inner_name = f"{name}__{kind.lower()}"
            table = f"_READ_{name if len(groups) == 1 else inner_name}".upper()
            if len(members) == 1:
                lines = [f"return {self.read(members[0], 'data', inner_name)}"]
            elif dispatch := self._unions.dispatch(members):
                by_tag = dispatch.members | ({None: dispatch.untagged} if dispatch.untagged else {})
                cases = "".join(f"{tag!r}: {self._callable(each, name)}," for tag, each in by_tag.items())
                head.append(f"{table}: dict[Any, Callable[[Any], {alias}]] = {{{cases}}}")
                refusal = f"types.unknown_tag({alias!r}, {dispatch.tag!r}, data)"
                otherwise = self.read(dispatch.unknown, "data", name) if dispatch.unknown else refusal
                lines = [
                    f"read = {table}.get(data.get({dispatch.tag!r}))",
                    f"return read(data) if read else {otherwise}",
                ]
            else:
                head.append(f"{table}: Callable[[Any], {alias}] = {self._callable(members, inner_name)}")
                lines = [f"return {table}(data)"]
            body += lines if len(groups) == 1 else [f"if isinstance(data, {kind}):", *_indented(lines)]
        if len(groups) > 1:
            body.append(f"return cast({alias!r}, data)")
        return "\n".join([*head, "", f"def read_{name}(data: Any) -> {alias}:", *_indented(body)])

    def _callable(self, members: list[Json], name: str) -> str:
        """A function that reads whichever of the members the JSON is closest to."""
        if len(members) > 1:
            readers = (self._callable([each], f"{name}_{index}") for index, each in enumerate(members))
            pairs = zip(map(self._unions.shape, members), readers, strict=True)
            return "types.closest(" + "".join(f"({shape}, {reader})," for shape, reader in pairs) + ")"
        if "$ref" in members[0]:
            return f"{self._type(members[0])}.from_dict"
        return f"lambda data: {self.read(members[0], 'data', name)}"


def without_null(schema: Json) -> Json:
    members: list[Json] = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
    return members[0] if len(members) == 1 else {"anyOf": members} if members else {}


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _item(depth: int) -> str:
    return f"item{depth or ''}"


def _each(schema: Json, source: str, depth: int, converted: str) -> str:
    if "items" in schema:
        return f"[{converted} for {_item(depth)} in {source}]"
    return f"{{key: {converted} for key, {_item(depth)} in {source}.items()}}"
