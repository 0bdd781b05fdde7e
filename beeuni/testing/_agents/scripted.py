"""The scripted agent: a runtime with no model in it."""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Generator
from pathlib import Path
from typing import Any

from .._wire import Json, Refusal
from ..script import Prompt, Say, Script, Step
from .base import Surroundings
from .player import Player, summarize
from .state import State


def echo(prompt: Prompt) -> list[Step]:
    return [Say("This is the scripted agent; no model is involved. ", "You said: ", prompt.text)]


class ScriptedAgent:
    """Plays a script for each prompt. With none it echoes the prompt.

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

    async def start(self) -> None:
        self._runtimes = []

    async def open(self, session_id: str, workspace: Path, surroundings: Surroundings) -> ScriptedRuntime:
        self._runtimes.append(ScriptedRuntime(self, session_id, workspace, surroundings))
        return self._runtimes[-1]

    async def close(self) -> None:
        for runtime in self._runtimes:
            await runtime.stop()


class ScriptedRuntime:
    def __init__(self, agent: ScriptedAgent, session_id: str, workspace: Path, surroundings: Surroundings) -> None:
        self._agent = agent
        self._session_id = session_id
        self._workspace = workspace
        self._surroundings = surroundings
        self._state = State(surroundings)
        self._turn: asyncio.Task[object] | None = None
        self.root = self._state.new_conversation().id

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        match method, *path.split("/")[1:]:
            case "GET", "session", "status":
                return {
                    key: each.status for key, each in self._state.conversations.items() if each.status["type"] != "idle"
                }
            case "GET", "session", conversation_id, "message" if conversation_id in self._state.conversations:
                return self._state.conversations[conversation_id].messages
            case "POST", "session", self.root, "prompt_async":
                return self._prompt(body or {})
            case "POST", "session", self.root, "abort":
                if not await self._cancel_turn():
                    self._state.conversations[self.root].set_status("idle")
                return True
            case "POST", "session", self.root, "summarize":
                conversation = self._state.conversations[self.root]
                conversation.commit_rewind()
                await summarize(conversation, "The scripted agent's summary; no model is involved.", auto=False)
                conversation.set_status("idle")
                return True
            case "POST", "session", self.root, "revert" | "unrevert":
                return self._state.conversations[self.root].stage_rewind(body["messageID"] if body else None)
            case "GET", "config":
                return {"model": "scripted/echo"}
            case "GET", ("permission" | "question") as kind:
                return [ask for ask, _ in self._state.asks[kind].values()]
            case "POST", ("permission" | "question") as kind, ask_id, verb if ask_id in self._state.asks[kind]:
                ask, reply = self._state.asks[kind].pop(ask_id)
                outcome = {name: value for name, value in (body or {}).items() if name != "message"}
                event = f"{kind}.replied" if verb == "reply" else "question.rejected"
                self._state.conversations[ask["sessionID"]].emit(event, requestID=ask_id, **outcome)
                reply.set_result(body or {})
                return True
        raise Refusal(404, "not found")

    async def stop(self) -> None:
        self._state.is_dying = True
        await self._cancel_turn()
        self._state.is_dying = False
        for conversation in self._state.conversations.values():
            conversation.status = {"type": "idle"}
        for asks in self._state.asks.values():
            asks.clear()

    async def crash(self) -> None:
        self._surroundings.runtime_died()
        await self.stop()
        self._surroundings.runtime_returned()

    async def _cancel_turn(self) -> bool:
        await asyncio.sleep(0)  # a turn that has just been made begins, so that it can report the abort
        if self._turn is None or not self._turn.cancel():
            return False
        await asyncio.wait([self._turn])
        return True

    def _prompt(self, body: Json) -> None:
        conversation, agent = self._state.conversations[self.root], body.get("agent")
        model = "{providerID}/{modelID}".format(**body["model"]) if "model" in body else None
        if agent and self._agent.agents is not None and agent not in self._agent.agents:
            return conversation.emit("session.error", error=_unknown(f'Agent not found: "{agent}".'))
        choices = {name: body[name] for name in ("agent", "model") if name in body}
        conversation.commit_rewind()
        message = conversation.add_prompt(body["parts"], body["messageID"], **choices)
        if model and self._agent.models is not None and model not in self._agent.models:
            conversation.emit("session.error", error=_unknown(f"Model not found: {model}."))
            return conversation.set_status("idle")
        text = "\n".join(part["text"] for part in body["parts"] if part["type"] == "text")
        prompt = Prompt(text, self._session_id, self._workspace, model, agent)
        self._turn = asyncio.create_task(
            Player(self._state, conversation, message).play(_steps(self._agent.script, prompt))
        )
        return None


def _steps(script: Script, prompt: Prompt) -> Generator[Step, Any, None]:
    steps = script(prompt) if callable(script) else script
    yield from steps if isinstance(steps, Generator) else (step for step in steps)


def _unknown(message: str) -> Json:
    return {"name": "UnknownError", "data": {"message": message}}
