"""What a scripted runtime holds, and its turns share."""

import asyncio

from .._wire import Json, runtime_id
from .base import Surroundings
from .conversation import Conversation


class State:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self.conversations: dict[str, Conversation] = {}
        self.asks: dict[str, dict[str, tuple[Json, asyncio.Future[Json]]]] = {"permission": {}, "question": {}}
        self.always_allowed: set[str] = set()
        self.is_dying = False

    def new_conversation(self) -> Conversation:
        conversation = Conversation(
            lambda event: self._surroundings.publish({"directory": "/workspace", "payload": event})
        )
        self.conversations[conversation.id] = conversation
        return conversation

    def ask(self, kind: str, conversation: Conversation, tool: Json, details: Json) -> asyncio.Future[Json]:
        """List an ask until it is answered, even if its turn is aborted first."""
        source = {"messageID": tool["messageID"], "callID": tool["callID"]}
        ask = {"id": runtime_id(kind[:3]), "sessionID": conversation.id, "tool": source, **details}
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self.asks[kind][ask["id"]] = ask, reply
        conversation.emit(f"{kind}.asked", **ask)
        return reply
