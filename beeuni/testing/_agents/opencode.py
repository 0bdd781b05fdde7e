"""The OpenCode agent: the user's own `opencode` binary, one process for all sessions."""

from __future__ import annotations

import asyncio
import json
import logging
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from .._git import git
from .._wire import Json, Refusal
from .base import Surroundings
from .process import OpenCodeError, Process

__all__ = ["OpenCodeAgent", "OpenCodeError"]

log = logging.getLogger("beeuni.testing")

# The last matching rule wins, and a key that the user's config also has would keep its earlier place.
ASK_FIRST = [f"{name}*" for name in ("bash", "webfetch", "websearch", "codesearch", "external_directory")]
SAFEGUARDS = {
    "OPENCODE_PERMISSION": json.dumps(dict.fromkeys(ASK_FIRST, "ask")),
    # The agent may edit its folder, so a config or plugin in there could undo the above.
    "OPENCODE_DISABLE_PROJECT_CONFIG": "1",
}
# The stream greets a listener a moment before it has subscribed it.
SETTLE_SECONDS = 0.1


class OpenCodeAgent:
    """Runs the real OpenCode, with your own model settings. Needs Linux or macOS.

    Args:
        binary: The program's name on `PATH`, or its path.
        env: Variables to add to this process's environment.

    Raises:
        OpenCodeError: When the server starts, if the program is missing or does not come up.
    """

    def __init__(self, binary: str | os.PathLike[str] = "opencode", *, env: Mapping[str, str] | None = None) -> None:
        self._binary = os.fspath(binary)
        self._env = dict(env or {})
        self._runtimes: dict[str, OpenCodeRuntime] = {}

    async def start(self) -> None:
        env = {name: value for name, value in os.environ.items() if not name.startswith("BEEUNI_")} | self._env
        program = shutil.which(self._binary, path=env.get("PATH"))
        if program is None:
            raise OpenCodeError(f"{self._binary!r} was not found; install it with `npm install -g opencode-ai`")
        self._process = Process(os.path.abspath(program), env | SAFEGUARDS)
        self._up = asyncio.Event()
        await self._process.start()
        self._supervisor = asyncio.create_task(self._supervise())

    async def open(self, session_id: str, workspace: Path, surroundings: Surroundings) -> OpenCodeRuntime:
        # Outside a repository of its own, OpenCode would take an enclosing one for its folder.
        if not (workspace / ".git").exists():
            await asyncio.to_thread(git, workspace, "init", "--quiet")
        await self._until_up()
        runtime = OpenCodeRuntime(self, workspace, surroundings)
        rules = [{"permission": name, "pattern": "*", "action": "ask"} for name in ASK_FIRST]
        # A title spares the model the request for one.
        runtime.root = (await runtime.request("POST", "/session", {"title": session_id, "permission": rules}))["id"]
        self._runtimes[str(workspace)] = runtime
        return runtime

    async def close(self) -> None:
        self._supervisor.cancel()
        await asyncio.wait([self._supervisor])
        # Commands run in process groups of their own, which only an abort ends.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(runtime.stop() for runtime in self._runtimes.values())), 10)
        await self._process.stop()
        self._runtimes.clear()

    async def send(self, workspace: Path, method: str, path: str, body: Json | None) -> Any:
        headers = {"x-opencode-directory": quote(str(workspace))}
        try:
            response = await self._process.http.request(method, path, json=body, headers=headers)
        except (httpx.RequestError, RuntimeError) as error:  # the latter once the process is stopped
            raise Refusal(502, "upstream unreachable", details=type(error).__name__) from error
        reply = response.json() if "json" in response.headers.get("content-type", "") else None
        if response.is_error:
            fields = reply if isinstance(reply, dict) else {}
            message = fields.get("message") or fields.get("data", {}).get("message") or response.reason_phrase
            raise Refusal(response.status_code, message)
        return reply

    async def restart(self) -> None:
        await self._until_up()
        self._went_down()
        self._process.kill()
        await self._until_up()

    async def _until_up(self) -> None:
        waiter = asyncio.create_task(self._up.wait())
        try:
            await asyncio.wait([waiter, self._supervisor], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiter.cancel()
        if self._supervisor.done():
            raise OpenCodeError("opencode has stopped, and did not start again")

    def _went_down(self) -> None:
        if self._up.is_set():
            self._up.clear()
            for runtime in self._runtimes.values():
                runtime.surroundings.runtime_died()

    async def _supervise(self) -> None:
        """Relay the events, and start the process again whenever it dies."""
        while True:
            with suppress(httpx.RequestError):
                await self._relay_events()
            self._went_down()
            await self._process.stop()
            try:
                await self._process.start()
            except OpenCodeError as error:
                return log.error("%s", error)

    async def _relay_events(self) -> None:
        async with self._process.http.stream("GET", "/global/event", timeout=None) as response:
            await asyncio.sleep(SETTLE_SECONDS)
            self._up.set()
            for runtime in self._runtimes.values():
                runtime.surroundings.runtime_returned()
            # Not aiter_lines, which also splits at U+2028.
            unfinished = bytearray()
            async for chunk in response.aiter_bytes():
                unfinished += chunk
                if b"\n" in chunk:
                    *lines, unfinished = unfinished.split(b"\n")
                    for frame in (json.loads(line[5:]) for line in lines if line.startswith(b"data:")):
                        if listener := self._runtimes.get(frame.get("directory")):
                            listener.surroundings.publish(frame)


class OpenCodeRuntime:
    root = ""

    def __init__(self, agent: OpenCodeAgent, workspace: Path, surroundings: Surroundings) -> None:
        self._agent = agent
        self._workspace = workspace
        self._loaded = False
        self._has_chosen_model = False
        self._loading = asyncio.Lock()
        self.surroundings = surroundings

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        if body and path.endswith("/prompt_async"):
            body = await self._prepare_prompt(body)
        elif path.endswith("/abort"):
            async with self._loading:
                pass
        self._loaded = True
        return await self._agent.send(self._workspace, method, path, body)

    async def stop(self) -> None:
        if self._loaded:
            with suppress(Refusal):
                await self.request("POST", f"/session/{self.root}/abort")
                await self.request("POST", "/instance/dispose")
            self._loaded = False

    async def crash(self) -> None:
        await self._agent.restart()

    async def _prepare_prompt(self, prompt: Json) -> Json:
        # A turn that is aborted while it loads the providers breaks every later turn of the whole process.
        async with self._loading:
            await self.request("GET", "/config/providers")
        if "model" in prompt:
            self._has_chosen_model = True
        elif self._has_chosen_model:
            # OpenCode would go on with the last prompt's model, which was chosen for that prompt alone.
            config = await self.request("GET", "/config")
            agent = config.get("agent", {}).get(prompt.get("agent", config.get("default_agent", "build")), {})
            provider, _, model = (agent.get("model") or config.get("model") or "").partition("/")
            return {**prompt, "model": {"providerID": provider, "modelID": model}} if model else prompt
        return prompt
