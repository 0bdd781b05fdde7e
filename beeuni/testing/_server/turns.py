"""Hands one prompt to the runtime, and watches its turn to the end."""

import asyncio
import uuid
from contextlib import suppress

from .._wire import Json, Refusal, timestamp
from .sandbox import Sandbox

RECENT_FAILURES = 10
# OpenCode strands a prompt that arrives between the two idles of a failed turn.
SECONDS_BETWEEN_IDLES = 0.25


class Turns:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.running: Json | None = None
        self.last_ended: Json | None = None
        self.failures: list[Json] = []
        self._changed = asyncio.Event()
        self._idles = 0
        self._began = self._gone = False
        self._error: Json | None = None
        sandbox.watchers.append(self._on_event)

    async def begin(self, prompt: Json) -> None:
        self._idles, self._began, self._gone, self._error = 0, False, False, None
        self.running = {
            "turn_token": str(uuid.uuid4()),
            "state": "delivering",
            "message_id": prompt["messageID"],
            "runtime_session_id": self._sandbox.root,
            "started_at": timestamp(),
            "accepted_at": None,
        }
        try:
            await self._sandbox.request("POST", f"/session/{self._sandbox.root}/prompt_async", prompt)
        except BaseException:
            self.running = None
            raise
        self.running.update(state="active", accepted_at=timestamp())

    async def finish(self) -> str:
        """Wait for the turn's end, and return the reason."""
        while not await self._is_over():
            await self._changed.wait()
        if self._error:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_IDLES):
                    while self._idles < 2 and not self._gone:
                        self._changed.clear()
                        await self._changed.wait()
        assert self.running
        failed = self._error is not None and self._error["name"] != "MessageAbortedError"
        reason = "runtime_gone" if self._gone else "failed" if failed else "completed"
        ended = {"message_id": self.running["message_id"], "ended_at": timestamp()}
        if self._error and failed:
            ended["error"] = {"name": self._error["name"], "message": self._error.get("data", {}).get("message")}
            self.failures = [ended, *self.failures][:RECENT_FAILURES]
        self.last_ended, self.running = {"turn_token": self.running["turn_token"], "end_reason": reason, **ended}, None
        return reason

    async def _is_over(self) -> bool:
        self._changed.clear()
        if not self._gone and (self._error or self._idles):
            with suppress(Refusal):  # the runtime has just died, which an event will say
                return not await self._sandbox.is_busy()
        return self._gone

    def _on_event(self, event: Json) -> None:
        kind, properties = event.get("type"), event.get("properties") or {}
        if kind == "runtime.gone":
            self._gone = True
        elif self.running is None or properties.get("sessionID") != self._sandbox.root:
            return
        elif kind == "session.error":
            self._error = self._error or properties.get("error")
        elif kind == "session.idle" and self._began:
            self._idles += 1
        else:
            self._began |= kind == "message.updated" and properties["info"]["id"] == self.running["message_id"]
            return
        self._changed.set()
