"""The header in which an operation takes its key."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .document import Document, Json


class KeyHeader(NamedTuple):
    name: str
    prefix: str


BEARER = KeyHeader("Authorization", "Bearer")


def headers_of(document: Document, ways: list[Json]) -> list[list[KeyHeader]]:
    """Return the headers of each way to authenticate that needs nothing but headers."""
    schemes = document.components("securitySchemes")
    found = ([_header(document.resolve(schemes.get(name, {}))) for name in way] for way in ways)
    return [[header for header in headers if header] for headers in found if all(headers)]


def usual_header(operations: Iterable[Json]) -> KeyHeader:
    """Return the one that serves the most operations. The client sends its token there, unless told otherwise."""
    served = Counter({BEARER: 0})
    served.update(way[0] for operation in operations for way in operation["x-key-headers"] if len(way) == 1)
    return served.most_common(1)[0][0]


def advice(operation: Json, usual: KeyHeader) -> str:
    """Say what a client needs for an operation that the usual header does not serve."""
    ways: list[list[KeyHeader]] = operation["x-key-headers"]
    if not ways or [] in ways or [usual] in ways:
        return ""
    first, *others = ways[0]
    text = f"It needs a client with `auth_header_name={first.name!r}, prefix={first.prefix!r}`"
    return text + "".join(f", and {header.name} in its `headers`" for header in others) + "."


def _header(scheme: Json) -> KeyHeader | None:
    if scheme.get("type") in ("oauth2", "openIdConnect") or str(scheme.get("scheme")).lower() == "bearer":
        return BEARER
    is_api_key = scheme.get("type") == "apiKey" and scheme.get("in") == "header" and "name" in scheme
    return KeyHeader(str(scheme["name"]), "") if is_api_key else None
