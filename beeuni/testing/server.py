"""The local server."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import Self

from ._agents.base import Agent
from ._agents.scripted import ScriptedAgent
from ._server.host import Host
from ._server.platform import Platform
from ._server.workspaces import Workspaces
from .faults import Faults
from .rate_limit import RateLimit
from .traffic import Exchange
from .uploads import Uploads
from .values import Values


class LocalServer:
    """Serves the Beeuni API on loopback, from a thread of its own. Enter it with `with` or `async with`.

    It is no sandbox: a real agent works as you, in a folder of its own, and asks before shell, web and
    outside-folder access.

    `exec` runs on this machine with no ask, in a plain bash, without the `BEEUNI_*` variables. It starts in the
    session's folder, and cannot reach that as `/workspace`. A stop ends all that it started, unless that used `setsid`.
    The file routes stay within that folder, and the server's own git runs no hook or filter that the folder configures.

    A merge moves the base branch of `repo`, and needs git 2.38. If that branch is checked out its files change too,
    unless that would replace one that is not committed. If a client has a `FastClock`, call
    `values.keep_pace_with(clock)`, or it gives up before a turn is resumed.

    It does not imitate:

    - more than one account, project or user; billing; notifications;
    - scope, provider keys, `runtime_context` or templates reaching the agent, or a reload that compiles anything;
    - previews, and links to files and ports, which serve nothing;
    - cron expressions, durations such as `"30m"`, or the expiry of holds, warm sessions and asks;
    - a fork's attachments, or the order of pi's transcript by id;
    - of the newer service: the log's own rate limit, set-up commands, the deletion of a stopped sandbox, connector
      asks, other users' prompts, the new list filters, and the runtime's own prompt and ask routes.

    Args:
        agent: A `ScriptedAgent` or an `OpenCodeAgent`. The default echoes the prompt.
        repo: A git repository. Each session gets a clone of what is committed, on a branch named after the session.
        workspaces: Where the sessions' folders go. Default is a temporary folder. Those that hold work are kept on
            exit, but for a scripted agent's scratch files in the temporary folder.
        port: The port. Default is a free one.
        rate_limit: The requests that it takes in a minute, from all clients together. A newer service takes 300.
        on_exchange: Called on the server's thread with each request and its reply.
    """

    faults: Faults
    """Injects faults."""
    rate_limit: RateLimit
    """Changes the rate limit, and counts the requests that it let through and refused."""

    def __init__(
        self,
        agent: Agent | None = None,
        *,
        repo: str | os.PathLike[str] | None = None,
        workspaces: str | os.PathLike[str] | None = None,
        port: int = 0,
        rate_limit: int | None = None,
        on_exchange: Callable[[Exchange], object] | None = None,
    ) -> None:
        if agent is not None and not isinstance(agent, Agent):
            raise TypeError("agent must be a ScriptedAgent or an OpenCodeAgent; a script goes in ScriptedAgent(script)")
        self.rate_limit = RateLimit(rate_limit)
        agent = agent or ScriptedAgent()
        self._platform = Platform(agent, Workspaces(repo, workspaces, scripted=isinstance(agent, ScriptedAgent)))
        self._host = Host(self._platform, port, on_exchange, self.rate_limit)
        self.faults = Faults(self._host)

    @property
    def base_url(self) -> str:
        """The client's `base_url`."""
        return f"{self._host.origin}/v1"

    @property
    def api_key(self) -> str:
        """The client's `api_key`, which is random."""
        return self._platform.api_key

    @property
    def project_id(self) -> str:
        """The one project."""
        return self._platform.project_id

    @property
    def account_id(self) -> str:
        """The one account."""
        return self._platform.account_id

    @property
    def values(self) -> Values:
        """Flags, billing, other people and the like, for the test to set."""
        return self._platform.values

    @property
    def kept_workspaces(self) -> list[Path]:
        """After exit, the folders that were kept because they hold work."""
        return self._platform.workspaces.kept

    @property
    def uploads(self) -> Uploads:
        """Chooses the uploads' transport, expires them, and shows what is stored."""
        return Uploads(self._host)

    def workspace(self, session_id: str) -> Path:
        """Return a session's folder, which the API calls `/workspace`."""
        return self._platform.workspaces.folder(self._platform.session(session_id).id)

    def issue_key(self) -> str:
        """Return one more key that works beside `api_key`, for a test of several tenants. It sees the same project."""
        return self._platform.issue_key()

    def fire_reminders(self, session_id: str) -> None:
        """Send the prompt of each of a session's active reminders now. They never fire by themselves."""
        self._host.call(self._platform.session(session_id).fire_reminders)

    def received(self, operation: str | None = None) -> list[Exchange]:
        """Return the last 10,000 requests, oldest first, or those of them for one `operationId`."""
        return [exchange for exchange in self._host.log.copy() if operation in (None, exchange.operation)]

    def __enter__(self) -> Self:
        self._host.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._host.stop()

    async def __aenter__(self) -> Self:
        return await asyncio.to_thread(self.__enter__)

    async def __aexit__(self, *error: object) -> None:
        await asyncio.to_thread(self.__exit__)
