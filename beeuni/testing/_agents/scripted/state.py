"""What a scripted runtime holds, and its turns share."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from fnmatch import fnmatchcase
from typing import Any

from attrs import Factory, define

from ..._wire import Json
from ...script import Fail, Step
from ..base import Surroundings
from .conversation import Conversation
from .parked import PARKED, ParkedCall
from .steps import Steps


@define(eq=False)
class Ask:
    kind: str
    """`"permission"` or `"question"`."""
    request: Json
    listable: bool
    reply: asyncio.Future[Json] = Factory(asyncio.Future)
    call: ParkedCall | None = None
    """On the newer service, the place in the script from which a late answer goes on."""


class State:
    def __init__(
        self,
        surroundings: Surroundings,
        root_id: str,
        delegated: dict[str, Iterable[Step]],
        script_for: Callable[[Json], Steps],
    ) -> None:
        self.surroundings = surroundings
        self.script_for = script_for
        """Gives the steps for a user's prompt."""
        self.delegated = delegated
        """The steps of each subagent in a session of its own, by session. All runtimes share it."""
        self.conversations: dict[str, Conversation] = {}
        self.root = self.new_conversation(root_id)
        self.asks: dict[str, Ask] = {}
        self.parked: dict[str, ParkedCall] = {}
        """By the id of the ask."""
        self.allowed: list[tuple[str, str]] = []
        """The permission and pattern of each "always"."""
        self.work: dict[str, asyncio.Task[Any]] = {}
        """What is under way, by conversation; and a compaction outside any turn, under a key of its own."""
        self.awaits_report: Steps | None = None
        self.awaits_resume: tuple[Steps, Fail] | None = None
        self.is_dying = False

    def new_conversation(self, conversation_id: str) -> Conversation:
        self.conversations[conversation_id] = Conversation(
            conversation_id, lambda event: self.surroundings.publish({"directory": "/workspace", "payload": event})
        )
        return self.conversations[conversation_id]

    def start(self, key: str, work: Coroutine[Any, Any, Any]) -> None:
        self.work[key] = asyncio.create_task(work)

    def under_way(self, *keys: str) -> list[asyncio.Task[Any]]:
        """Return the unfinished work under these keys, or all of it."""
        return [task for key, task in self.work.items() if not task.done() and (not keys or key in keys)]

    async def until_done(self, *keys: str) -> None:
        while tasks := self.under_way(*keys):
            await asyncio.wait(tasks)

    def is_allowed(self, request: Json) -> bool:
        """Whether earlier replies of "always" cover a permission ask. `git status *` covers `git status` too."""
        rules = [rule for permission, rule in self.allowed if permission == request["permission"]]
        return all(any(fnmatchcase(f"{pattern} ", rule) for rule in rules) for pattern in request["patterns"])

    def ask(self, ask: Ask) -> None:
        self.asks[ask.request["id"]] = ask
        self.conversations[ask.request["sessionID"]].emit(f"{ask.kind}.asked", **ask.request)

    def settle(self, ask: Ask, reply: Json) -> None:
        """An empty reply dismisses a question."""
        del self.asks[ask.request["id"]]
        self.remember(ask.request, reply)
        outcome = {name: value for name, value in reply.items() if name != "message"}
        event = f"{ask.kind}.replied" if reply else "question.rejected"
        self.conversations[ask.request["sessionID"]].emit(event, requestID=ask.request["id"], **outcome)
        ask.reply.set_result(reply)

    def remember(self, request: Json, reply: Json) -> None:
        if reply.get("reply") == "always":
            self.allowed += [(request["permission"], rule) for rule in request["always"]]

    def park(self, ask: Ask) -> None:
        """Let the call go on without an answer."""
        self.set_aside(ask)
        self.conversations[ask.request["sessionID"]].emit(f"{ask.kind}.parked", requestID=ask.request["id"])
        ask.reply.set_result(PARKED)

    def set_aside(self, ask: Ask) -> None:
        """Take an ask off the runtime's lists, and keep what a late answer needs."""
        del self.asks[ask.request["id"]]
        if ask.call:
            ask.call.wait()
            self.parked[ask.request["id"]] = ask.call
