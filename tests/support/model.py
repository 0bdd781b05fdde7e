"""A model endpoint that plays the scripted agent's steps, so that the real OpenCode runs the same scripts."""

import asyncio
import json
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from attrs import evolve

from beeuni.testing import (
    Compact,
    Cut,
    Fail,
    Gate,
    Nudge,
    Parallel,
    Placeholder,
    Question,
    Report,
    Retry,
    Say,
    Spend,
    Subagent,
    Think,
    Tool,
    Truncate,
)

CONTEXT_TOKENS = 100_000
MOST_OUTPUT_TOKENS = 4000
DEFAULT_SPEND = Spend(input=100, output=10)
# A model cannot end the runtime's pause, so one that waits for a gate just lasts this long.
GATED_PAUSE_SECONDS = 3
# How long after its parent's last reply a background subagent goes on, by when the parent is usually idle.
BACKGROUND_LAG_SECONDS = 0.5


class Plan:
    """A script, cut into the replies to successive model calls."""

    def __init__(self, steps, parent=None):
        self.replies, self.position, self.last_step, self.resumes = [[]], 0, None, 0
        self.parent, self.awaits_report = parent, threading.Event()
        for step in steps:
            if isinstance(step, Compact) and len(self.replies) > 1 and not self.replies[-1]:
                self.replies.pop()  # it is the reply with the call that fills the context
            self.replies[-1].append(step)
            if not isinstance(step, Say | Gate | Spend | Placeholder):
                self.replies.append([])

    def next_reply(self, *, is_prompted, resumes):
        """`is_prompted`: the request ends with the prompt. `resumes`: how many times the server has resumed."""
        if self.parent and self.position == 0 and self.parent.awaits_report.wait(30):
            time.sleep(BACKGROUND_LAG_SECONDS)
        if is_prompted and not isinstance(self.last_step, Retry | Cut):
            self.position = 0
        elif isinstance(self.last_step, Fail) and (resumes == self.resumes or not self.replies[self.position]):
            self.position -= 1  # the runtime's own retries fail alike
        reply = self.replies[min(self.position, len(self.replies) - 1)]
        self.position, self.last_step, self.resumes = self.position + 1, reply[-1] if reply else None, resumes
        return reply


class Model:
    def __init__(self):
        self.plans = {}
        self._latest = Plan([])

    def plan(self, prompt, steps, parent=None):
        """Play `steps` for prompts that contain `prompt`."""
        plan = self.plans[prompt] = Plan(steps, parent)
        for call in (call for step in steps for call in calls_of(step)):
            if isinstance(call, Subagent):
                self.plan(call.prompt, call.steps, plan if call.background and Report() in steps else None)

    def next_reply(self, request):
        """Return the plan that a request belongs to, and the steps of the reply."""
        if not request.get("tools"):
            return None, [Say("A summary.")]
        messages, is_prompted = request["messages"], False
        texts = [json.dumps(each["content"], ensure_ascii=False) if each["role"] == "user" else "" for each in messages]
        plan = self._latest  # after a compaction the prompt is out of sight
        for age, text in enumerate(reversed(texts)):
            if known := [prompt for prompt in list(self.plans) if prompt in text]:
                plan = self._latest = self.plans[max(known, key=len)]
                is_prompted = age == 0
                break
        return plan, plan.next_reply(is_prompted=is_prompted, resumes=sum("[auto-recovery]" in text for text in texts))


def calls_of(step):
    return step.calls if isinstance(step, Parallel) else [step] if isinstance(step, Tool | Question | Subagent) else []


def tool_call(step):
    match step:
        case Tool():
            return step.name, step.input
        case Question():
            options = [{"label": label, "description": label} for label in step.options]
            return "question", {"questions": [{"question": step.text, "header": "Choose", "options": options}]}
        case Subagent():
            place = {"background": True} if step.background else {}
            return "task", {"description": "Delegate", "prompt": step.prompt, "subagent_type": "general", **place}


def usage(spend):
    """The provider's counts overlap, unlike the runtime's. It reports no cost, and no writes to its cache."""
    return {
        "prompt_tokens": spend.input + spend.cache_read,
        "prompt_tokens_details": {"cached_tokens": spend.cache_read},
        "completion_tokens": spend.output + spend.reasoning,
        "completion_tokens_details": {"reasoning_tokens": spend.reasoning},
        "total_tokens": spend.input + spend.cache_read + spend.output + spend.reasoning,
    }


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.close_connection = True
        plan, steps = self.server.model.next_reply(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        last = steps[-1] if steps else None
        with suppress(ConnectionError):
            if isinstance(last, Fail):
                self.refuse(last.status, last.message, 0.001)
            elif isinstance(last, Retry) and not any(isinstance(step, Say) for step in steps):
                self.refuse(429, last.message, GATED_PAUSE_SECONDS if isinstance(last.wait, Gate) else last.wait)
            else:
                self.begin(200, "text/event-stream")
                self.play(steps)
        if isinstance(last, Report):
            plan.awaits_report.set()
        elif isinstance(last, Retry) and isinstance(last.wait, Gate):
            threading.Thread(target=asyncio.run, args=[last.wait.pass_through()], daemon=True).start()

    def begin(self, status, kind, headers=()):
        self.send_response(status)
        for header in [("Content-Type", kind), ("Transfer-Encoding", "chunked"), ("Connection", "close"), *headers]:
            self.send_header(*header)
        self.end_headers()

    def refuse(self, status, message, pause):
        self.begin(status, "application/json", [("Retry-After-Ms", max(round(pause * 1000), 1))])
        self.write(json.dumps({"error": {"message": message}}))
        self.write("")

    def play(self, steps):
        finish, spend = "stop", DEFAULT_SPEND
        for step in steps:
            if isinstance(step, Say | Gate):
                for chunk in step.chunks if isinstance(step, Say) else [step]:
                    if isinstance(chunk, Gate):
                        asyncio.run(chunk.pass_through())
                    else:
                        self.delta({"reasoning_content" if isinstance(step, Think) else "content": chunk})
            elif isinstance(step, Retry):
                if not step.keep_text:
                    return
                finish = "network_error"
            elif isinstance(step, Cut):
                finish = None
            elif isinstance(step, Truncate):
                finish = "length"
                spend = spend if step.short else evolve(spend, output=MOST_OUTPUT_TOKENS)
            elif isinstance(step, Compact | Nudge):
                spend = Spend(input=CONTEXT_TOKENS)
            elif isinstance(step, Spend):
                spend = step
            for index, (name, arguments) in enumerate(map(tool_call, calls_of(step))):
                call = {"id": uuid.uuid4().hex, "function": {"name": name, "arguments": json.dumps(arguments)}}
                self.delta({"tool_calls": [{"index": index, "type": "function", **call}]})
                finish = "tool_calls"
        if finish:
            self.delta({}, finish, usage=usage(spend))
        self.write("data: [DONE]\n\n")
        self.write("")

    def delta(self, delta, finish=None, **extra):
        self.write(
            f"data: {json.dumps({'choices': [{'index': 0, 'delta': delta, 'finish_reason': finish}], **extra})}\n\n"
        )

    def write(self, text):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))

    def log_message(self, *_):
        pass


@contextmanager
def serving(model):
    """Yield the endpoint's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.model, server.block_on_close = model, False
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
