"""Fixtures for testing code that uses Beeuni, on the local server.

pytest loads this module in every project that has beeuni installed, so it imports the SDK only inside fixtures.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from beeuni import AsyncBeeuni, Beeuni, Clock
    from beeuni.testing import LocalServer, ScriptedAgent


@pytest.fixture
def beeuni_agent() -> ScriptedAgent:
    """The local server's agent. It echoes until you set its `script`."""
    from beeuni.testing import ScriptedAgent

    return ScriptedAgent()


@pytest.fixture
def beeuni_server(beeuni_agent: ScriptedAgent, beeuni_clock: Clock) -> Iterator[LocalServer]:
    """A running local server, fresh for each test."""
    from beeuni.testing import LocalServer

    with LocalServer(beeuni_agent) as server:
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
def beeuni_async_client(beeuni_server: LocalServer, beeuni_clock: Clock) -> AsyncBeeuni:
    """An asyncio client of `beeuni_server`, for any async test runner. Its connections close with the test's loop."""
    from beeuni import AsyncBeeuni

    return AsyncBeeuni(api_key=lambda: beeuni_server.api_key, base_url=beeuni_server.base_url, clock=beeuni_clock)
