"""Answers the permission asks that the rules settle, so that a client sees only those that need the user.

OpenCode's rules match a path as text, and so cannot tell where a link leads. It is therefore made to ask about every
file.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from attrs import define

from .._wire import Json, Refusal
from .opencode_rules import Rule, Rules
from .opencode_shell import GuardedShell

Call: TypeAlias = tuple[str | None, str | None]

ALLOW = {"reply": "once"}
# With a message, the model goes on.
DENY = {"reply": "reject", "message": "A permission rule of the user or the repository denies this call."}


@define
class OpenAsk:
    ask: Json
    action: str
    """`ask` if clients see it."""
    reply: str | None = None
    """What the server or the user has answered."""

    @property
    def step(self) -> str | None:
        return _call(self.ask.get("tool", {}))[0]


class AskFilter:
    def __init__(
        self,
        rules: Rules,
        shell: GuardedShell,
        send: Callable[[str, str, Json | None], Awaitable[Any]],
        publish: Callable[[Json], None],
    ) -> None:
        self._rules = rules
        self._shell = shell
        self._send = send
        self._publish = publish
        self._open: dict[str, OpenAsk] = {}
        self._agents: dict[str, str] = {}
        """By conversation."""
        self._inputs: dict[Call, Json] = {}
        """Of the running tool calls."""
        self._early: dict[Call, Json] = {}
        """Asks to read whose call has not been seen yet. Only the call has the path as it was spelled."""
        self._approved: list[Rule] = []
        self._replies: set[asyncio.Task[None]] = set()

    def relay(self, frame: Json) -> None:
        """Take note of an event, and publish it unless it is about an ask that the rules settle."""
        about = frame["payload"].get("properties", {})
        match frame["payload"].get("type"):
            case "permission.asked":
                return self._on_asked(frame, about)
            case "permission.replied" if about["requestID"] in self._open:
                return self._on_replied(frame, about)
        self._publish(frame)
        match about:
            case {"info": {"role": "assistant", "sessionID": conversation_id, "agent": agent}}:
                self._agents[conversation_id] = agent
            case {"part": {"type": "tool", "state": {"status": "running", "input": given}} as part}:
                self._inputs[_call(part)] = given
                if early := self._early.pop(_call(part), None):
                    self.relay(early)
            case {"part": {"type": "tool"} as part}:
                self._inputs.pop(_call(part), None)

    async def list_open(self) -> list[Json]:
        def is_shown(ask_id: str) -> bool:
            return ask_id in self._open and self._open[ask_id].action == "ask"

        # One open search makes OpenCode's list a 400, which an ask that no client sees should not cause.
        asks = await self._send("GET", "/permission", None) if any(map(is_shown, self._open)) else []
        return [self._open[ask["id"]].ask for ask in asks if is_shown(ask["id"])]

    async def reply(self, ask_id: str, body: Json) -> Any:
        """Pass on an answer. "Always" is kept here, or OpenCode would stop asking about links and denials too."""
        entry = self._open.get(ask_id)
        if entry and body["reply"] != "reject":
            if entry.ask["permission"] == "bash":
                self._shell.approve(entry.ask["metadata"]["command"])
            if body["reply"] == "always":
                self._approve_always(entry)
                body = {"reply": "once"}
        return await self._send("POST", f"/permission/{ask_id}/reply", body)

    def clear(self) -> None:
        """Forget what OpenCode forgets when it unloads the folder."""
        for state in self._open, self._inputs, self._early, self._approved:
            state.clear()

    def _on_asked(self, frame: Json, ask: Json) -> None:
        call = _call(ask.get("tool", {}))
        if ask["permission"] == "read" and "tool" in ask and call not in self._inputs:
            self._early[call] = frame
            return
        ask["cwd"] = str(self._rules.workspace)  # a `Policy` would take it to be /workspace, as on the service
        entry = self._open[ask["id"]] = OpenAsk(ask, self._decide(ask))
        if entry.action == "ask":
            self._publish(frame)
        self._answer_settled()

    def _on_replied(self, frame: Json, about: Json) -> None:
        entry = self._open.pop(about["requestID"])
        if entry.reply == "always":
            about["reply"] = "always"
        if entry.action == "ask":
            self._publish(frame)
        self._answer_settled()

    def _decide(self, ask: Json) -> str:
        given = self._inputs.get(_call(ask.get("tool", {})), {})
        return self._rules.decide(ask, given, self._agents.get(ask["sessionID"], ""), self._approved)

    def _approve_always(self, entry: OpenAsk) -> None:
        """Remember the approval, and apply it to the conversation's other open asks, as OpenCode would."""
        entry.reply = "always"
        self._approved += [Rule(entry.ask["permission"], pattern, "allow") for pattern in entry.ask["always"]]
        for other in self._open.values():
            is_sibling = other.ask["sessionID"] == entry.ask["sessionID"]
            if is_sibling and not other.reply and self._decide(other.ask) == "allow":
                other.reply = "always"
                self._answer(other, ALLOW)

    def _answer_settled(self) -> None:
        # A refusal also refuses its conversation's other open asks, so it waits for those of its step.
        undenied_steps = {entry.step for entry in self._open.values() if entry.action != "deny"}
        for entry in self._open.values():
            if not entry.reply and (entry.action == "allow" or entry.step not in undenied_steps):
                body = ALLOW if entry.action == "allow" else DENY
                entry.reply = body["reply"]
                self._answer(entry, body)

    def _answer(self, entry: OpenAsk, body: Json) -> None:
        async def send() -> None:
            with suppress(Refusal):  # another answer has settled it, or the process has died
                await self.reply(entry.ask["id"], body)

        self._replies.add(task := asyncio.create_task(send()))
        task.add_done_callback(self._replies.discard)


def _call(tool: Json) -> Call:
    return tool.get("messageID"), tool.get("callID")
