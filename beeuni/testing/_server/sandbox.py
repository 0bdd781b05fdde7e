"""A session's sandbox: its boot, its address, and the runtime inside it."""

from __future__ import annotations

import asyncio
import copy
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._agents.base import Runtime, SpawnedSession
from .._wire import Json, Refusal, timestamp
from ..script import Gate, wait_for
from .bus import Bus
from .charges import Charge
from .commands import Commands
from .open_asks import OpenAsks
from .setup import Setup

if TYPE_CHECKING:
    from .platform import Platform, Session

MOST_FAILURES = 5
SECONDS_GIVEN_UP = 1800


class Sandbox:
    def __init__(self, platform: Platform, session_id: str, base_ref: str | None) -> None:
        self._platform = platform
        self._session_id = session_id
        self._base_ref = base_ref
        self.values = platform.values
        self.status = "stopped"
        self.since = timestamp()
        self.failure: str | None = None
        self.failures = 0
        """Failed boots in a row."""
        self._failed_at = 0.0
        self.rewind_is_staged = False
        self.external_id = ""
        self.bus = Bus(platform.rules, platform.values)
        self.commands = Commands()
        self.setup = Setup(platform, session_id, base_ref)
        self.charges: list[Charge] = []
        self.forked_from: tuple[str, list[Json]] | None = None
        """The root conversation and the saved messages that a fork starts with."""
        self.runtime: Runtime | None = None
        self.up = asyncio.Event()
        """Set while the sandbox is active and its runtime lives."""
        self.open_asks = OpenAsks()
        self.watchers: list[Callable[[Json], None]] = [self.open_asks.on_event]
        """Called with each event, with `sandbox.booted`, and with `runtime.gone` when the runtime dies or stops."""
        self.stopping: asyncio.Task[None] | None = None
        """The stop that a caller has asked for, while it lasts."""
        self._boot: asyncio.Task[None] | None = None
        self._frozen_transcript: list[Json] | None = None
        self.move()

    @property
    def session(self) -> Session:
        return self._platform.sessions[self._session_id]

    @property
    def root(self) -> str | None:
        return self.runtime.root if self.runtime else None

    @property
    def retry_at(self) -> float | None:
        """When the cooldown ends, if there is one now."""
        cooldowns = self._platform.values.start_cooldowns
        if not (cooldowns and self.failures):
            return None
        wait = SECONDS_GIVEN_UP if self.failures >= MOST_FAILURES else cooldowns[min(self.failures, len(cooldowns)) - 1]
        return self._failed_at + wait if time.time() < self._failed_at + wait else None

    async def is_busy(self) -> bool:
        return self.root in await self.request("GET", "/session/status")

    def wake(self) -> None:
        if self.status in ("stopped", "error") and not self.retry_at:
            self.failures %= MOST_FAILURES
            self._become("provisioning")
            self._boot = self._platform.spawn(self._start())

    async def wait_for_boot(self, seconds: float) -> None:
        if self._boot and not self._boot.done():
            await asyncio.wait([self._boot], timeout=seconds)
        elif self.status == "active":
            with suppress(TimeoutError):
                await asyncio.wait_for(self.up.wait(), seconds)

    async def stop(self) -> None:
        if self._boot:
            self._boot.cancel()
        was_active = self.status == "active"
        self._become("stopped")
        self.commands.kill()
        self.runtime_died()
        if self.runtime and was_active:
            await self.runtime.stop()

    async def crash(self) -> None:
        await self._live_runtime().crash()

    def move(self) -> None:
        self._platform.sandboxes.pop(self.external_id, None)
        self.external_id = f"sbx_{secrets.token_hex(8)}"
        self._platform.sandboxes[self.external_id] = self
        self.bus.end_streams()

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        return await self._live_runtime().request(method, path, body)

    async def transcript(self, conversation_id: str | None = None) -> list[Json]:
        """Return a conversation's messages, the root's by default, as clients see them."""
        conversation_id = conversation_id or self.root
        if self._frozen_transcript is not None and conversation_id == self.root:
            return self._frozen_transcript
        messages: list[Json] = await self.request("GET", f"/session/{conversation_id}/message")
        return messages

    async def freeze_transcript(self, wait: float | Gate) -> None:
        async def thaw() -> None:
            await wait_for(wait)
            self._frozen_transcript = None

        self._frozen_transcript = copy.deepcopy(await self.transcript())
        self._platform.spawn(thaw())

    def require_active(self) -> None:
        if self.status != "active":
            details = {"code": "sandbox_not_ready", "retry": True, "status": self.status, "hop": "control_plane"}
            raise Refusal(503, f"sandbox not ready (status: {self.status})", **details)

    def require_up(self) -> None:
        self.require_active()
        if not self.up.is_set():
            raise Refusal(503, "sandbox runtime not ready", code="runtime_not_ready", phase="booting")

    # What the runtime calls

    def spawn_session(self, prompt: str, *, reports: bool) -> SpawnedSession:
        return self._platform.spawn_session(self._session_id, prompt, reports=reports)

    def has_steer(self) -> bool:
        return self.session.inbox.steering.has_unread

    def take_steer(self) -> Json | None:
        return self.session.inbox.take_steer()

    def bill(self, step: Json, cost: float) -> None:
        amounts = (0, cost) if self.values.own_provider_key else (cost, 0)
        self.charges.append(Charge(step["parentID"], step.get("modelID", "echo"), step["tokens"], *amounts))

    def publish(self, frame: Json) -> None:
        self.bus.publish(frame)
        self._tell_watchers(frame["payload"])

    def runtime_died(self) -> None:
        self.up.clear()
        self.bus.restart()
        self._tell_watchers({"type": "runtime.gone"})

    def runtime_returned(self) -> None:
        if self.status == "active":
            self.up.set()

    def _tell_watchers(self, event: Json) -> None:
        for watcher in self.watchers:
            watcher(event)

    async def _prepare_folder(self) -> Path:
        workspaces = self._platform.workspaces
        if not self.values.newer_server:
            return await asyncio.to_thread(workspaces.prepare, self._session_id, self._base_ref)
        folder = workspaces.prepare_empty(self._session_id)
        self.setup.begin()
        return folder

    def _live_runtime(self) -> Runtime:
        self.require_up()
        assert self.runtime
        return self.runtime

    def _become(self, status: str) -> None:
        self.status, self.since = status, timestamp()

    async def _start(self) -> None:
        platform = self._platform
        try:
            await wait_for(platform.rules.boot_wait)
            if platform.rules.boot_errors:
                raise RuntimeError(platform.rules.boot_errors.pop(0))
            if self.runtime is None:
                folder = await self._prepare_folder()
                runtime = await platform.agent.open(self._session_id, folder, self)
                if self.forked_from:
                    await runtime.copy_conversation(*self.forked_from)
                self.runtime = runtime
        except Exception as error:
            self.failure = str(error) or type(error).__name__
            self.failures, self._failed_at = self.failures + 1, time.time()
            self._become("error")
        else:
            self.failure, self.failures = None, 0
            self._become("active")
            self.up.set()
            self._tell_watchers({"type": "sandbox.booted"})
