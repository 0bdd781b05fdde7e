"""Asking the model again when its answer does not fit the `output_type`.

A repair is a prompt of its own that `attribution` counts as part of the turn. Every waiter derives the same key for it.
"""

from __future__ import annotations

from attrs import evolve

from beeuni_client import api, models

from ...turns import Receipt
from ...types import Clock
from .. import ids
from ..steps import Steps, send
from . import submit
from .ending import HELD, Ending
from .messages import REPAIR_PREFIX, repair_of
from .state import TurnState
from .transcript import read_newest

MOST_REPAIRS = 2
LONGEST_DELIVERY = 15.0
"""How long after it has left the inbox a repair may take to show in the transcript."""


class Repairs:
    def __init__(self, receipt: Receipt, state: TurnState, clock: Clock) -> None:
        self._receipt = receipt
        self._state = state
        self._clock = clock
        self.is_called_off = False
        self._stored_at: dict[int, float] = {}
        """When each repair was last known to be in the inbox."""

    def request(self, problem: str, instruction: str, *, is_asleep: bool) -> Steps[Ending | None]:
        """See that a repair is on its way. Returns the turn's ending if there will be none."""
        state = self._state

        def give_up(why: str) -> Ending:
            return Ending("INVALID_OUTPUT", f"the answer does not fit output_type ({problem}), and {why}")

        if (number := self.next_number) > MOST_REPAIRS:
            return give_up(f"{MOST_REPAIRS} repairs have not helped")
        keys = [self._key(earlier) for earlier in range(number + 1)]
        rows = (yield from send(api.list_prompts(*state.ids))).prompts
        if row := next((row for row in rows if row.client_message_id == keys[-1]), None):
            self._stored_at[number] = self._clock.now()
            if row.state == "failed":
                return give_up(f"its repair could not be delivered: {row.last_error or 'no reason given'}")
            return HELD if row.reason == "held" else None
        if number in self._stored_at:
            is_late = self._clock.now() > self._stored_at[number] + LONGEST_DELIVERY
            return give_up("its repair was deleted or lost") if is_late else None
        if not is_asleep:  # a prompt may have left the inbox since the transcript was read
            newest = yield from read_newest(state.runtime, state.root, 1)
            if newest and state.recent.newest and newest[-1].info.id != state.recent.newest.id:
                return None
        if state.turn.later or any(row.state != "failed" and row.client_message_id not in keys for row in rows):
            return give_up("no repair was sent, as another prompt follows it")
        if self.is_called_off:
            return give_up("no repair was sent, as abort() was called")
        if state.only_looks:
            return give_up("poll sends no repair; wait would")
        if not is_asleep:
            yield submit.post(self._unsent(number, f"Your answer is not valid: {problem}.\n\n{instruction}"))
            self._stored_at[number] = self._clock.now()
        return None

    @property
    def next_number(self) -> int:
        return max((repair.number for repair in map(repair_of, self._state.turn.messages) if repair), default=0) + 1

    def _key(self, number: int) -> str:
        """Other processes and releases derive this too, so it must never change. Number 0 is the prompt."""
        key: str = self._receipt.request["client_message_id"]
        return ids.prompt_key(f"{key}\nrepair {number}") if number else key

    def _unsent(self, number: int, text: str) -> Receipt:
        state = self._state
        prompt_id = [message.info.id for message in state.turn.messages if message.info.id in state.prompt.own][-1]
        unsent = submit.Draft("", None, None, self._key(number)).address(*state.ids, state.turn.messages[-1].info.id)
        parts = [models.TextInput(text=f"{REPAIR_PREFIX}{number} of {prompt_id}] {text}").to_dict()]
        chosen = {name: value for name, value in self._receipt.request.items() if name == "overrides"}
        return evolve(unsent, request={**unsent.request, **chosen, "parts": parts})
