"""The OpenCode agent: the user's own `opencode` binary, one process for all sessions."""

from __future__ import annotations

import asyncio
import functools
import json
import logging
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from .._git import git
from .._wire import Json, Refusal, encode
from .base import Surroundings
from .opencode_asks import AskFilter
from .opencode_rules import ASK_THE_SERVER, Rules, guard_agent, parse_config, unguarded_agents
from .opencode_shell import GuardedShell
from .process import OpenCodeError, Process

__all__ = ["OpenCodeAgent", "OpenCodeError"]

log = logging.getLogger("beeuni.testing")

CONFIG_VARIABLE = "OPENCODE_CONFIG_CONTENT"
SAFEGUARDS = {
    "OPENCODE_PERMISSION": json.dumps(ASK_THE_SERVER),
    # The agent may edit its folder, so a config or plugin in there could undo the above.
    "OPENCODE_DISABLE_PROJECT_CONFIG": "1",
}
# That also turns off the repository's instructions. One config serves every folder, so it takes their path from this
# file in each.
INSTRUCTIONS_POINTER = ".git/beeuni-instructions"
INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md")
# The stream greets a listener a moment before it has subscribed it.
SETTLE_SECONDS = 0.1


class OpenCodeAgent:
    """Runs the real OpenCode, with your own model settings. Needs Linux or macOS.

    Whatever your settings allow, it and its subagents ask before a shell command, a web request, an edit inside `.git`,
    and any access outside the session's folder, by a link too. Your own rules and those in the repository's
    `opencode.json` apply where they are stricter, and `"always"` lifts no denial. A denial that has exceptions, or
    holds for one agent, is enforced by refusing an ask, and so can end a step of several calls with `DECLINED`.

    The model gets the repository's `AGENTS.md`, or else its `CLAUDE.md` or `CONTEXT.md`. The rest of the repository's
    set-up is not loaded, because plugins, tools and MCP servers run code. Those of your own settings do run. Commands
    run in bash, or in zsh if that is your `$SHELL`. A line that names no program, such as `> file`, is not run, because
    OpenCode would not ask about it.

    Args:
        binary: The program's name on `PATH`, or its path.
        env: Variables to add to this process's environment.
        ask_edits: Ask before every edit too, as a `Policy` needs unless it allows them all.

    Raises:
        OpenCodeError: When the server starts, if the program is missing or does not come up.
    """

    def __init__(
        self,
        binary: str | os.PathLike[str] = "opencode",
        *,
        env: Mapping[str, str] | None = None,
        ask_edits: bool = False,
    ) -> None:
        self._binary = os.fspath(binary)
        self._env = dict(env or {})
        self._ask_edits = ask_edits
        self._runtimes: dict[str, OpenCodeRuntime] = {}
        self._latest_rules: Rules | None = None
        self.default_agent = "build"

    async def start(self) -> None:
        env = {name: value for name, value in os.environ.items() if not name.startswith("BEEUNI_")} | self._env
        program = shutil.which(self._binary, path=env.get("PATH"))
        if program is None:
            raise OpenCodeError(f"{self._binary!r} was not found; install it with `npm install -g opencode-ai`")
        try:
            self._config = parse_config(env.get(CONFIG_VARIABLE, ""))
        except ValueError as error:
            raise OpenCodeError(f"{CONFIG_VARIABLE} cannot be read: {error}") from None
        self._shell = GuardedShell(env)
        self._config["shell"] = str(self._shell.path)
        self._config["instructions"] = [*self._config.get("instructions", ()), f"{{file:{INSTRUCTIONS_POINTER}}}"]
        self._process = Process(os.path.abspath(program), env | SAFEGUARDS)
        self._configure()
        self._up, self._opening = asyncio.Event(), asyncio.Lock()
        try:
            await self._process.start()
        except BaseException:
            self._shell.close()
            raise
        self._supervisor = asyncio.create_task(self._supervise())

    async def open(self, session_id: str, workspace: Path, surroundings: Surroundings) -> OpenCodeRuntime:
        _set_up(workspace)
        async with self._opening:
            agents = await self._guarded_agents(workspace)
            self.default_agent = agents[0]["name"]  # OpenCode lists it first
            self._latest_rules = rules = Rules(workspace, agents, ask_edits=self._ask_edits)
            runtime = OpenCodeRuntime(self, workspace, surroundings, rules, self._shell)
            # A title spares the model the request for one.
            conversation = {"title": session_id, "permission": rules.for_conversation()}
            runtime.root = (await runtime.request("POST", "/session", conversation))["id"]
        self._runtimes[str(workspace)] = runtime
        return runtime

    def permission(self, agent: str) -> Json:
        """Return an agent's rules as a client meets them. Its own settings are known once a sandbox has booted."""
        if self._latest_rules is None:
            return {"bash": "ask", "edit": "ask" if self._ask_edits else "allow"}
        return {"bash": "ask"} | {name: self._latest_rules.by_pattern(agent, name) for name in ("edit", "read")}

    async def close(self) -> None:
        self._supervisor.cancel()
        await asyncio.wait([self._supervisor])
        # Commands run in process groups of their own, which only an abort ends.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(runtime.stop() for runtime in self._runtimes.values())), 10)
        await self._process.stop()
        self._runtimes.clear()
        self._shell.close()

    async def send(self, workspace: Path, method: str, path: str, body: Json | None) -> Any:
        headers = {"x-opencode-directory": quote(str(workspace)), "content-type": "application/json"}
        content = None if body is None else encode(body)
        try:
            response = await self._process.http.request(method, path, content=content, headers=headers)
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

    def _configure(self) -> None:
        self._process.env[CONFIG_VARIABLE] = json.dumps(self._config, ensure_ascii=False)

    async def _guarded_agents(self, workspace: Path) -> list[Json]:
        """List the agents. Only a running OpenCode can name those with rules of their own, which cost a restart."""
        await self._until_up()
        agents: list[Json] = await self.send(workspace, "GET", "/agent", None)
        if unguarded := unguarded_agents(agents):
            for name in unguarded:
                guard_agent(self._config, name)
            self._configure()
            await self.restart()
            agents = await self.send(workspace, "GET", "/agent", None)
        if unguarded := unguarded_agents(agents):
            raise OpenCodeError(f"OpenCode's settings let the agent {unguarded[0]!r} act without asking")
        return agents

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
                runtime.unloaded()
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
                            listener.publish(frame)


class OpenCodeRuntime:
    root = ""

    def __init__(
        self, agent: OpenCodeAgent, workspace: Path, surroundings: Surroundings, rules: Rules, shell: GuardedShell
    ) -> None:
        self._agent = agent
        self._workspace = workspace
        self._send = functools.partial(agent.send, workspace)
        self._loaded = False
        self._has_chosen_model = False
        self._loading = asyncio.Lock()
        self.surroundings = surroundings
        self._asks = AskFilter(rules, shell, self._send, surroundings.publish)

    def publish(self, frame: Json) -> None:
        try:
            self._asks.relay(frame)
        except Exception:  # one stream carries every session's events, and must outlive a fault in one
            log.exception("an event of OpenCode's was lost")

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        if path == "/permission":
            return await self._asks.list_open()
        if body and (ask := re.fullmatch(r"/permission/(\w+)/reply", path)):
            return await self._asks.reply(ask[1], body)
        if body and path.endswith("/prompt_async"):
            body = await self._prepare_prompt(body)
        elif path.endswith("/abort"):
            async with self._loading:
                pass
        if not self._loaded and not (self._workspace / INSTRUCTIONS_POINTER).exists():  # a command removed `.git`
            _set_up(self._workspace)
        self._loaded = True
        return await self._send(method, path, body)

    async def copy_conversation(self, root: str, messages: list[Json]) -> None:
        unsaved = (await self._send("GET", f"/session/{root}/message", None))[len(messages) :]
        up_to = {"messageID": unsaved[0]["info"]["id"]} if unsaved else {}
        fork = (await self._send("POST", f"/session/{root}/fork", up_to))["id"]
        # A fork works in its source's folder, and has none of its rules.
        move = {"sessionID": fork, "destination": {"directory": str(self._workspace)}, "moveChanges": False}
        await self._send("POST", "/experimental/control-plane/move-session", move)
        empty = await self._send("GET", f"/session/{self.root}", None)
        await self._send("PATCH", f"/session/{fork}", {"title": empty["title"], "permission": empty["permission"]})
        await self._send("DELETE", f"/session/{self.root}", None)
        self.root = fork

    async def stop(self) -> None:
        if self._loaded:
            with suppress(Refusal):
                await self.request("POST", f"/session/{self.root}/abort")
                await self.request("POST", "/instance/dispose")
            self.unloaded()

    def unloaded(self) -> None:
        """Note that OpenCode no longer holds this folder in memory."""
        self._loaded = False
        self._asks.clear()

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


def _set_up(workspace: Path) -> None:
    """Give a folder what OpenCode needs to load it."""
    # Outside a repository of its own, OpenCode would take an enclosing one for its folder.
    if not (workspace / ".git").exists():
        git(workspace, "init", "--quiet")
    (workspace / INSTRUCTIONS_POINTER).write_bytes(os.fsencode(_instructions(workspace)))


def _instructions(workspace: Path) -> Path:
    """Return the file that OpenCode would choose, unless it is a link out of the folder. It need not exist yet."""
    path = workspace / next((name for name in INSTRUCTIONS if (workspace / name).is_file()), INSTRUCTIONS[0])
    return path if Path(os.path.realpath(path)).is_relative_to(workspace) else Path(os.devnull)
