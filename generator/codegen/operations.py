"""Rewrites every operation so that it stands alone: no references, nothing inherited, and one media type."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

from openapi_python_client.strings import pascal_case

from .document import Json
from .names import ENDPOINT_NAMES, identifier, member_names
from .schemas import BINARY, Schemas
from .security import headers_of

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
STYLES = {
    "path": ("simple",),
    "header": ("simple",),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
}
JSON, MULTIPART, FORM = "application/json", "multipart/form-data", "application/x-www-form-urlencoded"
TEXT, BYTES = "text/plain", "application/octet-stream"


def read_operations(schemas: Schemas) -> dict[str, Json]:
    """The operations by Python name. Each has its `x-path` and `x-method`."""
    document, operations = schemas.document, dict[str, Json]()
    for path, item in (document.root.get("paths") or {}).items():
        item = document.resolve(item) if path.startswith("/") else {}
        for method in filter(item.__contains__, METHODS):
            try:
                operation = _Reader(schemas, path, method, item).operation()
            except (AttributeError, LookupError, TypeError) as error:
                problem = f"it is not laid out as OpenAPI asks ({error})"
                document.refuse(f"paths.{path}.{method}", problem, "Run openapi-spec-validator to see what to change")
                continue
            name = operation["operationId"]
            if twin := operations.get(name):
                problem = f"{twin['x-place']} is called `{name}` too"
                document.refuse(operation["x-place"], problem, "Give each an `operationId` of its own")
            operations[name] = operation
    schemas.finish()
    packages = {operation["tags"][0] for operation in operations.values()}
    for name, operation in operations.items():
        if name in packages:
            document.refuse(operation["x-place"], f"`{name}` is a tag too", "Choose another `operationId`")
        in_json = [each["x-schema"] for each in _contents(operation) if each.get("x-kind") in (JSON, FORM)]
        if any(each.get("format") == "binary" for each in schemas.reachable(*in_json)):
            advice = f"Use `format: byte` for base64 text, or send it as {MULTIPART}"
            document.refuse(operation["x-place"], "JSON and forms cannot hold `format: binary`", advice)
    return operations


def _contents(operation: Json) -> list[Json]:
    """The body and the replies."""
    return [operation.get("requestBody", {}), *operation["responses"].values()]


class _Reader:
    def __init__(self, schemas: Schemas, path: str, method: str, item: Json) -> None:
        self._schemas, self._document = schemas, schemas.document
        self._path, self._method, self._item, self._node = path, method, item, item[method]
        self._place = f"paths.{path}.{method}"
        self._name = identifier((self._node.get("operationId") or f"{method} {path}").replace("/", " "))

    def operation(self) -> Json:
        node = self._node
        if node.get("servers") or self._item.get("servers"):
            self._document.refuse(self._place, "a client has one base URL", "Remove `servers` here")
        if "{" in urlsplit(self._path).query:
            self._document.refuse(self._place, "braces cannot follow the `?`", "Declare that parameter `in: query`")
        operation = {
            "operationId": self._name,
            "tags": [identifier((node.get("tags") or ["default"])[0])],
            "summary": node.get("summary") or self._name,
            "description": node.get("description") or "",
            "security": (security := self._security()),
            "x-key-headers": headers_of(self._document, security),
            "parameters": list(self._parameters()),
            "responses": self._responses(),
            "x-path": self._path,
            # httpx would drop a query in the path as soon as it is given parameters.
            "x-fixed-query": parse_qs(urlsplit(self._path).query, keep_blank_values=True),
            "x-method": self._method.upper(),
            "x-place": self._place,
        }
        if (body := self._document.resolve(node.get("requestBody") or {})).get("content"):
            operation["requestBody"] = self._content(body, "Body") | {"required": bool(body.get("required"))}
        return operation

    def _security(self) -> list[Json]:
        ways: list[Json] = self._node.get("security", self._document.root.get("security")) or []
        if ways and not headers_of(self._document, ways):
            advice = "Name a scheme of `components.securitySchemes` of that kind, or make the key a header parameter"
            problem = "the client sends only a bearer token, or an API key in a header"
            self._document.refuse(f"{self._place}.security", problem, advice)
        return ways

    def _parameters(self) -> Iterator[Json]:
        written = map(self._document.resolve, [*self._item.get("parameters", ()), *self._node.get("parameters", ())])
        by_key = {}
        for node in written:
            if "name" in node and "in" in node:
                by_key[node["in"], node["name"]] = node
            elif node:
                self._document.refuse(self._document.place(node), "it lacks `name` or `in`", "Give it both")
        nodes = list(by_key.values())
        in_path = re.findall(r"\{(.*?)\}", self._path)
        if sorted(in_path) != sorted(each["name"] for each in nodes if each["in"] == "path"):
            advice = "Declare one parameter `in: path` for each pair of braces"
            self._document.refuse(self._place, "the path and its parameters differ", advice)
        nodes.sort(
            key=lambda each: (
                in_path.index(each["name"]) if each["in"] == "path" and each["name"] in in_path else len(in_path)
            )
        )
        names = member_names(self._document, self._place, [(each["name"], each) for each in nodes], ENDPOINT_NAMES)
        for name, node in zip(names, nodes, strict=True):
            place, where = self._document.place(node), node["in"]
            schema = self._schemas.normalize(node.get("schema"), pascal_case(f"{self._name} {node['name']}"), place)
            style = node.get("style", "form" if where == "query" else "simple")
            if where not in STYLES:
                self._document.refuse(place, f"`in: {where}` is not supported", "Use `path`, `query` or `header`")
            elif style not in STYLES[where]:
                self._document.refuse(place, f"`style: {style}` is not supported", f"Use {' or '.join(STYLES[where])}")
            elif "schema" not in node:
                self._document.refuse(
                    place, "it has no `schema`", "Give it one, with `type: string` for encoded content"
                )
            elif style == "deepObject" and "items" in schema:
                self._document.refuse(place, "`style: deepObject` does not say how a list is sent", "Use `style: form`")
            elif where != "query" and not self._is_text(schema, dates=where == "path"):
                advice = "Declare it as a string with no format, a number or a boolean"
                self._document.refuse(place, f"a {where} cannot hold this type", advice)
            yield {
                "name": node["name"],
                "in": where,
                "schema": schema,
                "style": style,
                "x-python-name": name,
                "required": where == "path" or bool(node.get("required")),
                "explode": node.get("explode", style == "form"),
                "description": node.get("description") or schema.get("description") or "",
            }

    def _is_text(self, schema: Json, *, dates: bool) -> bool:
        formats = (None, "uuid", *(("date", "date-time") if dates else ()))
        return self._schemas.is_scalar(schema) and all(
            each.get("format") in formats for each in schema.get("anyOf", [schema])
        )

    def _responses(self) -> Json:
        written = {
            str(key).replace("x", "X"): node
            for key, node in (self._node.get("responses") or {}).items()
            if not str(key).startswith("x-")
        }
        if "default" in written and not any(status[0] in "23" for status in written):
            written["2XX"] = written["default"]
        responses = {}
        # An exact status goes before its range, and `default` comes last.
        for status in sorted(written):
            if not re.fullmatch(r"[1-5](\d\d|XX)|default", status):
                self._document.refuse(self._place, f"{status!r} is no status", 'Write it like "200", "4XX" or default')
            node = self._document.resolve(written[status])
            has_body = node.get("content") and status not in ("204", "304") and self._method != "head"
            responses[status] = {
                "description": "",
                "x-headers": {name.lower() for name in node.get("headers") or ()},
                **(self._content(node, f"Response{status.title()}") if has_body else {}),
            }
        return responses

    def _content(self, node: Json, label: str) -> Json:
        """Of several media types, the one that is best understood."""
        kinds = [JSON, MULTIPART, FORM, TEXT, BYTES] if label == "Body" else [JSON, TEXT, BYTES]
        offered = {media: _kind(media) if _kind(media) in kinds else BYTES for media in node["content"]}
        media = min(offered, key=lambda each: kinds.index(offered[each]))
        content, kind = node["content"][media] or {}, offered[media]
        place = self._document.place(content, self._place)
        schema = self._schemas.normalize(content.get("schema"), pascal_case(self._name) + label, place)
        if "*" in media and any(map(self._schemas.is_model, self._schemas.reachable(schema))):
            self._document.refuse(place, f"{media} does not say how an object is encoded", f"Write {JSON}")
        if kind in (MULTIPART, FORM):
            if content.get("encoding"):
                self._document.refuse(place, "`encoding` is not supported", "Declare each field as it is sent")
            if not all(self._schemas.is_model(each) or "x-values" in each for each in schema.get("anyOf", [schema])):
                self._document.refuse(place, "a form needs fields", "Give it a schema of `type: object`")
        schema = {TEXT: {"type": "string"}, BYTES: BINARY}.get(kind, schema)
        # The parser knows no request of plain text.
        parsed_as = BYTES if kind == TEXT and label == "Body" else kind
        # The schemas of a stream's frames, and of a reply that a parameter gives one of several shapes.
        inner = {**content.get("x-shapes", {}), **({"frame": content["x-frame"]} if "x-frame" in content else {})}
        return {
            "content": {parsed_as: {"schema": schema}},
            "x-kind": kind,
            "x-media": media,
            "x-is-chosen": len(offered) > 1,
            "x-schema": schema,
            "x-inner": {
                key: self._schemas.normalize(each, pascal_case(f"{self._name} {key}"), place)
                for key, each in inner.items()
            },
        }


def _kind(media: str) -> str:
    media = media.partition(";")[0].strip().lower()
    return JSON if media.endswith(("/json", "+json")) else TEXT if media.startswith("text/") else media
