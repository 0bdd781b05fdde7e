"""Plays a script's steps into a conversation, in the order of events that the real runtime has."""

from __future__ import annotations

import asyncio
from collections.abc import Generator, Iterable
from typing import Any

from .._wire import Json, now_ms, runtime_id
from ..script import Compact, Fail, Gate, Question, Retry, Say, Step, Subagent, Think, Tool, Truncate
from .conversation import Conversation
from .state import State

REJECTED = "The user rejected permission to use this specific tool call"
ABORTED = {"name": "MessageAbortedError", "data": {"message": "Aborted"}}
DELTAS_BETWEEN_YIELDS = 64


class TurnEnded(Exception):
    """A step has ended the turn early."""


class Player:
    def __init__(self, runtime: State, conversation: Conversation, prompt: Json) -> None:
        self._runtime = runtime
        self._conversation = conversation
        self._prompt = prompt
        self._step: Json | None = None
        self._started = False
        self._prose: tuple[Json, list[str]] | None = None
        self._last_text = ""

    async def play(self, steps: Iterable[Step]) -> str | None:
        """Return the last text, or None if the turn ended early."""
        conversation, outcome = self._conversation, None
        conversation.set_status("busy")
        try:
            self._open_step(started=False)
            script = _as_generator(steps)
            while (step := _advance(script, outcome)) is not None:
                outcome = await self._play(step)
            self._end_step("stop")
        except TurnEnded:
            if conversation.status["type"] != "idle":
                conversation.set_status("idle")
            return None
        except asyncio.CancelledError:
            if not self._runtime.is_dying:
                self._fail(ABORTED)
            raise
        except Exception as error:
            self._fail({"name": "UnknownError", "data": {"message": f"the script raised {error!r}"}})
            return None
        conversation.set_status("idle")
        conversation.update_message(self._prompt, summary={"diffs": []})
        return self._last_text

    async def _play(self, step: Step) -> Any:
        match step:
            case Say():
                await self._stream(step)
            case Tool():
                return await self._call_tool(step)
            case Question():
                return await self._ask_question(step)
            case Subagent():
                return await self._delegate(step)
            case Gate():
                self._end_prose()
                self._open_step(started=False)
                await step.pass_through()
            case Retry():
                self._prose, self._started = None, False
                self._conversation.set_status("retry", attempt=1, message="The stream was cut.", next=now_ms())
                self._conversation.set_status("busy")
            case Compact():
                await self._compact(step)
            case Truncate():
                self._end_step("length")
                raise TurnEnded
            case Fail():
                data = {"message": step.message, "statusCode": step.status, "isRetryable": False}
                self._fail({"name": "APIError", "data": data})
                raise TurnEnded
            case _:
                raise TypeError(f"{step!r} is not a step")
        return None

    async def _stream(self, step: Say) -> None:
        self._end_prose()
        kind = "reasoning" if isinstance(step, Think) else "text"
        part = self._conversation.add_part(self._open_step(), type=kind, text="", time={"start": now_ms()})
        said: list[str] = []
        self._prose = part, said
        place = {"messageID": part["messageID"], "partID": part["id"], "field": "text"}
        for count, chunk in enumerate(step.chunks, 1):
            if isinstance(chunk, Gate):
                await chunk.pass_through()
                continue
            said.append(chunk)
            self._conversation.emit("message.part.delta", delta=chunk, **place)
            if count % DELTAS_BETWEEN_YIELDS == 0:
                await asyncio.sleep(0)

    async def _call_tool(self, tool: Tool) -> str | None:
        part = self._begin_tool(tool.name)
        pattern = str(next(iter(tool.input.values()), "*"))
        reply = None
        if tool.ask and tool.name not in self._runtime.always_allowed:
            details = {"permission": tool.name, "patterns": [pattern], "always": ["*"], "metadata": dict(tool.input)}
            reply = self._runtime.ask("permission", self._conversation, part, details)
        self._run_tool(part, dict(tool.input))
        answer = await asyncio.shield(reply) if reply else {}
        if answer.get("reply") == "reject":
            if "message" not in answer:
                self._end_tool(part, error=f"{REJECTED}.")
                raise TurnEnded
            return self._end_tool(part, error=f"{REJECTED} with the following feedback: {answer['message']}")
        if answer.get("reply") == "always":
            self._runtime.always_allowed.add(tool.name)
        return self._end_tool(part, output=tool.output, error=tool.error, title=pattern)

    async def _ask_question(self, question: Question) -> list[str]:
        options = [{"label": label, "description": label} for label in question.options]
        details = {"questions": [{"question": question.text, "header": question.text[:30], "options": options}]}
        part = self._begin_tool("question")
        reply = self._runtime.ask("question", self._conversation, part, details)
        self._run_tool(part, details)
        answers: list[list[str]] | None = (await asyncio.shield(reply)).get("answers")
        if answers is None:
            self._end_tool(part, error="The user dismissed this question")
            raise TurnEnded
        self._end_tool(part, output=f"The user answered: {answers}", title="Asked 1 question")
        return answers[0] if answers else []

    async def _delegate(self, subagent: Subagent) -> str | None:
        part = self._begin_tool("task")
        child = self._runtime.new_conversation()
        child.emit(
            "session.created", info={"id": child.id, "parentID": self._conversation.id, "title": subagent.prompt}
        )
        arguments = {"description": subagent.prompt, "prompt": subagent.prompt, "subagent_type": "general"}
        self._run_tool(part, arguments, metadata={"parentSessionId": self._conversation.id, "sessionId": child.id})
        prompt = child.add_prompt([{"type": "text", "text": subagent.prompt}], agent="general")
        text = await Player(self._runtime, child, prompt).play(subagent.steps)
        return self._end_tool(part, output=text or "", error="The subagent failed." if text is None else None)

    async def _compact(self, compact: Compact) -> None:
        if self._step:
            self._end_step("stop")
        await summarize(self._conversation, compact.summary, auto=True)
        text = {"type": "text", "text": "Continue if you have next steps.", "synthetic": True}
        self._prompt = self._conversation.add_prompt([text])

    def _open_step(self, *, started: bool = True) -> Json:
        if self._step is None:
            self._step, self._started = self._conversation.add_step(self._prompt), False
        if started and not self._started:
            self._conversation.add_part(self._step, type="step-start")
            self._started = True
        return self._step

    def _end_prose(self) -> None:
        if self._prose:
            (part, said), self._prose = self._prose, None
            self._conversation.update_part(part, text="".join(said), time={**part["time"], "end": now_ms()})
            self._last_text = part["text"] if part["type"] == "text" else self._last_text

    def _end_step(self, finish: str) -> None:
        step = self._open_step()
        self._end_prose()
        self._conversation.end_step(step, finish)
        self._step = None

    def _begin_tool(self, name: str) -> Json:
        state = {"status": "pending", "input": {}, "raw": ""}
        return self._conversation.add_part(
            self._open_step(), type="tool", tool=name, callID=runtime_id("call"), state=state
        )

    def _run_tool(self, part: Json, arguments: Json, **extra: Any) -> None:
        state = {"status": "running", "input": arguments, "time": {"start": now_ms()}, **extra}
        self._conversation.update_part(part, state=state)
        self._end_prose()

    def _end_tool(self, part: Json, *, output: str = "", error: str | None = None, title: str = "") -> str | None:
        self._settle_tool(
            part,
            {"status": "error", "error": error} if error else {"status": "completed", "output": output, "title": title},
        )
        self._end_step("tool-calls")
        return None if error else output

    def _settle_tool(self, part: Json, outcome: Json) -> None:
        time = {**part["state"].get("time", {}), "end": now_ms()}
        self._conversation.update_part(part, state={**part["state"], **outcome, "time": time})

    def _fail(self, error: Json) -> None:
        """The runtime goes idle before it has stored the outcome, and again after."""
        step = self._open_step(started=False)
        self._conversation.emit("session.error", error=error)
        self._conversation.set_status("idle")
        self._end_prose()
        for part in step["parts"]:
            if part["type"] == "tool" and part["state"]["status"] in ("pending", "running"):
                self._settle_tool(part, {"status": "error", "error": "Tool execution aborted"})
        self._conversation.complete(step, error=error)
        self._conversation.set_status("idle")


async def summarize(conversation: Conversation, summary: str, *, auto: bool) -> None:
    request = conversation.add_prompt([{"type": "compaction", "auto": auto}])
    step = conversation.add_step(request, summary=True)
    part = conversation.add_part(step, type="text", text="", time={"start": now_ms()})
    conversation.emit("message.part.delta", messageID=part["messageID"], partID=part["id"], field="text", delta=summary)
    await asyncio.sleep(0)
    conversation.update_part(part, text=summary, time={**part["time"], "end": now_ms()})
    conversation.end_step(step, "stop")
    conversation.emit("session.compacted")


def _as_generator(steps: Iterable[Step]) -> Generator[Step, Any, None]:
    return steps if isinstance(steps, Generator) else (step for step in steps)


def _advance(script: Generator[Step, Any, None], outcome: Any) -> Step | None:
    try:
        return script.send(outcome)
    except StopIteration:
        return None
