"""An `output_type`: how the model is told of it, and how its answer is read."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

from .output_fields import field_names, misplaced_keys
from .output_values import Found, find_values, parse

CORRECTION = re.compile(r"\b(?:final(?: answer\b|:)|correct(?:ion|ed)\b|revised\b|(?:actually|wait),)", re.IGNORECASE)
SUPPOSITION = re.compile(r"\b(?:if|once|would|examples?)\b|\be\.g\.", re.IGNORECASE)
CONCLUSION = re.compile(r"\banswer(?: is\b|:)", re.IGNORECASE)
DRAFT_LABEL = re.compile(r"(?:^|[\n>\]▷])[#*_ ]*+(?:(?:first|rough|my) )?draft(?: \w+)?[*_:\s]*+\Z", re.IGNORECASE)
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
        """Return the model's last word: the whole answer if it is JSON, or else the last value in it.

        Where that is in doubt it raises `InvalidOutputError`, since a repair costs less than a wrong value.
        """
        try:
            value = parse(answer)
        except ValueError as error:
            problem = f"Invalid JSON: {error}"
        else:
            return self._checked(answer, value)
        names = "|".join(map(re.escape, field_names(self.schema))) or "(?!)"
        field = re.compile(rf"""(?<!\w)(?:{names})["'”]?[ \t]*+:""")
        # Prose has brackets of its own, such as `[1]` or `{}`. Only a field's name shows that they hold an answer.
        values = [each for each in find_values(answer) if each.stands_apart or field.search(each.text)]
        if not values:
            raise InvalidOutputError(problem)
        *earlier, last = values
        output = self._read_one(last.text)
        if DRAFT_LABEL.search(answer, 0, last.start):
            raise InvalidOutputError("its last JSON value is called a draft")
        if CORRECTION.search(answer, last.end) or CONCLUSION.search(answer, last.end):
            raise InvalidOutputError("the text after its JSON value may take that value back")
        if not (earlier and _corrects(answer, earlier[-1], last)):
            texts = dict.fromkeys(each.text for each in earlier)
            if any(self._is_another_answer(text, output, field) for text in texts):
                raise InvalidOutputError("it has several different JSON values, and must have only one")
        return output

    def _read_one(self, text: str) -> Any:
        try:
            value = parse(text)
        except ValueError as error:
            raise InvalidOutputError(f"Invalid JSON: {error}") from None
        return self._checked(text, value)

    def _checked(self, text: str, value: Any) -> Any:
        if value and value == self.schema:
            raise InvalidOutputError("this is the schema, and not a value that is valid under it")
        return self.validate(text, value)

    def _is_another_answer(self, text: str, output: Any, field: re.Pattern[str]) -> bool:
        """Whether the text is an attempt at an answer, valid or not, that differs from `output`."""
        try:
            return bool(self._read_one(text) != output)
        except InvalidOutputError:
            if _is_json(text):  # such as a file that the model quotes, or the schema
                return field.search(text) is not None and '"properties"' not in text
            return True


def _is_json(text: str) -> bool:
    try:
        parse(text)
    except ValueError:
        return False
    return True


def _corrects(answer: str, draft: Found, last: Found) -> bool:
    """Whether the model takes back a draft, and ends on its new value. A second value may be only an example."""
    is_the_end = re.search(r"\w", answer[last.end :]) is None
    between = answer[draft.end : last.start]
    return is_the_end and CORRECTION.search(between) is not None and not SUPPOSITION.search(between)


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

    def validate_known_keys(text: str, misplaced: list[tuple[tuple[object, ...], str]]) -> Any:
        """A type may know keys that its schema lacks, such as a field's other aliases."""
        try:
            return adapter.validate_json(text, extra="forbid")
        except pydantic.ValidationError:
            raise _invalid(misplaced) from None

    def validate(text: str, value: Any) -> Any:
        try:
            if misplaced := list(misplaced_keys(value, schema)):
                return validate_known_keys(text, misplaced)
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
        if misplaced := list(misplaced_keys(value, schema)):
            raise _invalid(misplaced)
        return value

    return OutputReader(schema, validate)


def _resolve_references(resource: Any, resolver: Any) -> None:
    if isinstance(resource.contents, dict) and "$ref" in resource.contents:
        resolver.lookup(resource.contents["$ref"])
    for inner in resource.subresources():
        _resolve_references(inner, resolver.in_subresource(inner))


def _invalid(problems: Iterable[tuple[Iterable[object], str]]) -> InvalidOutputError:
    lines = (f"{'.'.join(map(str, path))}: {text}".removeprefix(": ") for path, text in islice(problems, MOST_PROBLEMS))
    summary = "; ".join(line if len(line) < 300 else f"{line[:150]}…{line[-150:]}" for line in lines)
    # A key in the answer may hold half of a surrogate pair, which no repair prompt could carry.
    return InvalidOutputError(summary.encode(errors="backslashreplace").decode())


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ImportError(f"this output_type needs an extra; in a clone of beeuni, run: pip install '.[{package}]'")
