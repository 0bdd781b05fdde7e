"""A scripted conversation: its transcript, and the events that announce each change."""

from collections.abc import Callable
from typing import Any

from .._wire import Json, now_ms, runtime_id

TOKENS = {"input": 0, "output": 0, "reasoning": 0, "cache": {"read": 0, "write": 0}}


class Conversation:
    def __init__(self, publish: Callable[[Json], None]) -> None:
        self._publish = publish
        self.id = runtime_id("ses")
        self.messages: list[Json] = []
        self.status: Json = {"type": "idle"}
        self._rewind_to: str | None = None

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

    def add_prompt(self, parts: list[Json], message_id: str | None = None, **info: Any) -> Json:
        message = self._add_message("user", id=message_id or runtime_id("msg"), **info)
        for part in parts:
            self.add_part(message, **part)
        return message

    def add_step(self, prompt: Json, **info: Any) -> Json:
        choices = {"agent": prompt["info"].get("agent", "build"), **prompt["info"].get("model", {})}
        step = self._add_message(
            "assistant", id=runtime_id("msg"), parentID=prompt["info"]["id"], cost=0, tokens=TOKENS, **choices, **info
        )
        self.set_status("busy")
        return step

    def end_step(self, step: Json, finish: str) -> None:
        self.add_part(step, type="step-finish", reason=finish, cost=0, tokens=TOKENS)
        self.update_message(step, finish=finish)
        self.complete(step)
        self.set_status("busy")

    def complete(self, step: Json, **changes: Any) -> None:
        self.update_message(step, time={**step["info"]["time"], "completed": now_ms()}, **changes)

    def update_message(self, message: Json, **changes: Any) -> None:
        message["info"].update(changes)
        self.emit("message.updated", info=message["info"])

    def add_part(self, message: Json, /, **fields: Any) -> Json:
        part = {**fields, "id": runtime_id("prt"), "sessionID": self.id, "messageID": message["info"]["id"]}
        message["parts"].append(part)
        self.update_part(part)
        return part

    def update_part(self, part: Json, /, **changes: Any) -> None:
        part.update(changes)
        self.emit("message.part.updated", part=part, time=now_ms())

    def _add_message(self, role: str, **info: Any) -> Json:
        message = {"info": {"role": role, "sessionID": self.id, "time": {"created": now_ms()}}, "parts": []}
        self.messages.append(message)
        self.update_message(message, **info)
        return message
