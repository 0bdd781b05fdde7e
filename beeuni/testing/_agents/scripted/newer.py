"""The dialect of pi on the newer service: asks park, prompts steer, and the model may be called after its answer."""

from __future__ import annotations

import asyncio
from typing import Any, Self

from ..._wire import Json
from ...script import Empty, Gate, Parallel, Question, Report, Step, Subagent, Tool, wait_for
from .conversation import Conversation
from .parked import PARKED, ParkedCall, PausedScript, meanwhile
from .pi import PiPlayer
from .player import Call
from .reports import is_report, reported_text
from .state import Ask, State
from .steps import advance

NEEDS_APPROVAL = "This call needs a person's approval, so it has not run. A message will bring the decision."
NEEDS_ANSWER = "The question is with the person. A message will bring the answer."


class NewerPiPlayer(PiPlayer):
    REPORTS_COST = False
    """The runtime does not know the price, so only the server's records have the cost."""

    def __init__(self, state: State, conversation: Conversation) -> None:
        super().__init__(state, conversation)
        self._paused: PausedScript | None = None
        """The script as it stands at the calls under way, in case one of their asks parks."""
        self._caller: ParkedCall | None = None
        self._reports: list[str | None] = []
        """Subagents' reports that have joined this turn before the script came to wait for them."""

    def abort(self) -> list[asyncio.Task[Any]]:
        """Open asks park, and so can still be approved."""
        for ask in list(self._state.asks.values()):
            self._state.park(ask)
        return super().abort()

    # The course of the script

    def _next_step(self, outcome: Any) -> Step | None:
        paused, self._paused = self._paused, None
        if paused and paused.waiting:
            self._script, outcome = meanwhile(paused), None
        if self._step is None and self._read_steers():
            outcome = None
        step = self._skip_reports(advance(self._script, outcome))
        if step is None or isinstance(step, Empty | Report):
            return self._after_last_step(step)
        return step

    def _after_last_step(self, ending: Step | None) -> Step | None:
        """A prompt that came during the turn's last step is read too, and the turn goes on."""
        if not self._is_root or not self._state.surroundings.has_steer():
            return ending
        self._end_step()
        if self._read_steers():
            return self._next_step(None)
        return self._skip_reports(ending)

    def _read_steers(self) -> bool:
        """Add the prompts that have joined the turn, and return whether one of them has replaced the script."""
        is_replaced = False
        while self._is_root and (prompt := self._state.surroundings.take_steer()):
            choices = {name: self._prompt["info"][name] for name in ("agent", "model") if name in self._prompt["info"]}
            prompt = {"messageID": prompt["messageID"], "parts": prompt["parts"], **choices}
            self.admit(prompt, {})
            if is_report(prompt):
                self._reports.append(reported_text(prompt))
            else:
                self._script, is_replaced = self._state.script_for(prompt), True
        return is_replaced

    def _skip_reports(self, step: Step | None) -> Step | None:
        while isinstance(step, Report) and self._reports:
            step = advance(self._script, self._reports.pop(0))
        return step

    async def _follow_through(self, wait: float | Gate) -> None:
        """The frames say idle, while the status routes still say busy."""
        self._end_step()
        self._conversation.emit("session.status", status={"type": "idle"})
        self._conversation.emit("session.idle")
        self._is_paused = True
        await wait_for(wait)
        self._is_paused = False
        self._conversation.set_status("busy")

    # Asks

    async def _play(self, step: Step) -> Any:
        if isinstance(step, Tool | Question | Subagent | Parallel):
            self._paused = PausedScript(self._script, step, self._caller)
        return await super()._play(step)

    async def _make_call(self, step: Json, call: Call) -> Any:
        outcome = await super()._make_call(step, call)
        assert self._paused
        self._paused.outcomes.append(outcome)
        return outcome

    def _subagent(self, subagent: Subagent) -> Self:
        assert self._paused
        child = super()._subagent(subagent)
        child._caller = ParkedCall(self._paused, len(self._paused.outcomes))
        return child

    def _ask(self, kind: str, request: Json, *, listable: bool = True) -> asyncio.Future[Json]:
        assert self._paused
        ask = Ask(kind, {"id": self._ask_id(kind), "sessionID": self._conversation.id, **request}, listable)
        ask.call = ParkedCall(self._paused, len(self._paused.outcomes), ask.request)
        self._state.ask(ask)
        return asyncio.shield(ask.reply)

    def _refuse(self, part: Json, reply: Json) -> None:
        if reply != PARKED:
            super()._refuse(part, reply)
        elif part["tool"] == "question":
            self._complete_tool(part, NEEDS_ANSWER, parked=True)
        else:
            self._fail_tool(part, NEEDS_APPROVAL)
