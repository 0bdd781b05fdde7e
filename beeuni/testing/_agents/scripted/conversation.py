"""A scripted conversation: its transcript, and the events that announce each change."""

from collections.abc import Callable
from typing import Any

from ..._wire import Json, now_ms, runtime_id


class Conversation:
    def __init__(self, conversation_id: str, publish: Callable[[Json], None]) -> None:
        self._publish = publish
        self.id = conversation_id
        self.messages: list[Json] = []
        self.status: Json = {"type": "idle"}
        self._rewind_to: str | None = None

    @property
    def is_idle(self) -> bool:
        return bool(self.status["type"] == "idle")

    def emit(self, kind: str, **properties: Any) -> None:
        self._publish({"id": runtime_id("evt"), "type": kind, "properties": {"sessionID": self.id, **properties}})

    def set_status(self, kind: str, **details: Any) -> None:
        self.status = {"type": kind, **details}
        self.emit("session.status", status=self.status)
        if kind == "idle":
            self.emit("session.idle")

    def stage_rewind(self, message_id: str | None) -> Json:
        """None undoes it, and an unknown id changes nothing."""
        if message_id is None or any(message["info"]["id"] == message_id for message in self.messages):
            self._rewind_to = message_id
        info = {"id": self.id, **({"revert": {"messageID": self._rewind_to}} if self._rewind_to else {})}
        self.emit("session.updated", info=info)
        return info

    def commit_rewind(self) -> None:
        while self._rewind_to:
            removed = self.messages.pop()["info"]["id"]
            self.emit("message.removed", messageID=removed)
            if removed == self._rewind_to:
                self._rewind_to = None

    def reserve_message(self, role: str, message_id: str | None = None) -> Json:
        """Store a message that no event has announced yet."""
        info = {"id": message_id or runtime_id("msg"), "role": role, "sessionID": self.id}
        self.messages.append({"info": info, "parts": []})
        return self.messages[-1]

    def add_message(self, role: str, message_id: str | None = None, **info: Any) -> Json:
        message = self.reserve_message(role, message_id)
        self.update_message(message, time={"created": now_ms()}, **info)
        return message

    def update_message(self, message: Json, **changes: Any) -> None:
        message["info"].update(changes)
        self.emit("message.updated", info=message["info"])

    def complete(self, message: Json, **changes: Any) -> None:
        created = message["info"].get("time", {"created": now_ms()})
        self.update_message(message, time={**created, "completed": now_ms()}, **changes)

    def add_part(self, message: Json, part_id: str, /, **fields: Any) -> Json:
        part = {**fields, "id": part_id, "sessionID": self.id, "messageID": message["info"]["id"]}
        message["parts"].append(part)
        self.update_part(part)
        return part

    def update_part(self, part: Json, /, **changes: Any) -> None:
        part.update(changes)
        self.emit("message.part.updated", part=part, time=now_ms())
