"""Turns pi's events into the frames and the transcript that the service shows for them."""

import re

from beeuni.testing._agents.scripted.pi import ABORTED, OUTPUT_LIMIT, RECOVERING
from beeuni.testing._agents.scripted.player import unknown_error
from beeuni.testing._wire import now_ms

PART_TYPES = {"text": "text", "thinking": "reasoning"}
OVERFLOW = re.compile(r"context.length", re.IGNORECASE)


class Adapter:
    """Each `on_…` method takes the event of that name."""

    def __init__(self, conversation):
        self.conversation = conversation
        self.step = None
        self.is_aborting = False
        self._prompt = self._summary = None
        self._parts = {}
        """The step's parts, by the index of their content or the id of their call."""
        self._failure = None
        """The step's error, while pi has yet to show whether it calls the model again."""
        self._retries = 0
        self._has_recovered = False

    def add_prompt(self, message_id, text):
        self._prompt = self.conversation.add_message("user", message_id)
        self._add_part(self._prompt, type="text", text=text)
        self.is_aborting, self._has_recovered, self._retries = False, False, 0

    def on_agent_start(self, _):
        self._failure = None
        self.conversation.set_status("busy")

    def on_agent_end(self, event):
        """Only the end of the run says whether a failed request is made again."""
        if self._failure is None:
            self.conversation.set_status("idle")
        elif event["willRetry"]:
            self._retries += 1
            self._pause(self._failure["data"]["message"], self._retries)
            self._failure = None
        elif self._failure["name"] != "UnknownError" and not self._has_recovered:
            self._has_recovered = True
            self._pause(RECOVERING, 1)
        else:
            self.fail(self._failure)

    def on_agent_settled(self, _):
        if self._failure:
            self.fail(self._failure)
        elif not self.conversation.is_idle:  # it was aborted in a pause
            self.conversation.set_status("idle")

    def fail(self, error):
        self._failure = None
        if self.step:
            self.conversation.complete(self.step, error=error)
        self.conversation.emit("session.error", error=error)
        self.conversation.set_status("idle")

    def _pause(self, message, attempt):
        self.conversation.complete(self.step)
        self.conversation.set_status("retry", attempt=attempt, message=message, next=now_ms())

    # Steps

    def on_message_start(self, event):
        if event["message"]["role"] == "assistant":
            self.step, self._parts = self._add_step(self._prompt), {}
            self._failure = None  # a cut tool call fails alone, and the run goes on

    def on_message_update(self, event):
        change = event["assistantMessageEvent"]
        content, stage = change["type"].split("_")
        if content not in PART_TYPES:
            return
        if stage == "start":
            time = {"time": {"start": now_ms()}} if content == "thinking" else {}
            self._parts[change["contentIndex"]] = self._add_part(self.step, type=PART_TYPES[content], text="", **time)
            return
        part = self._parts[change["contentIndex"]]
        if stage == "delta":
            part["text"] += change["delta"]
            place = {"messageID": part["messageID"], "partID": part["id"], "field": "text"}
            self.conversation.emit("message.part.delta", delta=change["delta"], **place)
        else:
            time = {"time": {**part["time"], "end": now_ms()}} if "time" in part else {}
            self.conversation.update_part(part, text=change["content"], **time)

    def on_message_end(self, event):
        message = event["message"]
        if message["role"] != "assistant":
            return
        self.step["info"].update(spent(message["usage"]))
        has_calls = any(block["type"] == "toolCall" for block in message["content"])
        match message["stopReason"]:
            case "aborted" | "error" if self.is_aborting:
                self.conversation.complete(self.step, error=ABORTED)
            case "aborted" | "error":
                self._failure = provider_error(message["errorMessage"])
            case "length" if not has_calls:
                self._failure = OUTPUT_LIMIT
            case _:
                self._has_recovered = False
                self.conversation.complete(self.step)

    # Tool calls. Those of a codemode script have no part of their own.

    def on_tool_execution_start(self, event):
        if "parentToolCallId" not in event:
            state = {"status": "running", "input": event["args"], "time": {"start": now_ms()}}
            call = {"tool": event["toolName"], "callID": event["toolCallId"], "state": state}
            self._parts[event["toolCallId"]] = self._add_part(self.step, type="tool", **call)

    def on_tool_execution_update(self, event):
        part, output = self._parts.get(event["toolCallId"]), text_of(event["partialResult"])
        if part and output:
            self.conversation.update_part(part, state={**part["state"], "metadata": {"output": output}})

    def on_tool_execution_end(self, event):
        if part := self._parts.get(event["toolCallId"]):
            result = event["result"]
            if event["isError"]:
                outcome = {"status": "error", "error": text_of(result)}
            else:
                outcome = {"status": "completed", "output": text_of(result), "metadata": result.get("details") or {}}
            time = {**part["state"]["time"], "end": now_ms()}
            self.conversation.update_part(part, state={**part["state"], **outcome, "time": time})

    # Compaction

    def on_compaction_start(self, event):
        self.conversation.emit("session.updated", info={"id": self.conversation.id, "time": {"compacting": now_ms()}})
        request = self.conversation.add_message("user")
        self._add_part(request, type="compaction", auto=event["reason"] != "manual")
        self._summary = self._add_step(request, summary=True)

    def on_compaction_end(self, event):
        summary, self._summary = self._summary, None
        if summary is None:  # pi also ends a compaction that it has declined to begin
            return
        if result := event.get("result"):
            self._add_part(summary, type="text", text=result["summary"])
            self.conversation.complete(summary, **spent(result.get("usage", {})))
        else:
            error = ABORTED if event["aborted"] else unknown_error(event["errorMessage"])
            self.conversation.complete(summary, error=error)
        self.conversation.emit("session.updated", info={"id": self.conversation.id, "time": {}})
        self.conversation.emit("session.compacted")

    def _add_step(self, prompt, **info):
        model = {"providerID": "rig", "modelID": "scripted", "agent": "build"}
        return self.conversation.add_message("assistant", parentID=prompt["info"]["id"], **model, **spent({}), **info)

    def _add_part(self, message, **fields):
        return self.conversation.add_part(message, f"{message['info']['id']}-p{len(message['parts'])}", **fields)


def spent(usage):
    """The service passes pi's counts on as they are."""
    tokens = {kind: usage.get(kind, 0) for kind in ("input", "output", "reasoning")}
    tokens["cache"] = {"read": usage.get("cacheRead", 0), "write": usage.get("cacheWrite", 0)}
    return {"tokens": tokens, "cost": usage.get("cost", {}).get("total", 0)}


def provider_error(message):
    if OVERFLOW.search(message):
        return {"name": "ContextOverflowError", "data": {"message": message}}
    status = re.match(r"\d{3}\b", message)
    return {"name": "UnknownError", "data": {"message": message, **({"statusCode": int(status[0])} if status else {})}}


def text_of(result):
    return "".join(block["text"] for block in result.get("content", []) if block["type"] == "text")
