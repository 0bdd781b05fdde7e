"""Fixtures for testing code that uses Beeuni, on the local server.

pytest loads this module in every project that has beeuni installed, so it imports the SDK only inside fixtures.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from beeuni import AsyncBeeuni, Beeuni, Clock, Project
    from beeuni.testing import LocalServer, ScriptedAgent


@pytest.fixture
def beeuni_agent() -> ScriptedAgent:
    """The local server's agent. It echoes until you set its `script`."""
    from beeuni.testing import ScriptedAgent

    return ScriptedAgent()


@pytest.fixture
def beeuni_files() -> dict[str, str | bytes]:
    """The content of `beeuni_repo`, by path. Override or parametrize this fixture to choose your own."""
    return {"README.md": "A project.\n"}


@pytest.fixture
def beeuni_repo(beeuni_files: dict[str, str | bytes], tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A git repository with `beeuni_files` committed on `main`. If a test uses it, each session gets a clone."""
    from beeuni.testing._git import git, workspace_git

    repo = tmp_path_factory.mktemp("beeuni_repo")
    for name, content in beeuni_files.items():
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).write_bytes(content.encode() if isinstance(content, str) else content)
    git(repo, "init", "--quiet", "--initial-branch=main")
    workspace_git(repo, "add", "--all", "--force")
    workspace_git(repo, "commit", "--quiet", "--allow-empty", "--message=Begin")
    return repo


@pytest.fixture
def beeuni_server(
    beeuni_agent: ScriptedAgent, beeuni_clock: Clock, request: pytest.FixtureRequest
) -> Iterator[LocalServer]:
    """A running local server, fresh for each test."""
    from beeuni.testing import LocalServer

    repo = request.getfixturevalue("beeuni_repo") if "beeuni_repo" in request.fixturenames else None
    with LocalServer(beeuni_agent, repo=repo) as server:
        server.values.keep_pace_with(beeuni_clock)
        yield server


@pytest.fixture
def beeuni_clock() -> Clock:
    """The clients' clock, on which backoffs and grace periods pass ten times as fast."""
    from beeuni.testing import FastClock

    return FastClock(10)


@pytest.fixture
def beeuni_client(beeuni_server: LocalServer, beeuni_clock: Clock) -> Iterator[Beeuni]:
    """A blocking client of `beeuni_server`."""
    from beeuni import Beeuni

    with Beeuni(api_key=lambda: beeuni_server.api_key, base_url=beeuni_server.base_url, clock=beeuni_clock) as client:
        yield client


@pytest.fixture
def beeuni_project(beeuni_server: LocalServer, beeuni_client: Beeuni) -> Project:
    """The server's one project, through `beeuni_client`."""
    return beeuni_client.project(beeuni_server.project_id)


@pytest.fixture
def beeuni_async_client(beeuni_server: LocalServer, beeuni_clock: Clock) -> AsyncBeeuni:
    """An asyncio client of `beeuni_server`, for any async test runner. Its connections close with the test's loop."""
    from beeuni import AsyncBeeuni

    return AsyncBeeuni(api_key=lambda: beeuni_server.api_key, base_url=beeuni_server.base_url, clock=beeuni_clock)
