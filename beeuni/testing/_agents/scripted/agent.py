"""The scripted agent, and the routes of its runtime."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ..._wire import RECOVERY_MARK, Json, Refusal
from ...script import Fail, Prompt, Say, Script, Step
from ...values import Values
from ..base import Surroundings
from .conversation import Conversation
from .newer import NewerPiPlayer
from .opencode import OpenCodePlayer
from .parked import resume
from .pi import PiPlayer
from .player import COMPACTION, Player
from .reports import is_report, reported_text, text_of
from .state import State
from .steps import Steps, as_generator


def echo(prompt: Prompt) -> list[Step]:
    return [Say("This is the scripted agent; no model is involved. ", "You said: ", prompt.text)]


class ScriptedAgent:
    """Plays a script for each prompt. With none it echoes the prompt.

    Its tools and its rewind leave files alone. Its asks have the real shapes: `write` asks for `edit`, a command line
    is split into its commands, a file outside `/workspace` asks twice, and a bare `cd` never asks. As on OpenCode, the
    asks cannot be listed while one is open for `webfetch`, `glob`, `grep` or `websearch`, unless the call has every
    optional argument. A background subagent starts once the turn has gone idle, except on pi.

    On pi, a script goes on after a refusal, with None as the outcome. An ask has one pattern, and OpenCode's argument
    names are translated. A subagent asks no questions. A `Retry` that waits over 240 s fails the turn.

    On the newer service, a prompt that joins the running turn replaces the rest of its script. When an ask parks, the
    agent says that it is waiting, or plays the call's `meanwhile`, and the script goes on after the late answer.

    Args:
        script: A list of steps, or a function from a `Prompt` to steps. You may replace it between turns.
        agents: The agent names that it knows. Default is any.
        models: The `"provider/model"` names that it knows. Default is any.
    """

    def __init__(
        self, script: Script = echo, *, agents: Collection[str] | None = None, models: Collection[str] | None = None
    ) -> None:
        self.script = script
        self.agents = agents
        self.models = models
        self._runtimes: list[ScriptedRuntime] = []
        self._delegated: dict[str, Iterable[Step]] = {}

    async def start(self) -> None:
        self._runtimes = []

    async def open(self, session_id: str, workspace: Path, surroundings: Surroundings) -> ScriptedRuntime:
        root_id = _dialect(surroundings.values).conversation_id()
        state = State(surroundings, root_id, self._delegated, partial(self._steps, session_id, workspace))
        self._runtimes.append(ScriptedRuntime(self, session_id, state))
        return self._runtimes[-1]

    async def close(self) -> None:
        for runtime in self._runtimes:
            await runtime.stop()

    def _steps(self, session_id: str, workspace: Path, body: Json) -> Steps:
        """A generator, so that a script that raises fails its turn."""
        prompt = Prompt(text_of(body), session_id, workspace, _model_of(body), body.get("agent"))
        yield from as_generator(self.script(prompt) if callable(self.script) else self.script)


class ScriptedRuntime:
    def __init__(self, agent: ScriptedAgent, session_id: str, state: State) -> None:
        self._agent = agent
        self._session_id = session_id
        self._state = state
        self._stops = 0
        self.root = state.root.id

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        state = self._state
        match method, *path.split("/")[1:]:
            case "GET", "session", "status":
                return self._player().statuses()
            case "GET", "session", conversation_id, "message" if conversation_id in state.conversations:
                return state.conversations[conversation_id].messages
            case "POST", "session", self.root, "prompt_async":
                return await self._prompt(body or {})
            case "POST", "session", key, "abort" if key == self.root or key in state.work.keys() - {COMPACTION}:
                await asyncio.sleep(0)  # a turn that has just been made begins, so that it can report the abort
                await _cancel(self._player(state.conversations[key]).abort())
                return True
            case "POST", "session", self.root, "summarize":
                await self._player().summarize()
                return True
            case "POST", "session", self.root, "revert" | "unrevert":
                return state.root.stage_rewind(body["messageID"] if body else None)
            case "GET", "session", conversation_id, "todo" if conversation_id in state.conversations:
                return _todos(state.conversations[conversation_id].messages)
            case "GET", "config":
                return {"model": "scripted/echo"}
            case "GET", ("permission" | "question") as kind:
                asks = [ask for ask in state.asks.values() if ask.kind == kind]
                if not all(ask.listable for ask in asks):
                    raise Refusal(400, "Expected JSON value, got undefined")
                return [ask.request for ask in asks]
            case "POST", _, ask_id, "park" if ask_id in state.asks:
                state.park(state.asks[ask_id])
                return True
            case "POST", kind, ask_id, _ if ask_id in state.asks and state.asks[ask_id].kind == kind:
                self._player().reply(state.asks[ask_id], body or {})
                return True
        raise Refusal(404, "not found")

    async def copy_conversation(self, root: str, messages: list[Json]) -> None:
        for message in copy.deepcopy(messages):
            for record in message["info"], *message["parts"]:
                record["sessionID"] = self.root
            self._state.root.messages.append(message)

    async def stop(self) -> None:
        state = self._state
        state.is_dying, self._stops = True, self._stops + 1
        await asyncio.sleep(0)
        while work := state.under_way():
            await _cancel(work)
        state.is_dying, state.awaits_resume = False, None
        for ask in list(state.asks.values()):
            state.set_aside(ask)
        for conversation in state.conversations.values():
            conversation.status = {"type": "idle"}

    async def crash(self) -> None:
        self._state.surroundings.runtime_died()
        await self.stop()
        self._state.surroundings.runtime_returned()

    def _player(self, conversation: Conversation | None = None) -> Player:
        """A test may change the harness at any time. A session then switches, and keeps its id."""
        return _dialect(self._state.surroundings.values)(self._state, conversation or self._state.root)

    async def _prompt(self, body: Json) -> None:
        state, stops = self._state, self._stops
        await state.until_done(self.root, COMPACTION)
        if self._stops != stops:
            raise Refusal(503, "the runtime has stopped")
        agent, model = body.get("agent"), _model_of(body)
        choices = (("agent", agent, self._agent.agents), ("model", model, self._agent.models))
        unknown = {kind: name for kind, name, known in choices if name and known is not None and name not in known}
        player = self._player()
        if not (verdict := player.admit(body, unknown)):
            return
        failed, state.awaits_resume = state.awaits_resume, None
        if isinstance(verdict, Fail):
            turn = player.play([verdict])
        elif failed and text_of(body).startswith(RECOVERY_MARK):
            turn = player.play(failed[0], otherwise=failed[1])
        elif late := body.get("lateAnswer"):
            parked = state.parked.pop(late["requestID"])
            state.remember(parked.request, late)
            turn = player.play(resume(parked, late))
        elif is_report(body):
            steps, state.awaits_report = state.awaits_report, None
            turn = player.play(steps or (), steps and reported_text(body))
        elif self._session_id in state.delegated:
            turn = player.play(state.delegated.pop(self._session_id))
        else:
            turn = player.play(state.script_for(body))
        state.start(self.root, turn)


def _dialect(values: Values) -> type[Player]:
    if values.newer_server:
        return NewerPiPlayer
    return PiPlayer if values.harness == "pi" else OpenCodePlayer


def _model_of(prompt: Json) -> str | None:
    return "{providerID}/{modelID}".format(**prompt["model"]) if "model" in prompt else None


def _todos(messages: list[Json]) -> list[Json]:
    """Return the list that the last `todowrite` call gave."""
    calls = (part["state"] for message in messages for part in message["parts"] if part.get("tool") == "todowrite")
    lists = [call["input"].get("todos", []) for call in calls if call["status"] == "completed"]
    return lists[-1] if lists else []


async def _cancel(work: list[asyncio.Task[Any]]) -> None:
    for task in work:
        task.cancel()
    await asyncio.gather(*work, return_exceptions=True)
