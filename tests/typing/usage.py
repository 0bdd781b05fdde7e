"""What a user's type checker sees. `make lint` checks this file with mypy and pyright; it is never run."""

from typing import Literal, assert_type

from beeuni import AsyncBeeuni, AsyncSession, Beeuni, Event, Page, Project, Reject, TurnResult, models


def blocking(client: Beeuni) -> None:
    with client.project("p").sessions.create() as session:
        assert_type(session.run("hi", on_permission=lambda ask: Reject(ask.permission)), TurnResult)


async def with_asyncio(client: AsyncBeeuni) -> None:
    async with client.project("p").sessions.create() as session:
        assert_type(await session.run("hi", on_permission="once"), TurnResult)


def listing(project: Project) -> None:
    assert_type(project.sessions.list_page(labels=["a"]), Page[models.SessionInfo])
    for info in project.sessions.list():
        assert_type(info.labels, list[str] | None)


async def managing(session: AsyncSession) -> None:
    assert_type((await session.config_state()).stale, bool | None)
    assert_type(await session.rescope(secrets=None, connector_bindings={"a": "id"}), models.Scope)
    assert_type(await session.reminders.list(), list[models.Reminder])
    assert_type((await session.public_shares.create(port=3000)).resource_type, Literal["file", "preview", "transcript"])
    assert_type(session.preview_url(3000), str)
    async with session.sync_controller() as view:
        assert_type(view.get_snapshot().messages, tuple[models.Message, ...])


def narrowing(event: Event) -> str:
    if event.type == "session.idle":
        return str(event.properties.session_id)
    match event:
        case models.PartDeltaEvent(properties=delta):
            return assert_type(delta.delta, str)
        case _:
            return ""
