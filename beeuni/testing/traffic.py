"""What the local server received."""

from typing import Any

from attrs import define, field


@define
class Exchange:
    """One request, and the reply once there is one."""

    operation: str | None
    """The `operationId` in `openapi.yaml`, or None for an unknown route."""
    method: str
    path: str
    query: list[tuple[str, str]]
    headers: dict[str, str] = field(repr=False)
    """With names in lower case."""
    json: Any = field(default=None, repr=False)
    """The request's body, if it was JSON."""
    status: int | None = None
    """The status that the route answered. None while it works, or if a fault came before it."""
    reply_headers: dict[str, str] = field(factory=dict, repr=False)
    reply: bytes = field(default=b"", repr=False)
    """The reply's body if it was JSON. Only `on_exchange` sees it."""
