"""The agent that `LocalServer` takes, and the routes of each session's runtime."""

import asyncio
import json
import secrets

from beeuni.testing import Tool
from beeuni.testing._agents.scripted import permissions
from beeuni.testing._agents.scripted.conversation import Conversation
from beeuni.testing._agents.scripted.pi import PiPlayer
from beeuni.testing._agents.scripted.player import unknown_error
from beeuni.testing._agents.scripted.reports import text_of
from beeuni.testing._wire import Refusal

from .adapter import Adapter
from .process import Process


class PiAgent:
    """Starts one pi for each session, at its first prompt."""

    def __init__(self, home):
        self.asks_for = {"bash", "edit"}
        """The permissions for which a call waits for the client."""
        self.home, self._runtimes = home, []

    async def start(self):
        self._runtimes = []

    async def open(self, session_id, workspace, surroundings):
        self._runtimes.append(PiRuntime(self, workspace, surroundings))
        return self._runtimes[-1]

    async def close(self):
        for runtime in self._runtimes:
            await runtime.stop()


class PiRuntime:
    def __init__(self, agent, workspace, surroundings):
        self.root = PiPlayer.conversation_id()
        self._agent, self._surroundings = agent, surroundings
        self._conversation = Conversation(self.root, lambda event: surroundings.publish({"payload": event}))
        self._adapter = Adapter(self._conversation)
        self._process = Process(agent.home, workspace, self._on_record, self._on_exit)
        self._asks = {}
        """Each open ask with the id of pi's dialog."""
        self._always = set()
        self._settled = asyncio.Event()
        self._settled.set()

    async def request(self, method, path, body=None):
        match method, *path.split("/")[1:]:
            case "GET", "session", "status":
                return {} if self._conversation.is_idle else {self.root: {"type": "busy"}}
            case "GET", "session", self.root, "message":
                return self._conversation.messages
            case "GET", "permission":
                return [ask for ask, _ in self._asks.values()]
            case "GET", "question":
                return []
            case "POST", "session", self.root, "prompt_async":
                await self._prompt(body)
            case "POST", "session", self.root, "abort":
                await self._abort()
            case "POST", "session", self.root, "summarize":
                await self._process.start()
                self._process.send("compact")
            case "POST", "permission", ask_id, "reply" if ask_id in self._asks:
                self._reply(ask_id, body["reply"])
            case _:
                raise Refusal(404, "not found")
        return True

    async def stop(self):
        await self._process.stop()
        self._asks.clear()
        self._conversation.status = {"type": "idle"}
        self._settled.set()

    async def crash(self):
        self._surroundings.runtime_died()
        await self.stop()
        self._surroundings.runtime_returned()

    async def _prompt(self, body):
        await self._settled.wait()
        self._settled.clear()
        await self._process.start()
        self._adapter.add_prompt(body["messageID"], text_of(body))
        self._conversation.status = {"type": "busy"}  # pi says so only once it has started
        self._process.send("prompt", message=text_of(body))

    async def _abort(self):
        if not self._settled.is_set():
            self._adapter.is_aborting = True
            self._process.send("abort")
            for ask_id in list(self._asks):
                self._reply(ask_id, "reject")
            await self._settled.wait()

    def _on_record(self, record):
        if record["type"] == "extension_ui_request" and record["method"] == "confirm":
            self._ask(json.loads(record["message"]), record["id"])
        elif handle := getattr(self._adapter, f"on_{record['type']}", None):
            handle(record)
        if record["type"] == "agent_settled":
            self._settled.set()

    def _on_exit(self, reason):
        self._settled.set()
        self._adapter.fail(unknown_error(reason))

    def _ask(self, call, dialog):
        wanted = permissions.on_pi(Tool(call["name"], call["arguments"]))
        if wanted["permission"] not in self._agent.asks_for - self._always:
            self._process.send("extension_ui_response", id=dialog, confirmed=True)
            return
        source = {"messageID": self._adapter.step["info"]["id"], "callID": call["callID"]}
        ask = {"id": f"perm_{secrets.token_hex(12)}", "sessionID": self.root, **wanted, "tool": source}
        self._asks[ask["id"]] = ask, dialog
        self._conversation.emit("permission.asked", **ask)

    def _reply(self, ask_id, reply):
        ask, dialog = self._asks.pop(ask_id)
        if reply == "always":
            self._always.add(ask["permission"])
        self._conversation.emit("permission.replied", requestID=ask_id, reply=reply)
        self._process.send("extension_ui_response", id=dialog, confirmed=reply != "reject")
