"""What a user's type checker sees. `make lint` checks this file with mypy and pyright; it is never run."""

from typing import assert_type

from beeuni import AsyncBeeuni, Beeuni, Reject, TurnResult


def blocking(client: Beeuni) -> None:
    with client.project("p").sessions.create() as session:
        assert_type(session.run("hi", on_permission=lambda ask: Reject(ask.permission)), TurnResult)


async def with_asyncio(client: AsyncBeeuni) -> None:
    async with client.project("p").sessions.create() as session:
        assert_type(await session.run("hi", on_permission="once"), TurnResult)
