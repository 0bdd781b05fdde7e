"""The newer service's record of a session's asks, which outlives the runtime's: parking them, and late answers."""

from __future__ import annotations

import asyncio
import json
import uuid
from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import Factory, define

from .._wire import Json, Refusal, encode, timestamp

if TYPE_CHECKING:
    from .platform import Session

LIFETIME_SECONDS = 24 * 3600
LARGEST_ARGUMENTS = 16 * 2**10
PREVIEW_CHARACTERS = 2000


@define(eq=False)
class StoredAsk:
    id: str
    kind: str
    request: Json
    """As the runtime announced it."""
    tool: str
    number: int
    """Orders it among the project's asks."""
    state: str = "live"
    """Then `parked`, or `settled`."""
    asked_at: str = Factory(timestamp)
    expires_at: str = Factory(lambda: timestamp(LIFETIME_SECONDS))

    @property
    def title(self) -> str:
        if self.kind == "question":
            return str(self.request["questions"][0]["question"])
        return f"{self.tool}: {' '.join(self.request['patterns'])}"[:200]

    def details(self) -> Json:
        if self.kind == "question":
            return {"questions": self.request["questions"]}
        arguments = self.request.get("metadata", {})
        if len(encode(arguments)) > LARGEST_ARGUMENTS:
            arguments = {"truncated": True, "preview": json.dumps(arguments)[:PREVIEW_CHARACTERS]}
        wanted = {name: self.request[name] for name in ("permission", "patterns")}
        return {"tool": self.tool, **wanted, "args": arguments}


class Asks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_request: dict[str, StoredAsk] = {}
        self._running_tool = ""
        session.sandbox.watchers.append(self._on_event)

    def unanswered(self) -> list[StoredAsk]:
        return [ask for ask in self._by_request.values() if ask.state != "settled"]

    def find(self, ask_id: str) -> StoredAsk | None:
        return next((ask for ask in self._by_request.values() if ask.id == ask_id), None)

    def attention(self) -> str | None:
        kinds = {ask.kind for ask in self.unanswered()}
        return "question" if "question" in kinds else "approval" if kinds else None

    async def park_now(self) -> None:
        await self._park(self.unanswered())

    async def answer(self, ask: StoredAsk, reply: Json) -> str:
        """Settle an ask, and return the `delivery`. An empty reply dismisses a question."""
        if ask.state == "settled":
            code = "ALREADY_ANSWERED" if ask.kind == "question" else "ALREADY_DECIDED"
            raise Refusal(409, "the ask is settled already", code=code)
        was_live, ask.state = ask.state == "live", "settled"
        if was_live:
            with suppress(Refusal):  # it has just parked
                await self._tell_runtime(ask, "reply" if reply else "reject", reply)
                return "delivered" if reply else "dismissed"
        if not reply:
            return "dismissed"
        self._session.inbox.add_late_answer(_late_text(ask, reply), {"requestID": ask.request["id"], **reply})
        return "queued"

    async def _park(self, asks: list[StoredAsk], delay: float = 0) -> None:
        if delay:
            await asyncio.sleep(delay)
        for ask in asks:
            if ask.state == "live":
                with suppress(Refusal):  # the runtime has just settled it, or died
                    await self._tell_runtime(ask, "park", {})

    async def _tell_runtime(self, ask: StoredAsk, verb: str, body: Json) -> None:
        await self._session.sandbox.request("POST", f"/{ask.kind}/{ask.request['id']}/{verb}", body)

    def _on_event(self, event: Json) -> None:
        if not self._session.platform.values.newer_server:
            return
        properties = event.get("properties") or {}
        match event["type"].split("."):
            case "message", "part", "updated":
                self._running_tool = properties["part"].get("tool", self._running_tool)
            case ("permission" | "question") as kind, "asked":
                self._store(kind, properties)
            case (("permission" | "question"), change) if ask := self._by_request.get(properties["requestID"]):
                ask.state = "parked" if change == "parked" and ask.state == "live" else "settled"

    def _store(self, kind: str, request: Json) -> None:
        platform = self._session.platform
        ask = StoredAsk(f"{kind}:{uuid.uuid4()}", kind, request, self._running_tool, next(platform.ticks))
        self._by_request[request["id"]] = ask
        # Nobody watches a subagent's session, so its asks park at once.
        platform.spawn(self._park([ask], 0 if self._session.parent_id else platform.values.park_delay))


def _late_text(ask: StoredAsk, reply: Json) -> str:
    """Each starts with the service's own words, which a client may look for."""
    if ask.kind == "question":
        return f"You asked: {ask.title}\nThe answer: {json.dumps(reply['answers'], ensure_ascii=False)}"
    pattern = ask.request["patterns"][0]
    call = f"the {ask.tool} call{'' if pattern == '*' else f' `{pattern}`'} you asked to run earlier."
    if reply["reply"] == "reject":
        return f"The person denied {call} Do not make it."
    return f"The person approved {call} Make it again, with the same arguments."
