"""An `output_type`: how the model is told of it, and how its answer is read."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

FENCED_BLOCK = re.compile(r"^[ \t]*```+([^\n`]*)\n(.*?)^[ \t]*```+", re.MULTILINE | re.DOTALL)
MOST_PROBLEMS = 20


class InvalidOutputError(ValueError):
    """Says what is wrong with an answer, for the model and for the caller."""


class OutputReader(NamedTuple):
    schema: Mapping[str, Any]
    validate: Callable[[str, Any], Any]
    """Takes JSON text, and its value."""

    @classmethod
    def check(cls, output_type: object) -> OutputReader:
        return _for_schema(dict(output_type)) if isinstance(output_type, Mapping) else _for_type(output_type)

    @property
    def instruction(self) -> str:
        """This goes into the prompt, as the runtime's own `format` validates nothing and breaks the transcript."""
        schema = json.dumps(self.schema, ensure_ascii=False)
        return f"Your final message must be only one JSON value that is valid under this JSON Schema:\n{schema}"

    def read(self, answer: str) -> Any:
        """Return the value in an answer that is bare JSON, or that has one fenced block of it."""
        blocks = [body for tag, body in FENCED_BLOCK.findall(answer) if tag.strip().lower() in ("json", "")]
        if len(blocks) > 1:
            raise InvalidOutputError(f"it has {len(blocks)} fenced blocks, and must have only one")
        text = blocks[0] if blocks else answer
        try:  # pydantic would take NaN, which passes no comparison and has no JSON form
            value = json.loads(text, parse_float=_finite, parse_constant=_finite)
        except (ValueError, RecursionError) as error:
            raise InvalidOutputError(f"Invalid JSON: {error}") from None
        return self.validate(text, value)


def _for_type(output_type: Any) -> OutputReader:
    _require("pydantic")
    import pydantic

    if isinstance(output_type, str):
        raise TypeError("output_type must be a type, or a JSON Schema as a dict, not str")
    try:
        adapter = pydantic.TypeAdapter(output_type)
        schema = adapter.json_schema()
    except (pydantic.PydanticUserError, pydantic.PydanticUndefinedAnnotation, TypeError, AttributeError) as error:
        cause = str(error).partition("\n")[0]
        raise TypeError(f"output_type is {output_type!r}, which pydantic cannot describe: {cause}") from None

    def validate(text: str, value: Any) -> Any:
        try:
            return adapter.validate_json(text)
        except pydantic.ValidationError as error:
            raise _invalid((problem["loc"], problem["msg"]) for problem in error.errors()) from None

    return OutputReader(schema, validate)


def _for_schema(schema: dict[str, Any]) -> OutputReader:
    _require("jsonschema")
    import jsonschema
    import referencing.exceptions
    import referencing.jsonschema

    registry = referencing.jsonschema.EMPTY_REGISTRY  # the default would fetch a `$ref` that is a URL
    kind = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
    try:
        json.dumps(schema, allow_nan=False)
        kind.check_schema(schema)
        draft = referencing.jsonschema.specification_with(kind.META_SCHEMA["$schema"])
        root = draft.create_resource(schema)
        _resolve_references(root, registry.resolver_with_root(root))
    except jsonschema.SchemaError as error:
        raise ValueError(f"output_type is no valid JSON Schema: {error.json_path}: {error.message}") from None
    except referencing.exceptions.Unresolvable as error:
        raise ValueError(f"output_type refers to {error.ref!r}, which is not within that schema") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"output_type is no valid JSON Schema: {error}") from None
    validator = kind(schema, registry=registry)

    def validate(text: str, value: Any) -> Any:
        try:
            problems = list(islice(validator.iter_errors(value), MOST_PROBLEMS))
        except (ValueError, RecursionError) as error:
            raise InvalidOutputError(f"Invalid JSON: {error}") from None
        if problems:
            raise _invalid((problem.absolute_path, problem.message) for problem in problems)
        return value

    return OutputReader(schema, validate)


def _resolve_references(resource: Any, resolver: Any) -> None:
    if isinstance(resource.contents, dict) and "$ref" in resource.contents:
        resolver.lookup(resource.contents["$ref"])
    for inner in resource.subresources():
        _resolve_references(inner, resolver.in_subresource(inner))


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number:.20} is no finite number")
    return value


def _invalid(problems: Iterator[tuple[Iterable[object], str]]) -> InvalidOutputError:
    lines = (f"{'.'.join(map(str, path))}: {text}".removeprefix(": ") for path, text in islice(problems, MOST_PROBLEMS))
    summary = "; ".join(line if len(line) < 300 else f"{line[:150]}…{line[-150:]}" for line in lines)
    # A key in the answer may hold half of a surrogate pair, which no repair prompt could carry.
    return InvalidOutputError(summary.encode(errors="backslashreplace").decode())


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ImportError(f"this output_type needs an extra; in a clone of beeuni, run: pip install '.[{package}]'")
