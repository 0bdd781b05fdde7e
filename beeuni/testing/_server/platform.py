"""The server's state: one account, one project, and its sessions."""

from __future__ import annotations

import asyncio
import itertools
import secrets
import uuid
from collections.abc import Coroutine
from typing import Any

from .._agents.base import Agent
from .._wire import Json, Refusal, timestamp
from ..values import Values
from . import newer
from .asks import Asks
from .idle import IdleStop
from .inbox import Inbox
from .log import Log
from .mirror import Mirror
from .rules import Rules
from .sandbox import Sandbox
from .subagents import SubagentSession
from .workspaces import Workspaces, log

SESSION_STATUSES = {"provisioning": "provisioning", "active": "running", "stopped": "stopped", "error": "failed"}
VISIBILITIES = {"private": "private", "project": "project", "members": "restricted"}
FEATURES = ("rewind", "compact", "commands", "fork", "subagents", "mcp", "todo", "shell", "attach", "config")


class Platform:
    def __init__(self, agent: Agent, workspaces: Workspaces) -> None:
        self.agent = agent
        self.workspaces = workspaces
        self.rules = Rules()
        self.values = Values()
        self.secrets: dict[str, Json] = {}
        self.account_id, self.project_id, self.user_id = (str(uuid.uuid4()) for _ in range(3))
        self.created_at = timestamp()
        self.sessions: dict[str, Session] = {}
        self.sandboxes: dict[str, Sandbox] = {}
        self.creation_keys: dict[str, Session] = {}
        self.change_requests: list[Json] = []
        self.merging = asyncio.Lock()
        self.ticks = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self.other_keys: list[str] = []
        self.rotate_key()

    def rotate_key(self) -> str:
        self.api_key = _new_key()
        return self.api_key

    def issue_key(self) -> str:
        self.other_keys.append(key := _new_key())
        return key

    def session(self, session_id: str) -> Session:
        if str(session_id) not in self.sessions:
            raise ValueError(f"the local server has no session {session_id!r}")
        return self.sessions[str(session_id)]

    @property
    def capabilities(self) -> list[str]:
        if self.values.newer_server:
            return newer.CAPABILITIES
        on_pi = ("subagents", "compact") if self.values.pi_compacts else ("subagents",)
        return [f"session.{feature}" for feature in (on_pi if self.values.harness == "pi" else FEATURES)]

    def spawn_session(self, parent_id: str, prompt: str, *, reports: bool) -> SubagentSession:
        """Start a session for a subagent. With `reports`, its parent is prompted with the outcome."""
        metadata = {"spawned_by_session": parent_id, **({"notify_parent": True} if reports else {})}
        session = Session(self, str(uuid.uuid4()), {"name": prompt[:80], "metadata": metadata})
        session.parent_id, self.sessions[session.id] = parent_id, session
        session.inbox.add_own(prompt)
        subagent = SubagentSession(session)
        if reports:
            self.spawn(subagent.report_to(self.sessions[parent_id]))
        return subagent

    def require_feature(self, name: str) -> None:
        if not self.values.features.get(name):
            raise Refusal(403, f"the project's flag {name} is off", code="feature_disabled", feature=name)

    def require_funds(self) -> None:
        if not self.values.funded:
            raise Refusal(402, "the account has no credit", code="app_account_unfunded")

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def open(self) -> None:
        await self.agent.start()
        self.workspaces.open()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for session in self.sessions.values():
            await session.sandbox.commands.close()
        await self.agent.close()
        await asyncio.get_running_loop().shutdown_default_executor()  # a clone may be under way
        self.workspaces.close()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            log.error("the local server's background work failed", exc_info=error)


class Session:
    def __init__(self, platform: Platform, session_id: str, request: Json) -> None:
        self.platform = platform
        self.id = session_id
        self.name: str | None = request.get("name")
        self.labels: list[str] = request.get("labels", [])
        self.metadata: Json = dict(request.get("metadata", {}))
        self.parent_id: str | None = None
        self.reports_due = 0
        self._model = ""
        if "model" in request:
            self.pin_model(request["model"])
        self.agent_name: str | None = request.get("agent_name")
        self.base_ref: str | None = None if request.get("base_ref") == "HEAD" else request.get("base_ref")
        self.created_at = timestamp()
        self.touch()
        self.deleted_at: str | None = None
        self.secrets: list[str] | None = request.get("secrets")
        self.bindings: Json | None = request.get("connector_bindings")
        self.inherit_unbound: bool = request.get("inherit_unbound", True)
        self.pools: Json = dict(request.get("provider_secret_pools", {}))
        self.sharing: Json = {"mode": "private"}
        self.shares: list[Json] = []
        self.reminders: dict[str, Json] = {}
        self.watching = True
        self.config_version = platform.values.config_version
        self.config_error: str | None = None
        self.sandbox = Sandbox(platform, session_id, self.base_ref)
        self.inbox = Inbox(self)
        self.mirror = Mirror(self.sandbox, self.inbox.turns)
        self.asks = Asks(self)
        self.log = Log(self)
        self._idle_stop = IdleStop(self)

    @property
    def deleted(self) -> bool:
        return self.deleted_at is not None

    def touch(self) -> None:
        self.updated_at, self.activity = timestamp(), next(self.platform.ticks)

    async def stop(self) -> None:
        await self.mirror.refresh()
        await self.sandbox.stop()

    async def restart(self) -> None:
        await self.stop()
        self.sandbox.failures = 0
        self.sandbox.wake()

    def fire_reminders(self) -> None:
        for reminder in self.reminders.values():
            if reminder["state"] == "active" and not self.deleted:
                self.inbox.add_own(reminder["prompt"])
                period = reminder["every_seconds"]
                state = "active" if period or reminder["cron"] else "done"
                reminder.update(state=state, last_fired_at=timestamp(), next_fire_at=period and timestamp(period))

    def pin_model(self, model: str) -> None:
        """Store the model under the key of the harness's day: the servers that run pi are the newer ones."""
        self.metadata.pop("opencode_model", None)
        self._model = self.metadata["model" if self.platform.values.harness == "pi" else "opencode_model"] = model

    def choices(self) -> Json:
        """The stored agent and model, as the runtime takes them."""
        provider, _, model = self._model.partition("/")
        choices = {"agent": self.agent_name, "model": model and {"providerID": provider, "modelID": model}}
        return {name: value for name, value in choices.items() if value}

    def to_json(self) -> Json:
        return {
            "session_id": self.id,
            "account_id": self.platform.account_id,
            "project_id": self.platform.project_id,
            "branch_name": self.id,
            "base_ref": self.base_ref or "HEAD",
            "status": SESSION_STATUSES[self.sandbox.status],
            "error": self.sandbox.failure,
            "agent_name": self.agent_name,
            "name": self.name,
            "custom_name": self.name,
            "labels": self.labels,
            "metadata": self.metadata,
            "sandbox_id": self.id,
            "sandbox_url": None,
            "sandbox_provider": "local",
            "runtime_session_id": self.sandbox.root,
            "opencode_session_id": self.sandbox.root,
            "runtime_status": self.sandbox.status,
            "created_by": self.platform.user_id,
            "origin": "backend",
            "parent_session_id": self.parent_id,
            "working": self.inbox.working(),
            **({"attention": self.asks.attention()} if self.platform.values.newer_server else {}),
            "visibility": VISIBILITIES[self.sharing["mode"]],
            "sharing": self.sharing,
            "secrets_allowlist": self.secrets,
            "deleted_at": self.deleted_at,
            "created_at": self.created_at,
            "updated_at": self.updated_at,
        }


def _new_key() -> str:
    return f"beeuni_pat_{secrets.token_hex(24)}"
