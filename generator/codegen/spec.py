"""The spec in its plain form, which the parser, the templates and `make check-api` all read."""

from .document import Document, Json, SpecError
from .operations import read_operations
from .schemas import Schemas, class_name
from .security import usual_header
from .unions import Unions


class Spec:
    def __init__(self, text: str) -> None:
        self.document = Document(text)
        self.schemas = Schemas(self.document)
        self.operations = read_operations(self.schemas)
        self.unions = Unions(self.schemas)
        operations = self.operations.values()
        self.key_header = usual_header(operations)
        sent = self._models([each.get("requestBody", {}) for each in operations])
        self.only_sent = sent - self._models([reply for each in operations for reply in each["responses"].values()])
        """The models that are in requests and in no reply."""

    def for_parser(self) -> Json:
        """The plain form as an OpenAPI document. Raises `SpecError` if anything in the spec was refused."""
        if self.document.problems:
            raise SpecError("\n".join(self.document.problems))
        paths: dict[str, Json] = {}
        for operation in self.operations.values():
            paths.setdefault(operation["x-path"], {})[operation["x-method"].lower()] = operation
        info = {"title": self.document.root.get("info", {}).get("title", "API"), "version": "1"}
        return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": self.schemas.components}}

    def _models(self, contents: list[Json]) -> set[str]:
        """The models and enums that these bodies and replies hold."""
        inside = self.schemas.reachable(*(each["x-schema"] for each in contents if "x-schema" in each))
        return {class_name(each) for each in inside if "$ref" in each}
