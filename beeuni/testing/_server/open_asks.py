"""The sandbox's own record of the open permission asks. It is kept from events, so it works when the list does not."""

from .._wire import Json

KEPT_FIELDS = ("id", "sessionID", "permission", "patterns", "tool")


class OpenAsks:
    def __init__(self) -> None:
        self._asks: dict[str, Json] = {}

    def on_event(self, event: Json) -> None:
        match event:
            case {"type": "permission.asked", "properties": ask}:
                self._asks[ask["id"]] = {name: ask.get(name) for name in KEPT_FIELDS}
            case {"type": "permission.replied" | "permission.parked", "properties": {"requestID": ask_id}}:
                self._asks.pop(ask_id, None)
            case {"type": "runtime.gone"}:
                self._asks.clear()

    def records(self) -> list[Json]:
        return list(self._asks.values())
