"""A model endpoint that plays the scripted agent's steps, so that the real OpenCode runs the same scripts."""

import asyncio
import json
import threading
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from beeuni.testing import Compact, Fail, Gate, Question, Retry, Say, Subagent, Think, Tool, Truncate

CONTEXT_TOKENS = 100_000


class Plan:
    """A script, cut into the replies to successive model calls."""

    def __init__(self, steps):
        self.replies, self.position, self.was_cut = [[]], 0, False
        for step in steps:
            self.replies[-1].append(step)
            if not isinstance(step, Say | Gate):
                self.replies.append([])


class Model:
    def __init__(self):
        self.plans = {}
        self._latest = Plan([])

    def plan(self, prompt, steps):
        """Play `steps` for prompts that contain `prompt`."""
        self.plans[prompt] = Plan(steps)
        for step in steps:
            if isinstance(step, Subagent):
                self.plan(step.prompt, step.steps)

    def next_reply(self, request):
        if not request.get("tools"):
            return [Say("A summary.")]
        messages = request["messages"]
        for message in reversed(messages):
            text = json.dumps(message["content"], ensure_ascii=False) if message["role"] == "user" else ""
            if known := [prompt for prompt in list(self.plans) if prompt in text]:
                self._latest = self.plans[max(known, key=len)]
                if message is messages[-1] and not self._latest.was_cut:
                    self._latest.position = 0
                break
        plan = self._latest  # after a compaction the prompt is out of sight
        reply = plan.replies[min(plan.position, len(plan.replies) - 1)]
        plan.position += 1
        plan.was_cut = bool(reply) and isinstance(reply[-1], Retry)
        return reply


def tool_call(step):
    match step:
        case Tool():
            return step.name, step.input
        case Question():
            options = [{"label": label, "description": label} for label in step.options]
            return "question", {"questions": [{"question": step.text, "header": "Choose", "options": options}]}
        case Subagent():
            return "task", {"description": "Delegate", "prompt": step.prompt, "subagent_type": "general"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.close_connection = True
        steps = self.server.model.next_reply(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        failure = steps[-1] if steps and isinstance(steps[-1], Fail) else None
        with suppress(ConnectionError):
            self.send_response(failure.status if failure else 200)
            self.send_header("Content-Type", "application/json" if failure else "text/event-stream")
            self.send_header("Transfer-Encoding", "chunked")
            self.send_header("Connection", "close")
            self.end_headers()
            if failure:
                self.write(json.dumps({"error": {"message": failure.message}}))
            elif not self.play(steps):
                return
            self.write("")

    def play(self, steps):
        finish, tokens = "stop", 100
        for step in steps:
            if isinstance(step, Say | Gate):
                for chunk in step.chunks if isinstance(step, Say) else [step]:
                    if isinstance(chunk, Gate):
                        asyncio.run(chunk.pass_through())
                    else:
                        self.delta({"reasoning_content" if isinstance(step, Think) else "content": chunk})
            elif isinstance(step, Retry):
                return False
            elif isinstance(step, Truncate):
                finish = "length"
            elif isinstance(step, Compact):
                tokens = CONTEXT_TOKENS
            else:
                name, arguments = tool_call(step)
                function = {"name": name, "arguments": json.dumps(arguments)}
                self.delta(
                    {"tool_calls": [{"index": 0, "id": uuid.uuid4().hex, "type": "function", "function": function}]}
                )
                finish = "tool_calls"
        self.delta({}, finish, usage={"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10})
        self.write("data: [DONE]\n\n")
        return True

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
