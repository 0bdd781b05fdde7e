"""Hands one prompt to the runtime, and watches its turn to the end."""

import asyncio
import uuid
from collections.abc import Callable
from contextlib import suppress

from .._wire import Json, Refusal, timestamp
from .sandbox import Sandbox

RECENT_FAILURES = 10
# OpenCode strands a prompt that arrives between the two idles of a failed turn.
SECONDS_BETWEEN_IDLES = 0.25


class Turns:
    def __init__(self, sandbox: Sandbox, on_own_turn: Callable[[], None]) -> None:
        """`on_own_turn` is called when the runtime begins a turn by itself, as for a subagent's report."""
        self._sandbox = sandbox
        self._on_own_turn = on_own_turn
        self.running: Json | None = None
        self.last_ended: Json | None = None
        self.error: Json = {}
        """The first error of the latest turn."""
        self.choices: Json = {}
        """The agent and model of the latest prompt."""
        self.changes = 0
        """Counts the turns begun, and the runtime's deaths."""
        self._failures: list[Json] = []
        self._unclosed: Json | None = None
        self._changed = asyncio.Event()
        self._open_tools: set[str] = set()
        self._no_tool_runs = asyncio.Event()
        self._idles = 0
        self._began = self._gone = False
        sandbox.watchers.append(self._on_event)

    def read(self) -> Json:
        """The reply to `GET /turn`. Reading it closes a turn that a retryable error left listed, as completed."""
        listed, unclosed, self._unclosed = self.running or self._unclosed, self._unclosed, None
        reply = {"turns": [listed] if listed else [], "last_ended": self.last_ended, "recent_failures": self._failures}
        if unclosed:
            self._close(unclosed, "completed")
        return reply

    async def begin(self, prompt: Json) -> None:
        turn = self._open(prompt["messageID"])
        self.choices = {name: prompt[name] for name in ("agent", "model", "variant") if name in prompt}
        try:
            await self._sandbox.request("POST", f"/session/{self._sandbox.root}/prompt_async", prompt)
        except BaseException:
            self.running = None
            self._changed.set()
            raise
        turn.update(state="active", accepted_at=timestamp())

    async def abort(self) -> None:
        await self._sandbox.request("POST", f"/session/{self._sandbox.root}/abort")

    async def time_out(self) -> None:
        """End a stalled turn as pi's daemon does: it aborts the turn, and only then says why."""
        if self.running:
            self.error = error = {"name": "TimeoutError", "data": {"message": "The session made no progress."}}
            await self.abort()
            frames: Json = {"session.error": {"error": error}, "session.status": {"status": {"type": "idle"}}}
            for kind, properties in {**frames, "session.idle": {}}.items():
                event = {"type": kind, "properties": {"sessionID": self._sandbox.root, **properties}}
                self._sandbox.publish({"payload": event})

    async def interrupt(self, turn: Json | None) -> None:
        """Abort this turn once none of its tools runs."""
        if turn:
            await self._no_tool_runs.wait()
            if self.running is turn:
                await self.abort()

    async def finish(self) -> str:
        """Wait for the turn's end, and return the reason."""
        while not await self._is_over():
            await self._changed.wait()
        if self.error and self._sandbox.values.harness != "pi":
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_IDLES):
                    while self._idles < 2 and not self._gone:
                        self._changed.clear()
                        await self._changed.wait()
        turn, self.running = self.running, None
        if turn is None:
            return "abandoned"
        failed = bool(self.error) and self.error["name"] != "MessageAbortedError"
        reason = "runtime_gone" if self._gone else "failed" if failed else "completed"
        data = self.error.get("data", {})
        if reason == "failed" and data.get("isRetryable"):
            self._unclosed = turn
        else:
            self._close(turn, reason, {"name": self.error["name"], "message": data.get("message")} if failed else None)
        return reason

    def _open(self, message_id: str) -> Json:
        self._idles, self._began, self._gone, self.error, self._unclosed = 0, False, False, {}, None
        self._open_tools.clear()
        self._no_tool_runs.set()
        self.changes += 1
        self.running = {
            "turn_token": str(uuid.uuid4()),
            "state": "delivering",
            "message_id": message_id,
            "runtime_session_id": self._sandbox.root,
            "started_at": timestamp(),
            "accepted_at": None,
        }
        return self.running

    def _close(self, turn: Json, reason: str, error: Json | None = None) -> None:
        ended = {"message_id": turn["message_id"], "ended_at": timestamp()}
        if error:
            ended["error"] = error
            self._failures = [ended, *self._failures][:RECENT_FAILURES]
        self.last_ended = {"turn_token": turn["turn_token"], "end_reason": reason, **ended}

    async def _is_over(self) -> bool:
        self._changed.clear()
        if not self._gone and (self.error or self._idles):
            with suppress(Refusal):  # the runtime has just died, which an event will say
                return not await self._sandbox.is_busy() and bool(self.error or self._idles)  # no report came meanwhile
        return self._gone or self.running is None

    def _on_event(self, event: Json) -> None:
        kind, properties = event.get("type"), event.get("properties") or {}
        if kind == "runtime.gone":
            self._gone, self.changes = True, self.changes + 1
        elif not isinstance(properties, dict) or properties.get("sessionID") != self._sandbox.root:
            return
        elif kind == "message.part.updated":
            self._on_part(properties.get("part") or {})
            return
        elif self.running is None:
            return
        elif kind == "session.error":
            self.error = self.error or properties.get("error") or {}
        elif kind == "session.idle" and self._began:
            self._idles += 1
        else:
            self._began |= kind == "message.updated" and properties["info"]["id"] == self.running["message_id"]
            return
        self._changed.set()

    def _on_part(self, part: Json) -> None:
        if part.get("type") == "tool":
            is_open = part["state"]["status"] in ("pending", "running")
            (self._open_tools.add if is_open else self._open_tools.discard)(part["id"])
            (self._no_tool_runs.clear if self._open_tools else self._no_tool_runs.set)()
        elif part.get("synthetic") and part.get("text", "").startswith("<task "):
            if self.running is None:
                self._open(part["messageID"]).update(state="active", accepted_at=timestamp())
                self._began = True
                self._on_own_turn()
            self._idles = 0  # one that came just before the report no longer ends the turn
