# Generated from beeuni/_async/turn/repair.py by `make generate`. Do not edit.
"""Asks the model again when its answer does not fit the `output_type`.

A repair is a prompt of its own that `attribution` counts as part of the turn. Every waiter derives the same key for it.
"""

from __future__ import annotations

import time

from attrs import evolve, frozen

from beeuni_client import api, models

from ..._core import ids
from ..._core.turn import timing
from ..._core.turn.decide import CheckAgain, Decision
from ..._core.turn.draft import Draft
from ..._core.turn.ending import HELD, invalid_output
from ..._core.turn.messages import REPAIR_PREFIX, repair_of
from ..._core.turn.state import TurnState
from ..http.transport import Transport
from . import submit
from .transcript import read_newest

MOST_REPAIRS = 2
ON_ITS_WAY = CheckAgain(after=timing.REPAIR_POLL)


@frozen
class Repair:
    """A repair that is yet to be sent."""

    number: int
    problem: str
    instruction: str


class Repairs:
    def __init__(self, state: TurnState) -> None:
        self._state = state
        self._is_called_off = False
        self._stored_at: dict[int, float] = {}
        """When each repair was last known to be in the inbox."""

    @property
    def has_tries_left(self) -> bool:
        return self._next_number <= MOST_REPAIRS

    @property
    def waiting_row(self) -> models.QueuedPrompt | None:
        """The next repair, if the last read of the inbox showed it on its way."""
        row = self._state.prompt.row_with(self._key(self._next_number))
        return row if row and row.state != "failed" else None

    def call_off(self) -> None:
        self._is_called_off = True

    def check(self, http: Transport, problem: str, instruction: str, *, is_asleep: bool) -> Decision | Repair:
        """Return the repair to send, unless one is on its way or there will be none."""
        state, number = self._state, self._next_number
        if not self.has_tries_left:
            return invalid_output(problem, f"{MOST_REPAIRS} repairs have not helped")
        rows = (http.send(api.list_prompts(*state.ids))).prompts
        if decision := self._follow(number, rows, problem, http.clock.now()):
            return decision
        if not is_asleep:  # a prompt may have left the inbox since the transcript was read
            newest = read_newest(http, state.runtime, state.root, 1)
            if newest and state.newest and newest[-1].info.id != state.newest.id:
                return ON_ITS_WAY
        keys = [self._key(earlier) for earlier in range(number + 1)]
        if state.turn.later or any(row.state != "failed" and row.client_message_id not in keys for row in rows):
            if not is_asleep and self._is_being_delivered(http, number):
                return ON_ITS_WAY
            return invalid_output(problem, "no repair was sent, as another prompt follows it")
        if self._is_called_off:
            return invalid_output(problem, "no repair was sent, as abort() was called")
        return Repair(number, problem, instruction)

    def send(self, http: Transport, repair: Repair) -> None:
        state = self._state
        prompt_id = [message.info.id for message in state.turn.messages if message.info.id in state.prompt.own][-1]
        draft = Draft("", None, None, self._key(repair.number))
        unsent = draft.address(*state.ids, state.turn.messages[-1].info.id, time.time())
        opening = f"{REPAIR_PREFIX}{repair.number} of {prompt_id}]"
        text = models.TextInput(text=f"{opening} Your answer is not valid: {repair.problem}.\n\n{repair.instruction}")
        chosen = {name: value for name, value in state.receipt.request.items() if name == "overrides"}
        http.send(submit.post(evolve(unsent, request={**unsent.request, **chosen, "parts": [text.to_dict()]})))
        self._stored_at[repair.number] = http.clock.now()

    def _is_being_delivered(self, http: Transport, number: int) -> bool:
        """Between the inbox and the transcript, only the server's turns show a repair that another process sent."""
        log = http.send(api.get_turns(*self._state.ids))
        return any(ids.is_made_from(self._key(number), turn.message_id or "") for turn in log.turns)

    def _follow(self, number: int, rows: list[models.QueuedPrompt], problem: str, now: float) -> Decision | None:
        """Say what has become of a repair that someone has sent. Returns None if nobody has."""
        key = self._key(number)
        if row := next((row for row in rows if row.client_message_id == key), None):
            self._stored_at[number] = now
            if row.state == "failed":
                cause = row.last_error or "no reason given"
                return invalid_output(problem, f"its repair could not be delivered: {cause}")
            return HELD if row.reason == "held" else ON_ITS_WAY
        if number not in self._stored_at:
            return None
        is_late = now > self._stored_at[number] + timing.LONGEST_DELIVERY
        return invalid_output(problem, "its repair was deleted or lost") if is_late else ON_ITS_WAY

    @property
    def _next_number(self) -> int:
        return max((repair.number for repair in map(repair_of, self._state.turn.messages) if repair), default=0) + 1

    def _key(self, number: int) -> str:
        """Other processes and releases derive this too, so it must never change. Number 0 is the prompt."""
        key: str = self._state.receipt.request["client_message_id"]
        return ids.prompt_key(f"{key}\nrepair {number}") if number else key
