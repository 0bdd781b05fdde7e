"""The dialect of pi, the second harness. It follows the service's source, and tests hold it to the real pi."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ..._wire import Json, now_ms, runtime_id
from ...script import Compact, Fail, Gate, Question, Retry, Say, Step, Subagent, Think, Tool, Truncate, wait_for
from . import permissions
from .conversation import Conversation
from .player import (
    COMPACTION,
    MANUAL_SUMMARY,
    UNSTATED,
    Call,
    Player,
    TurnEnded,
    questions,
    source,
    unknown_error,
    usage,
)
from .state import Ask, State

ABORTED = {"name": "MessageAbortedError", "data": {"message": "The message was aborted"}, "code": "aborted"}
OUTPUT_LIMIT = {"name": "MessageOutputLengthError", "data": {}, "code": "output_length"}
ERROR_CODES = {401: "auth", 402: "credits", 403: "auth", 429: "rate_limit"}
# pi does not wait for a spent quota: that is an error at once.
LONGEST_PAUSE_SECONDS = 240
RECOVERING = "Compacting the conversation to continue."


class PiPlayer(Player):
    MOST_RETRIES = 8
    REPORTS_COST = True

    def __init__(self, state: State, conversation: Conversation) -> None:
        super().__init__(state, conversation)
        self._reasoning: Json | None = None
        """A reasoning part that has all its text, and ends only with the text after it."""
        self._has_recovered = False
        """Whether the last reply was cut short. pi recovers from that only once in a row."""

    @staticmethod
    def conversation_id() -> str:
        return f"ses_pi{secrets.token_hex(12)}"

    def admit(self, prompt: Json, unknown: Json) -> Fail | bool:
        """The text parts become one. An unknown agent goes unnoticed, and only the provider knows the models."""
        texts = [part for part in prompt["parts"] if part["type"] == "text"]
        joined = {"type": "text", "text": "\n\n".join(part["text"] for part in texts)}
        synthetic = {"synthetic": True} if texts and all(part.get("synthetic") for part in texts) else {}
        choices = {name: prompt[name] for name in ("agent", "model") if name in prompt}
        self.add_prompt([{**joined, **synthetic}], prompt["messageID"], **choices)
        return Fail(f"Model not found: {unknown['model']}.", 404) if "model" in unknown else True

    def statuses(self) -> Json:
        """Only the root is listed, and a retry shows as busy."""
        return {} if self._state.root.is_idle else {self._state.root.id: {"type": "busy"}}

    def reply(self, ask: Ask, reply: Json) -> None:
        self._state.settle(ask, reply)

    def abort(self) -> list[asyncio.Task[Any]]:
        """Open asks are refused. With no turn under way, nothing is sent."""
        for ask in list(self._state.asks.values()):
            self._state.settle(ask, {"reply": "reject"} if ask.kind == "permission" else {})
        return self._state.under_way(self._conversation.id)

    async def summarize(self) -> None:
        self._compact_after_turn(MANUAL_SUMMARY, auto=False)

    def _part_id(self, message: Json) -> str:
        return f"{message['info']['id']}-p{len(message['parts'])}"

    def _ask_id(self, kind: str) -> str:
        return f"{'perm' if kind == 'permission' else 'que'}_{secrets.token_hex(12)}"

    # Steps

    async def _play(self, step: Step) -> Any:
        if isinstance(step, Truncate) and step.short and not self._has_recovered:
            return await self._recover()
        return await super()._play(step)

    async def _begin(self) -> None:
        self._conversation.set_status("busy")

    def _open_step(self) -> Json:
        self._step = self._step or self._conversation.add_message("assistant", **self._step_info(self._prompt))
        return self._step

    def _withhold_step(self) -> None:
        self._step = self._step or self._conversation.reserve_message("assistant")

    def _end_step(self, **error: Json) -> Json:
        """pi's count of output includes the reasoning."""
        step = self._open_step()
        self._end_prose()
        spend = evolve(self._spend, output=self._spend.output + self._spend.reasoning)
        spend = spend if self.REPORTS_COST else evolve(spend, cost=0)
        self._conversation.complete(step, **self._step_info(self._prompt) | usage(spend), **error)
        if self._spend is not UNSTATED or not self.REPORTS_COST:
            self._state.surroundings.bill(step["info"], self._spend.cost)
        self._step, self._spend, self._has_recovered = None, UNSTATED, False
        return step

    async def _stream(self, step: Say) -> None:
        if self._prose and self._prose[0]["type"] == "reasoning" and not isinstance(step, Think):
            self._store_unfinished(*self._prose)
            self._reasoning, self._prose = self._prose[0], None
        await super()._stream(step)

    def _end_prose(self) -> None:
        if self._prose and self._reasoning:
            self._conversation.update_part(self._reasoning, time={**self._reasoning["time"], "end": now_ms()})
            self._reasoning = None
        super()._end_prose()

    def _begin_prose(self, kind: str) -> Json:
        time = {"time": {"start": now_ms()}} if kind == "reasoning" else {}
        return self._add_part(self._open_step(), type=kind, text="", **time)

    def _store_unfinished(self, part: Json, said: list[str]) -> None:
        part["text"] += "".join(said)
        said.clear()

    async def _retry(self, retry: Retry) -> None:
        """The abandoned reply ends like a finished one, and the next is a new message."""
        if not isinstance(retry.wait, Gate) and retry.wait > LONGEST_PAUSE_SECONDS:
            self._fail(self._provider_error(Fail(retry.message, 429)))
            raise TurnEnded
        self._end_step()
        await self._pause(retry.message, retry.wait)
        self._conversation.set_status("busy")

    async def _cut(self) -> None:
        await self._retry(Retry("Stream ended without finish_reason"))

    async def _truncate(self) -> None:
        """The service expects a first cut to be recovered from, so its error comes late. A second's comes at once."""
        if self._has_recovered:
            self._fail(OUTPUT_LIMIT)
            return
        step = self._end_step()
        try:
            await self._pause(RECOVERING, 0, attempt=1)
        finally:
            self._report_output_limit(step)

    async def _recover(self) -> None:
        """Compact, and call the model again. If that fails or is aborted, the cut reply gets its error after all."""
        step, values = self._end_step(), self._state.surroundings.values
        try:
            await self._pause(RECOVERING, 0, attempt=1)
            self._is_paused = True
            await self._summarize(Compact().summary, auto=True, wait=values.compaction_wait)
        except asyncio.CancelledError:
            self._report_output_limit(step)
            raise
        if values.compaction_error:
            self._report_output_limit(step)
            raise TurnEnded
        self._is_paused, self._has_recovered = False, True
        self._conversation.set_status("busy")

    def _report_output_limit(self, step: Json) -> None:
        if not self._state.is_dying:
            self._conversation.update_message(step, error=OUTPUT_LIMIT)
            self._conversation.emit("session.error", error=OUTPUT_LIMIT)

    # Compaction

    async def _compact(self, summary: str) -> None:
        """Between steps it just compacts. Within one, that step was cut off and is made again."""
        if was_cut := self._step is not None:
            self._end_step()
            await self._pause(RECOVERING, 0, attempt=1)
        await self._summarize(summary, auto=True)
        if was_cut:
            self._conversation.set_status("busy")

    async def _nudge(self) -> None:
        """Pi compacts after the idle, and leaves the model alone."""
        self._finish()
        self._compact_after_turn(Compact().summary, auto=True)
        raise TurnEnded

    def _compact_after_turn(self, summary: str, *, auto: bool) -> None:
        state = self._state
        turns, earlier = state.under_way(state.root.id), state.under_way(COMPACTION)

        async def compact() -> None:
            for task in [*turns, *earlier]:
                await asyncio.wait([task])
            if not any(turn.cancelled() for turn in turns):  # an abort drops it, with no frame
                await self._summarize(summary, auto=auto, wait=state.surroundings.values.compaction_wait)

        state.start(COMPACTION, compact())

    async def _summarize(self, summary: str, *, auto: bool, wait: float | Gate = 0) -> None:
        conversation, error = self._conversation, self._state.surroundings.values.compaction_error
        if not conversation.messages:
            error = "Nothing to compact (session too small)"
        elif (last := conversation.messages[-1]["info"]).get("summary") is True and "error" not in last:
            error = "Already compacted"
        conversation.emit("session.updated", info={"id": conversation.id, "time": {"compacting": now_ms()}})
        request = self._add_user_message([{"type": "compaction", "auto": auto}])
        step = conversation.add_message("assistant", **self._step_info(request), summary=True)
        try:
            await wait_for(wait)
        except asyncio.CancelledError:
            if not self._state.is_dying:
                conversation.complete(step, error=ABORTED)
            raise
        if error:
            conversation.complete(step, error=unknown_error(error))
        else:
            self._add_part(step, type="text", text=summary)
            conversation.complete(step)
        conversation.emit("session.updated", info={"id": conversation.id, "time": {}})
        conversation.emit("session.compacted")

    # Tool calls

    async def _call(self, calls: Sequence[Call]) -> list[Any]:
        """The message is complete before its calls run, one after another. The model goes on after a refusal."""
        step, outcomes = self._end_step(), list[Any]()
        try:
            for call in calls:
                outcomes.append(await self._make_call(step, call))
        finally:
            if not self._state.is_dying:
                self._fail_open_tools(step, "Operation aborted")
        return outcomes

    async def _make_call(self, step: Json, call: Call) -> Any:
        if isinstance(call, Tool):
            return await self._use_tool(step, call)
        if isinstance(call, Question):
            return await self._ask_question(step, call)
        return await self._delegate(step, call)

    def _refuse(self, part: Json, reply: Json) -> None:
        """End a call whose ask got no approval or answer."""
        self._fail_tool(part, "The user rejected this tool call." if reply else "The user dismissed the question.")

    def _run_tool(self, step: Json, name: str, arguments: Json) -> Json:
        state = {"status": "running", "input": arguments, "time": {"start": now_ms()}}
        return self._add_part(step, type="tool", tool=name, callID=runtime_id("call"), state=state)

    def _complete_tool(self, part: Json, output: str, **metadata: Any) -> None:
        self._end_tool(part, "completed", output=output, title=part["tool"], metadata=metadata)

    async def _use_tool(self, step: Json, tool: Tool) -> Any:
        request, root = permissions.on_pi(tool), self._state.root
        part = self._run_tool(step, tool.name, request["metadata"])
        if tool.ask and not self._state.is_allowed(request):
            # A subagent asks in the root's name, and does not say for which call.
            origin = source(part) if self._conversation is root else {"sessionID": root.id}
            reply = await self._ask("permission", {**request, **origin})
            if reply["reply"] not in ("once", "always"):
                self._refuse(part, reply)
                return None
        if tool.error:
            return self._fail_tool(part, tool.error)
        if tool.name == "bash" and tool.output:
            self._conversation.update_part(part, state={**part["state"], "metadata": {"output": tool.output}})
        self._complete_tool(part, tool.output)
        return tool.output

    async def _ask_question(self, step: Json, question: Question) -> Any:
        part = self._run_tool(step, "question", questions(question))
        if self._conversation is not self._state.root:
            return self._fail_tool(part, "Tool question not found")
        reply = await self._ask("question", {**questions(question), **source(part)})
        answers: list[list[str]] | None = reply.get("answers")
        if answers is None:
            self._refuse(part, reply)
            return None
        self._complete_tool(part, f"The user answered: {answers}", answers=answers)
        return answers[0] if answers else []

    async def _delegate(self, step: Json, subagent: Subagent) -> str | None:
        is_separate = subagent.separate or subagent.background
        arguments = {"description": subagent.prompt, "prompt": subagent.prompt, "subagent_type": "general"}
        place = {"session": "separate" if is_separate else "same", "run_in_background": subagent.background}
        part = self._run_tool(step, "agent", {**arguments, **place})
        if is_separate:
            session = self._state.surroundings.spawn_session(subagent.prompt, reports=subagent.background)
            child_id, self._state.delegated[session.id] = session.id, subagent.steps
        else:
            child = self._subagent(subagent)
            child.add_prompt([{"type": "text", "text": subagent.prompt}], agent="general")
            child_id = child._conversation.id
        if subagent.background:
            output = f"task_id: {child_id}\n\nThe subagent is working in the background."
            self._complete_tool(part, output, sessionId=child_id, background=True)
            return None
        self._conversation.update_part(part, state={**part["state"], "metadata": {"sessionId": child_id, "output": ""}})
        text = await (session.answer() if is_separate else child.play(subagent.steps))
        tag, body = ("task_error", "The subagent failed.") if text is None else ("task_result", text)
        self._complete_tool(part, f"task_id: {child_id}\n\n<{tag}>\n{body}\n</{tag}>", sessionId=child_id)
        return text

    # Endings

    def _finish(self) -> None:
        self._end_step()
        self._conversation.set_status("idle")

    def _provider_error(self, fail: Fail) -> Json:
        data = {"message": f"{fail.status}: {fail.message}", "statusCode": fail.status}
        return {"name": "UnknownError", "data": data, "code": ERROR_CODES.get(fail.status, "unknown")}

    def _fail(self, error: Json) -> None:
        self._end_step(error=error)
        self._conversation.emit("session.error", error=error)
        self._conversation.set_status("idle")

    def _abort(self) -> None:
        """In a pause only the idle is sent, so the abandoned reply looks like an answer."""
        if not self._is_paused:
            self._end_step(error=ABORTED)
        self._conversation.set_status("idle")
