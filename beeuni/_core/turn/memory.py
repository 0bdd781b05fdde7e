"""What a client knows of a session's turns, and the wire does not show."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from attrs import evolve

from ..sessions.stops import Stops
from .ending import ABORTED, Ending
from .messages import is_unmarked
from .own_turns import OwnTurns

if TYPE_CHECKING:
    from beeuni_client import models

    from ...errors import InputRequiredError
    from ...types import Runtime
    from ..permissions.assurance import AgentSettings

MOST_SESSIONS = 1024


class SessionMemory:
    def __init__(self) -> None:
        self.open_asks: dict[str, models.PermissionAsk] = {}
        """The permission asks that events have shown, for when the runtime cannot list them."""
        self.ask_runtimes: dict[str, Runtime] = {}
        """Where each open ask of a subagent with a session of its own is answered."""
        self.cut_steps: dict[str, Ending | None] = {}
        """Steps known to be cut short, which pi's transcript shows as answers. Each has the ending if none follows."""
        self.finished_steps: set[str] = set()
        """Steps that pi's transcript does not mark either, and that are known to be answers."""
        self.input_required: InputRequiredError | None = None
        """The last error with which a call left a turn at an ask."""
        self.held_by_stop: set[str] = set()
        """The prompts that were waiting when this client stopped the session. Their hold is nobody's wish."""
        self.allowed_always: dict[str, models.PermissionAsk | None] = {}
        """The asks that were answered `"always"`, by id. None if only the id is known."""
        self.aborted_asks: set[str] = set()
        """The ids of the parked asks whose turn this client has aborted, and which the server still keeps."""
        self.declining: set[str] = set()
        """A message of each turn in which this client has refused an ask so as to end it. The model may yet go on."""
        self._late_refusals: list[models.StoredAsk] = []
        self.provider_cost_before: dict[str, float] = {}
        """What the session had spent on the user's own provider keys before a prompt, by that prompt's key."""
        self.own_turns = OwnTurns()
        self.agent_settings: dict[tuple[str, str | None], AgentSettings] = {}
        """The permission rules that a `Policy` has read and accepted, by sandbox and agent."""
        self._set_up: tuple[Runtime, models.Health] | None = None
        self._stops: dict[str, tuple[Ending, bool]] = {}
        self._subagent_stops: dict[str, Stops] = {}

    def on_ask_aborted(self, ask_id: str) -> None:
        self.aborted_asks.add(ask_id)

    def on_declining(self, message_id: str) -> None:
        """A refusal is about to be sent, after which the model goes on until an abort reaches it."""
        self.declining.add(message_id)

    def on_refusing_late(self, row: models.StoredAsk) -> None:
        """The refusal is to end a turn, and only the message that brings it to the agent will show which."""
        self._late_refusals.append(row)

    def on_messages(self, messages: list[models.Message]) -> None:
        from .parked import brings_refusal  # loads models

        for row in self._late_refusals.copy():
            if message := next((each for each in messages if brings_refusal(each, row)), None):
                self.on_declining(message.info.id)
                self._late_refusals = [each for each in self._late_refusals if each.id != row.id]

    def on_provider_cost(self, prompt_key: str, cost: float) -> None:
        self.provider_cost_before.setdefault(prompt_key, cost)

    def on_asked(self, ask: models.PermissionAsk) -> None:
        self.open_asks[ask.id] = ask

    def on_subagents_ask(self, ask_id: str, runtime: Runtime) -> None:
        self.ask_runtimes[ask_id] = runtime

    def on_answered(self, ask_id: str) -> None:
        self.open_asks.pop(ask_id, None)

    def on_settled(self, ask_id: str) -> None:
        self.on_answered(ask_id)
        self.ask_runtimes.pop(ask_id, None)

    def on_allowed_always(self, ask_id: str, ask: models.PermissionAsk | None) -> None:
        self.allowed_always[ask_id] = ask or self.allowed_always.get(ask_id)

    def on_agent_settings(self, key: tuple[str, str | None], settings: AgentSettings) -> None:
        self.agent_settings[key] = settings

    def on_left_at_ask(self, error: InputRequiredError) -> None:
        self.input_required = error

    def on_no_longer_at_ask(self, error: InputRequiredError) -> None:
        if self.input_required is error:  # or else another call has left a turn meanwhile
            self.input_required = None

    def on_retry(self, step_id: str) -> None:
        """The step is to be written again. If no other follows it, the turn was aborted in the pause."""
        self.cut_steps.setdefault(step_id, ABORTED)

    def on_runtime_died(self, step_id: str) -> None:
        self.cut_steps[step_id] = None

    def on_finished(self, step_id: str) -> None:
        if step_id not in self.cut_steps:
            self.finished_steps.add(step_id)

    def with_known_finishes(self, transcript: list[models.Message]) -> list[models.Message]:
        """Give those steps the `finish` that another harness would have sent."""
        if not self.finished_steps:
            return transcript
        return [
            evolve(message, info=evolve(message.info, finish="stop"))
            if message.info.id in self.finished_steps and is_unmarked(message)
            else message
            for message in transcript
        ]

    def on_set_up(self, runtime: Runtime, health: models.Health) -> None:
        self._set_up = runtime, health

    def health_after_setup(self, runtime: Runtime) -> models.Health | None:
        """Return the report that showed this runtime's workspace to be set up, if one has."""
        return self._set_up[1] if self._set_up and self._set_up[0] == runtime else None

    def stops_of(self, child: str) -> Stops:
        """Return this client's stops of a subagent's own session."""
        return self._subagent_stops.setdefault(child, Stops())

    def on_stop(self, waiting_prompts: set[str]) -> None:
        self.held_by_stop |= waiting_prompts

    def on_hold_changed(self) -> None:
        self.held_by_stop.clear()

    @contextmanager
    def stopping(self, message_id: str, ending: Ending) -> Iterator[None]:
        """Record why the request in this block aborts the turn that holds the message. All aborts look alike."""
        self.expect(message_id, ending)  # a waiter may see the abort before its reply comes, or the reply may be lost
        yield
        self.on_stopped(message_id, ending)

    def on_stopped(self, message_id: str, ending: Ending) -> None:
        """This client has ended the turn that holds the message, whatever its transcript shows."""
        self._stops[message_id] = ending, True

    def expect(self, message_id: str, ending: Ending) -> None:
        """If the turn that holds the message stops short, this is why."""
        self._stops.setdefault(message_id, (ending, False))

    def own_ending(self, messages: list[models.Message], shown: Ending | None) -> Ending | None:
        """Return the ending that this client gave the turn, if it did. `shown` is the transcript's."""
        for message in messages if self._stops else ():
            if stop := self._stops.get(message.info.id):
                ending, is_certain = stop
                if is_certain or shown is None or shown.code == "ABORTED":
                    return ending
        return None


class Memories:
    """A client's memories. Each lasts while a handle or a turn holds it, and the most recent last beyond that."""

    def __init__(self) -> None:
        self._held: WeakValueDictionary[Hashable, SessionMemory] = WeakValueDictionary()
        self._keep = lru_cache(MOST_SESSIONS)(lambda memory: memory)

    def setdefault(self, key: Hashable, new: SessionMemory) -> SessionMemory:
        memory = self._held.setdefault(key, new)
        self._keep(memory)
        return memory
