"""Plays a script into a conversation. A subclass for each harness gives the frames, their order and their shapes."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from ..._wire import Json, now_ms, runtime_id
from ...script import (
    Compact,
    Cut,
    Empty,
    Fail,
    FollowThrough,
    Gate,
    Nudge,
    Parallel,
    Placeholder,
    Question,
    Report,
    Retry,
    Say,
    Spend,
    Step,
    Subagent,
    Think,
    Tool,
    Truncate,
    wait_for,
)
from .conversation import Conversation
from .state import Ask, State
from .steps import advance, as_generator

Call = Tool | Question | Subagent

COMPACTION = "compaction"
MANUAL_SUMMARY = "The scripted agent's summary; no model is involved."
DELTAS_BETWEEN_YIELDS = 64
UNSTATED = Spend(cost=1e-18)
"""What a reply with no `Spend` reports. It sums to 0, and yet is a known cost, so `max_cost` does not end the turn."""


class TurnEnded(Exception):
    """A step has ended the turn early."""


class Player(ABC):
    """One run of one conversation, from its prompt to its idle."""

    MOST_RETRIES: ClassVar[int]

    def __init__(self, state: State, conversation: Conversation) -> None:
        self._state = state
        self._conversation = conversation
        self._is_root = conversation is state.root
        self._script = as_generator(())
        self._prompt: Json = {}
        self._step: Json | None = None
        self._spend = UNSTATED
        self._prose: tuple[Json, list[str]] | None = None
        self._last_text = ""
        self._retries = 0
        self._is_paused = False

    def add_prompt(self, parts: list[Json], message_id: str | None = None, **info: Any) -> None:
        """Add the user message that the next steps answer."""
        self._prompt = self._add_user_message(parts, message_id, **info)

    async def play(self, steps: Iterable[Step], outcome: Any = None, otherwise: Step | None = None) -> str | None:
        """Return the last text, or None if the turn ended early.

        Args:
            steps: The script, or the rest of one.
            outcome: That of the step at which the script was left.
            otherwise: The step to play if the script has none.
        """
        self._script = as_generator(steps)
        try:
            await self._begin()
            step = self._next_step(outcome) or otherwise
            while step is not None and not isinstance(step, Empty | Report):
                if isinstance(step, Fail) and self._is_root:
                    self._state.awaits_resume = self._script, step
                step = self._next_step(await self._play(step))
            if isinstance(step, Report) and self._is_root:
                self._state.awaits_report = self._script
            self._finish()
        except TurnEnded:
            if not self._conversation.is_idle:
                self._conversation.set_status("idle")
            return None
        except asyncio.CancelledError:
            if not self._state.is_dying:
                self._abort()
            raise
        except Exception as error:
            self._fail(unknown_error(f"the script raised {error!r}"))
            return None
        return self._last_text

    def _next_step(self, outcome: Any) -> Step | None:
        return advance(self._script, outcome)

    async def _play(self, step: Step) -> Any:
        match step:
            case Say():
                await self._stream(step)
            case Tool() | Question() | Subagent():
                return (await self._call([step]))[0]
            case Parallel():
                return await self._call(step.calls)
            case Spend():
                self._spend = step
            case Gate():
                self._end_prose()
                self._open_step()
                await step.pass_through()
            case Retry():
                await self._retry(step)
            case Cut():
                await self._cut()
            case Compact():
                await self._compact(step.summary)
            case Nudge():
                await self._nudge()
            case FollowThrough():
                await self._follow_through(step.wait)
            case Placeholder():
                self._withhold_step()
            case Truncate():
                await self._truncate()
                raise TurnEnded
            case Fail():
                for _ in range(self.MOST_RETRIES if is_retried(step) else 0):
                    await self._retry(Retry(step.message, keep_text=True))
                self._fail(self._provider_error(step))
                raise TurnEnded
            case _:
                raise TypeError(f"{step!r} is not a step")
        return None

    # What the dialects share

    def _add_user_message(self, parts: list[Json], message_id: str | None = None, **info: Any) -> Json:
        message = self._conversation.add_message("user", message_id, **info)
        for part in parts:
            self._add_part(message, **part)
        return message

    def _add_part(self, message: Json, /, **fields: Any) -> Json:
        return self._conversation.add_part(message, self._part_id(message), **fields)

    def _step_info(self, prompt: Json) -> Json:
        info = prompt["info"]
        return {"parentID": info["id"], "agent": info.get("agent", "build"), **info.get("model", {}), **usage(Spend())}

    async def _stream(self, step: Say) -> None:
        self._end_prose()
        part = self._begin_prose("reasoning" if isinstance(step, Think) else "text")
        said: list[str] = []
        self._prose = part, said
        place = {"messageID": part["messageID"], "partID": part["id"], "field": "text"}
        for count, chunk in enumerate(step.chunks, 1):
            if isinstance(chunk, str):
                said.append(chunk)
                self._conversation.emit("message.part.delta", delta=chunk, **place)
            if isinstance(chunk, Gate) or count % DELTAS_BETWEEN_YIELDS == 0:
                self._store_unfinished(part, said)
                await wait_for(chunk if isinstance(chunk, Gate) else 0)

    def _end_prose(self) -> None:
        if self._prose:
            (part, said), self._prose = self._prose, None
            time = {"time": {**part["time"], "end": now_ms()}} if "time" in part else {}
            self._conversation.update_part(part, text=part["text"] + "".join(said), **time)
            self._last_text = part["text"] if part["type"] == "text" else self._last_text

    async def _pause(self, message: str, wait: float | Gate, attempt: int | None = None) -> None:
        """Wait before the model is called again."""
        self._retries += attempt is None
        due = now_ms() + (0 if isinstance(wait, Gate) else round(wait * 1000))
        self._conversation.set_status("retry", attempt=attempt or self._retries, message=message, next=due)
        self._is_paused = True
        await wait_for(wait)
        self._is_paused = False

    def _ask(self, kind: str, request: Json, *, listable: bool = True) -> asyncio.Future[Json]:
        ask = Ask(kind, {"id": self._ask_id(kind), "sessionID": self._conversation.id, **request}, listable)
        self._state.ask(ask)
        return asyncio.shield(ask.reply)

    def _end_tool(self, part: Json, status: str, **outcome: Any) -> None:
        state = part["state"]
        time = {**state.get("time", {}), "end": now_ms()}
        self._conversation.update_part(part, state={**state, "status": status, **outcome, "time": time})

    def _fail_tool(self, part: Json, error: str) -> Any:
        """Return None, which is the outcome of a call that failed."""
        self._end_tool(part, "error", error=error)

    def _fail_open_tools(self, step: Json, error: str) -> None:
        for part in step["parts"]:
            if part["type"] == "tool" and part["state"]["status"] in ("pending", "running"):
                self._fail_tool(part, error)

    def _subagent(self, subagent: Subagent) -> Self:
        """Return the player of a new conversation for a subagent."""
        child = self._state.new_conversation(self.conversation_id())
        info = {"id": child.id, "parentID": self._conversation.id, "title": subagent.prompt}
        child.emit("session.created", info=info)
        return type(self)(self._state, child)

    # What the runtime asks of a dialect

    @staticmethod
    @abstractmethod
    def conversation_id() -> str: ...

    @abstractmethod
    def admit(self, prompt: Json, unknown: Json) -> Fail | bool:
        """Store a prompt, and return whether its turn runs, or how it fails.

        `unknown` holds its `agent` or `model`, if the runtime does not know them.
        """

    @abstractmethod
    def statuses(self) -> Json: ...

    @abstractmethod
    def reply(self, ask: Ask, reply: Json) -> None: ...

    @abstractmethod
    def abort(self) -> list[asyncio.Task[Any]]:
        """Do what an abort does first, and return the work that it ends."""

    @abstractmethod
    async def summarize(self) -> None: ...

    # What a turn asks of a dialect

    def _part_id(self, message: Json) -> str:
        return runtime_id("prt")

    def _ask_id(self, kind: str) -> str:
        return runtime_id(kind[:3])

    async def _follow_through(self, wait: float | Gate) -> None:
        self._script = as_generator(())

    @abstractmethod
    async def _begin(self) -> None: ...
    @abstractmethod
    def _open_step(self) -> Json: ...
    @abstractmethod
    def _withhold_step(self) -> None: ...
    @abstractmethod
    def _begin_prose(self, kind: str) -> Json: ...
    @abstractmethod
    def _store_unfinished(self, part: Json, said: list[str]) -> None: ...
    @abstractmethod
    async def _call(self, calls: Sequence[Call]) -> list[Any]: ...
    @abstractmethod
    async def _retry(self, retry: Retry) -> None: ...
    @abstractmethod
    async def _cut(self) -> None: ...
    @abstractmethod
    async def _compact(self, summary: str) -> None: ...
    @abstractmethod
    async def _nudge(self) -> None: ...
    @abstractmethod
    async def _truncate(self) -> None: ...
    @abstractmethod
    def _provider_error(self, fail: Fail) -> Json: ...
    @abstractmethod
    def _finish(self) -> None: ...
    @abstractmethod
    def _fail(self, error: Json) -> None: ...
    @abstractmethod
    def _abort(self) -> None: ...


def is_retried(fail: Fail) -> bool:
    return fail.status in (408, 429) or fail.status >= 500


def usage(spend: Spend) -> Json:
    cache = {"read": spend.cache_read, "write": spend.cache_write}
    tokens = {"input": spend.input, "output": spend.output, "reasoning": spend.reasoning, "cache": cache}
    return {"cost": spend.cost, "tokens": tokens}


def questions(question: Question) -> Json:
    options = [{"label": label, "description": label} for label in question.options]
    return {"questions": [{"question": question.text, "header": question.text[:30], "options": options}]}


def source(part: Json) -> Json:
    """What an ask says of the tool call that it comes from."""
    return {"tool": {"messageID": part["messageID"], "callID": part["callID"]}}


def unknown_error(message: str) -> Json:
    return {"name": "UnknownError", "data": {"message": message}}
