"""A session's prompt inbox: rows wait in order, and go to the runtime one turn at a time."""

from __future__ import annotations

import asyncio
import time
import uuid
from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import Factory, define

from .._wire import RECOVERY_MARK, Json, Refusal, runtime_id, timestamp
from . import parts
from .resume import Resumes
from .steering import Steering
from .turns import Turns

if TYPE_CHECKING:
    from .platform import Session

UNREACHABLE_SECONDS = 600
MOST_REDELIVERIES = 3
CONTINUATION = f"{RECOVERY_MARK} The runtime restarted. Go on from where you stopped."


@define(eq=False)
class Row:
    request: Json
    prompt_id: str
    message_id: str
    keeps_id: bool
    """Whether it can go out under the proposed id: on the first try, into an idle session."""
    listed: bool = True
    """False for a prompt that the server makes itself."""
    state: str = "queued"
    attempts: int = 0
    retried: bool = False
    last_error: str | None = None
    created_at: str = Factory(timestamp)
    delay: float = 0
    """For how long it stays listed when its turn has come."""
    steer_fallback: str | None = None
    """Why it waits for a turn of its own, on the newer service."""
    late_answer: Json | None = None
    """The answer to a parked ask that it brings."""
    delivered_at: float = 0


class Inbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._sandbox = session.sandbox
        self.turns = Turns(session.sandbox, self._start_worker)
        self._resumes = Resumes(session.platform.values)
        self.steering = Steering(session, self._prompt_of)
        self.queue: list[Row] = []
        self.held = False
        self.recovery: str | None = None
        """What to do about the next turn that a dying runtime cuts off."""
        self._by_key: dict[str, Row] = {}
        self._finished_at = 0.0
        self._worker: asyncio.Task[None] | None = None

    def add(self, request: Json, *, listed: bool = True, delay: float = 0) -> tuple[Row, bool]:
        """Return the row for the request's key, and whether it is new."""
        if known := self._by_key.get(request["client_message_id"]):
            if known in self.queue and known.state != "failed":
                self.release()
            return known, False
        prompt_id = str(uuid.uuid4())
        request = {**request, "parts": parts.accept(self._session, prompt_id, request["parts"])}
        goes_at_once = not self.turns.running and not self._next()
        row = Row(
            request, prompt_id, request["message_id"], goes_at_once and not request.get("remint_on_delivery"), listed
        )
        row.delay = delay
        self._by_key[request["client_message_id"]] = row
        self.queue.append(row)
        self.queue.sort(key=_rank)
        if request.get("delivery") == "interrupt" and not self._session.platform.values.newer_server:
            self._session.platform.spawn(self.turns.interrupt(self.turns.running))
        self._session.metadata.pop("warm", None)
        if self._session.asks.unanswered():
            self._session.platform.spawn(self._session.asks.park_now())
        self._session.touch()
        self._sandbox.wake()
        self.release()
        return row, True

    def add_own(self, text: str, **marks: bool) -> Row:
        message_id, part = runtime_id("msg"), {"type": "text", "text": text, **marks}
        return self.add({"client_message_id": message_id, "message_id": message_id, "parts": [part]}, listed=False)[0]

    def add_late_answer(self, text: str, answer: Json) -> None:
        self.add_own(text, synthetic=True).late_answer = answer

    def take_steer(self) -> Json | None:
        """Return the next prompt that has joined the running turn, which the runtime hereby reads."""
        if not self.steering.has_unread:
            return None
        row, prompt = self.steering.take()
        self._mark_delivered(row)
        return prompt

    def not_yet_logged(self) -> list[Row]:
        """The log lags behind a running turn, and is complete once that has ended."""
        logged_until = max(time.time() - self._session.platform.values.log_delay, self._finished_at)
        return [row for row in self.delivered() if row.delivered_at > logged_until]

    def find(self, reference: str) -> Row:
        """Return an undelivered row by its id or its message's."""
        for row in self._by_key.values():
            if row.listed and reference in (row.prompt_id, row.message_id):
                if row not in self.queue or row.state == "delivering":
                    raise Refusal(409, "the prompt is already with the agent")
                return row
        raise Refusal(404, "prompt not found")

    def delivered(self) -> list[Row]:
        return [row for row in self._by_key.values() if row.listed and row not in self.queue]

    def retry(self, row: Row) -> None:
        row.state, row.last_error, row.retried = "queued", None, True
        self.queue.remove(row)
        self.queue.insert(0, row)
        self._sandbox.wake()
        self.release()

    def remove(self, row: Row) -> None:
        self.queue.remove(row)
        self.steering.withdraw(row)
        del self._by_key[row.request["client_message_id"]]

    async def hold(self) -> None:
        self.held = True
        for row in self.queue:
            row.keeps_id = False
        if self.turns.running:
            await self.turns.abort()

    def release(self) -> None:
        self.held = False
        self._start_worker()
        self.steering.forward()

    def working(self) -> Json:
        """Whether a turn is live or about to be. That leaves out subagents' sessions, and the wait for a resume."""
        turn, is_pending = self.turns.running or {}, bool(self._next()) and not self.held
        return {
            "state": "working" if turn or is_pending else "idle",
            "since": turn.get("started_at") or (self.turns.last_ended or {}).get("ended_at"),
            "turn_token": turn.get("turn_token"),
            "pending_delivery": is_pending,
        }

    def state_of(self, row: Row) -> tuple[str, str | None]:
        if row.state != "queued" or row not in self.queue:
            return row.state, None
        if self.steering.holds(row):
            return "delivering", "forwarded"
        if self.held:
            return "waiting", "held"
        if self.turns.running:
            return "waiting", "turn_active"
        if row is not self._next():
            return "waiting", "older_prompt_pending"
        return "queued", None if self._sandbox.up.is_set() else "runtime_unreachable"

    def _next(self) -> Row | None:
        return next((row for row in self.queue if row.state != "failed"), None)

    def _start_worker(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = self._session.platform.spawn(self._work())

    async def _work(self) -> None:
        while True:
            if self.turns.running:  # a resume, or a turn that the runtime began
                await self._finish(None)
            elif self.held or not (row := self._next()):
                return
            elif not self._sandbox.up.is_set():
                try:
                    await asyncio.wait_for(self._sandbox.up.wait(), UNREACHABLE_SECONDS)
                except TimeoutError:
                    row.state, row.last_error = "failed", "the runtime is unreachable"
            elif delay := row.delay:
                row.delay = 0
                await asyncio.sleep(delay)
            elif await self._deliver(row):
                await self._finish(row)

    async def _finish(self, row: Row | None) -> None:
        self.steering.forward()
        reason = await self.turns.finish()
        self._finished_at = time.time()
        self.steering.give_back()
        if reason == "runtime_gone":
            self._recover(row)
        elif reason == "failed" and (resume := self._resumes.plan(self.turns.error)):
            self._session.platform.spawn(self._resume(*resume, self.turns.changes))

    async def _resume(self, delay: float, text: str, changes: int) -> None:
        """The daemon does this, past the inbox. Neither a hold nor an abort prevents it, but a newer turn does."""
        await asyncio.sleep(delay)
        if self.turns.changes == changes and not self._sandbox.rewind_is_staged:
            prompt = {**self.turns.choices, "messageID": runtime_id("msg"), "parts": [{"type": "text", "text": text}]}
            with suppress(Refusal):
                await self.turns.begin(prompt)
                self._start_worker()

    async def _deliver(self, row: Row) -> bool:
        rules = self._session.platform.rules
        row.state = "delivering"
        try:
            prompt = await self._prompt_of(row)
            if rules.delivery_errors:
                raise Refusal(500, rules.delivery_errors.pop(0))
            if self._sandbox.rewind_is_staged and not (row.keeps_id or row.retried):
                raise Refusal(409, "a rewind was staged while the prompt waited")
            self._sandbox.rewind_is_staged = False
            await self.turns.begin(prompt)
        except (Refusal, OSError) as error:
            went_down = not self._sandbox.up.is_set()
            row.state, row.last_error = "queued" if went_down else "failed", str(error)
            return False
        self._mark_delivered(row)
        return True

    async def _prompt_of(self, row: Row) -> Json:
        """Count an attempt at delivery, and return what the runtime is given."""
        platform = self._session.platform
        if platform.values.newer_server:
            keeps_id = not row.request.get("remint_on_delivery") and not row.delivered_at
        else:
            keeps_id = row.keeps_id and not row.attempts
        if not keeps_id or platform.rules.replace_ids:
            row.message_id = runtime_id("msg")
        row.attempts += 1
        content = await parts.for_runtime(self._session, row.prompt_id, row.request["parts"])
        overrides = row.request.get("overrides") or {}
        choices = {name: overrides[name] for name in ("agent", "model", "variant") if overrides.get(name)}
        late = {"lateAnswer": row.late_answer} if row.late_answer else {}
        return {**self._session.choices(), **choices, **late, "messageID": row.message_id, "parts": content}

    def _mark_delivered(self, row: Row) -> None:
        row.state, row.delivered_at = "queued", time.time()  # there is no word for a delivered row
        self.queue.remove(row)

    def _recover(self, row: Row | None) -> None:
        recovery, self.recovery = self.recovery, None
        if recovery == "redeliver" and row and row.attempts <= MOST_REDELIVERIES:
            self.queue.insert(0, row)
        elif recovery == "continue":
            continuation = self.add_own(CONTINUATION)
            self.queue.remove(continuation)
            self.queue.insert(0, continuation)


def _rank(row: Row) -> tuple[bool, bool]:
    return row.request.get("delivery") != "interrupt", row.request.get("placement") == "composer" and not row.retried
