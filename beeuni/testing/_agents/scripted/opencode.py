"""The default harness's dialect. The tests hold its order of events to that of the real OpenCode."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

from ..._wire import Json, now_ms, runtime_id
from ...script import Compact, Fail, Question, Retry, Subagent, Tool
from . import permissions
from .conversation import Conversation
from .player import (
    MANUAL_SUMMARY,
    UNSTATED,
    Call,
    Player,
    TurnEnded,
    is_retried,
    questions,
    source,
    unknown_error,
    usage,
)
from .state import Ask, State

REJECTED = "The user rejected permission to use this specific tool call"
ABORTED = {"name": "MessageAbortedError", "data": {"message": "Aborted"}}
NUDGE = "Continue if you have next steps, or stop and ask for clarification if you are unsure how to proceed."


class OpenCodePlayer(Player):
    MOST_RETRIES = 5

    def __init__(self, state: State, conversation: Conversation) -> None:
        super().__init__(state, conversation)
        self._has_started = False
        """Whether the model has begun its reply to the open step."""
        self._is_refused = False
        self._is_in_background = False

    @staticmethod
    def conversation_id() -> str:
        return runtime_id("ses")

    def admit(self, prompt: Json, unknown: Json) -> bool:
        conversation = self._conversation
        if "agent" in unknown:
            conversation.emit("session.error", error=unknown_error(f'Agent not found: "{unknown["agent"]}".'))
            return False
        conversation.commit_rewind()
        choices = {name: prompt[name] for name in ("agent", "model") if name in prompt}
        self.add_prompt(prompt["parts"], prompt["messageID"], **choices)
        if "model" in unknown:
            conversation.emit("session.error", error=unknown_error(f"Model not found: {unknown['model']}."))
            conversation.set_status("idle")
        return not unknown

    def statuses(self) -> Json:
        return {key: each.status for key, each in self._state.conversations.items() if not each.is_idle}

    def reply(self, ask: Ask, reply: Json) -> None:
        """A refusal settles the conversation's other permission asks too, and "always" those that it covers."""
        state, decision = self._state, reply.get("reply")
        state.settle(ask, reply)
        for other in list(state.asks.values()):
            is_beside = other.kind == "permission" and other.request["sessionID"] == ask.request["sessionID"]
            if is_beside and (decision == "reject" or (decision == "always" and state.is_allowed(other.request))):
                state.settle(other, {"reply": decision})

    def abort(self) -> list[asyncio.Task[Any]]:
        """The root's abort ends its background subagents too. Asks stay listed."""
        state, conversation = self._state, self._conversation
        if not state.under_way(conversation.id):
            conversation.set_status("idle")
        return state.under_way() if conversation is state.root else state.under_way(conversation.id)

    async def summarize(self) -> None:
        self._conversation.commit_rewind()
        await self._summarize(MANUAL_SUMMARY, auto=False)
        self._conversation.set_status("idle")

    # Steps

    async def _begin(self) -> None:
        self._open_step()
        if self._is_in_background:
            await self._state.until_done(self._state.root.id)

    def _open_step(self, **info: Any) -> Json:
        if self._step is None:
            self._go_on()
            self._step = self._conversation.add_message("assistant", **self._step_info(self._prompt), **info)
            self._has_started = False
            self._conversation.set_status("busy")
        return self._step

    def _withhold_step(self) -> None:
        """OpenCode always stores a message before its parts."""

    def _start_step(self) -> Json:
        step = self._open_step()
        if not self._has_started:
            self._add_part(step, type="step-start")
            self._has_started = True
        return step

    def _end_step(self, finish: str) -> None:
        step, spent = self._start_step(), usage(self._spend)
        tokens = spent["tokens"]
        tokens["total"] = tokens["input"] + tokens["output"] + tokens["reasoning"] + sum(tokens["cache"].values())
        self._end_prose()
        self._add_part(step, type="step-finish", reason=finish, **spent)
        self._conversation.update_message(step, finish=finish, **spent)
        self._conversation.complete(step)
        if self._spend is not UNSTATED:
            self._state.surroundings.bill(step["info"], self._spend.cost)
        self._step, self._spend, self._retries = None, UNSTATED, 0

    def _go_on(self) -> None:
        """The real runtime says that it is busy each time its loop comes round."""
        self._conversation.set_status("busy")

    def _begin_prose(self, kind: str) -> Json:
        return self._add_part(self._start_step(), type=kind, text="", time={"start": now_ms()})

    def _store_unfinished(self, part: Json, said: list[str]) -> None:
        """The transcript holds no text until the part ends."""

    async def _retry(self, retry: Retry) -> None:
        """The model is called again within the same message."""
        self._open_step()
        if retry.keep_text:
            self._end_prose()
        self._prose, self._has_started = None, False
        await self._pause(retry.message, retry.wait)
        self._conversation.set_status("busy")

    async def _cut(self) -> None:
        self._end_step("unknown")

    async def _truncate(self) -> None:
        self._end_step("length")
        self._go_on()

    async def _compact(self, summary: str) -> None:
        if self._step:
            self._end_step("stop")
        await self._summarize(summary, auto=True)

    async def _nudge(self) -> None:
        await self._compact(Compact().summary)

    async def _summarize(self, summary: str, *, auto: bool) -> None:
        conversation = self._conversation
        choices = {name: value for name, value in self._prompt.get("info", {}).items() if name in ("agent", "model")}
        self.add_prompt([{"type": "compaction", "auto": auto}], **choices)
        self._open_step(summary=True)
        part = self._begin_prose("text")
        place = {"messageID": part["messageID"], "partID": part["id"], "field": "text"}
        conversation.emit("message.part.delta", delta=summary, **place)
        await asyncio.sleep(0)
        conversation.update_part(part, text=summary, time={**part["time"], "end": now_ms()})
        self._end_step("stop")
        if auto:
            nudge = {"type": "text", "text": NUDGE, "synthetic": True, "metadata": {"compaction_continue": True}}
            self.add_prompt([{**nudge, "time": {"start": now_ms(), "end": now_ms()}}], **choices)
        conversation.emit("session.compacted")

    # Tool calls

    async def _call(self, calls: Sequence[Call]) -> list[Any]:
        """The calls of one step run side by side, and the step ends after them."""
        if len(calls) == 1:
            outcomes = [await self._make(calls[0])]
        else:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self._make(call)) for call in calls]
            outcomes = [task.result() for task in tasks]
        self._end_step("tool-calls")
        if self._is_refused:
            raise TurnEnded
        return outcomes

    async def _make(self, call: Call) -> Any:
        name = call.name if isinstance(call, Tool) else "question" if isinstance(call, Question) else "task"
        state = {"status": "pending", "input": {}, "raw": ""}
        part = self._add_part(self._start_step(), type="tool", tool=name, callID=runtime_id("call"), state=state)
        if isinstance(call, Tool):
            return await self._use_tool(part, call)
        return await (self._ask_question(part, call) if isinstance(call, Question) else self._delegate(part, call))

    def _run_tool(self, part: Json, arguments: Json, **extra: Any) -> None:
        state = {"status": "running", "input": arguments, "time": {"start": now_ms()}, **extra}
        self._conversation.update_part(part, state=state)
        self._end_prose()

    async def _use_tool(self, part: Json, tool: Tool) -> Any:
        replies = self._ask_permissions(part, tool)
        reply = next(replies, None)
        self._run_tool(part, dict(tool.input))
        while reply:
            if (answer := await reply)["reply"] == "reject":
                reason = answer.get("message")
                self._is_refused |= not reason
                ending = f" with the following feedback: {reason}" if reason else "."
                return self._fail_tool(part, REJECTED + ending)
            reply = next(replies, None)
        if tool.error:
            return self._fail_tool(part, tool.error)
        title = str(next(iter(tool.input.values()), ""))
        self._end_tool(part, "completed", output=tool.output, title=title, metadata={})
        return tool.output

    def _ask_permissions(self, part: Json, tool: Tool) -> Iterator[asyncio.Future[Json]]:
        for request in permissions.on_opencode(tool) if tool.ask else ():
            if not self._state.is_allowed(request):
                yield self._ask("permission", {**request, **source(part)}, listable=permissions.is_listable(tool))

    async def _ask_question(self, part: Json, question: Question) -> Any:
        reply = self._ask("question", {**questions(question), **source(part)})
        self._run_tool(part, questions(question))
        answers: list[list[str]] | None = (await reply).get("answers")
        if answers is None:
            self._is_refused = True
            return self._fail_tool(part, "The user dismissed this question")
        output = f"The user answered: {answers}"
        self._end_tool(part, "completed", output=output, title="Asked 1 question", metadata={"answers": answers})
        return answers[0] if answers else []

    async def _delegate(self, part: Json, subagent: Subagent) -> Any:
        child = self._subagent(subagent)
        child_id, background = child._conversation.id, {"background": True} if subagent.background else {}
        arguments = {"description": subagent.prompt, "prompt": subagent.prompt, "subagent_type": "general"}
        metadata = {"parentSessionId": self._conversation.id, "sessionId": child_id, **background}
        self._run_tool(part, {**arguments, **background}, metadata=metadata)
        child.add_prompt([{"type": "text", "text": subagent.prompt}], agent="general")
        if subagent.background:
            child._conversation.status = {"type": "busy"}
            self._state.start(child_id, child._play_in_background(subagent))
            output = _task_text(child_id, "running", "The task is working in the background.")
            metadata = {**metadata, "jobId": child_id}
            self._end_tool(part, "completed", output=output, title=subagent.prompt, metadata=metadata)
            return None
        if (text := await child.play(subagent.steps)) is None:
            return self._fail_tool(part, f"Subagent failed (task_id: {child_id})")
        self._end_tool(part, "completed", output=_task_text(child_id, "completed", text), title=subagent.prompt)
        return text

    async def _play_in_background(self, subagent: Subagent) -> None:
        """Play a subagent once the root is idle, and then prompt the root with its report."""
        state = self._state
        self._is_in_background = True
        text = await self.play(subagent.steps)
        await state.until_done(state.root.id)
        report = _task_text(self._conversation.id, "error" if text is None else "completed", text or "")
        root = OpenCodePlayer(state, state.root)
        root.add_prompt([{"type": "text", "text": report, "synthetic": True}])
        steps, state.awaits_report = state.awaits_report, None
        state.start(state.root.id, root.play(steps or (), text if steps else None))

    # Endings

    def _finish(self) -> None:
        self._end_step("stop")
        self._go_on()
        self._conversation.set_status("idle")
        self._conversation.update_message(self._prompt, summary={"diffs": []})

    def _provider_error(self, fail: Fail) -> Json:
        data = {"message": fail.message, "statusCode": fail.status, "isRetryable": is_retried(fail)}
        return {"name": "APIError", "data": data}

    def _fail(self, error: Json) -> None:
        """The real runtime goes idle before it has stored the outcome, and again after."""
        step = self._open_step()
        self._conversation.emit("session.error", error=error)
        self._conversation.set_status("idle")
        self._end_prose()
        self._fail_open_tools(step, "Tool execution aborted")
        self._conversation.complete(step, error=error)
        self._conversation.set_status("idle")

    def _abort(self) -> None:
        if not self._is_paused:
            return self._fail(ABORTED)
        self._conversation.complete(self._open_step())
        return self._conversation.set_status("idle")


def _task_text(conversation_id: str, state: str, text: str) -> str:
    tag = "task_error" if state == "error" else "task_result"
    return f'<task id="{conversation_id}" state="{state}">\n<{tag}>\n{text}\n</{tag}>\n</task>'
