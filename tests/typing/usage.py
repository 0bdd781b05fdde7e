"""What a user's type checker sees. `make lint` checks this file with mypy and pyright; it is never run."""

from dataclasses import dataclass
from typing import Any, Literal, assert_type

from beeuni import (
    AsyncBeeuni,
    AsyncProject,
    AsyncSession,
    Beeuni,
    Event,
    Outcome,
    Page,
    Project,
    Reject,
    Session,
    TurnResult,
    models,
)


def blocking(client: Beeuni) -> None:
    with client.project("p").sessions.create() as session:
        result: TurnResult = session.run("hi", on_permission=lambda ask: Reject(ask.permission))
        assert_type(result.text, str)


async def with_asyncio(client: AsyncBeeuni) -> None:
    async with client.project("p").sessions.create() as session:
        assert_type((await session.run("hi", on_permission="once")).text, str)


@dataclass
class Verdict:
    fixed: bool


def typed_output(session: Session) -> None:
    result = session.run("hi", output_type=Verdict, max_cost=2, max_steps=30)
    assert_type(result.output, Verdict)
    assert_type(result.usage.cost, float)
    assert_type(session.run("hi", output_type=list[Verdict]).output, list[Verdict])
    assert_type(session.run("hi", output_type=Verdict | None).output, Verdict | None)
    assert_type(session.run("hi", output_type=Literal["yes", "no"]).output, Literal["yes", "no"])
    schema: Any = {"type": "object"}
    assert_type(session.run("hi", output_type=schema).output, Any)
    receipt = session.send("hi", output_type=Verdict)
    assert_type(session.wait(receipt, output_type=Verdict).output, Verdict)
    assert_type(session.poll(receipt, output_type=Verdict).result, TurnResult[Verdict] | None)
    with session.turn(receipt, output_type=Verdict) as turn:
        assert_type(turn.result().output, Verdict)


async def typed_output_with_asyncio(session: AsyncSession) -> TurnResult:
    async with session.run_stream("hi", output_type=Verdict) as turn:
        assert_type((await turn.result()).output, Verdict)
    return assert_type(await session.run("hi", output_type=Verdict), TurnResult[Verdict])


def jobs(project: Project) -> None:
    def count(session: Session, verdict: Verdict) -> int:
        return len(session.run(str(verdict)).text)

    assert_type(project.run("hi", output_type=Verdict, session_options={"labels": ["a"]}).output, Verdict)
    assert_type(project.map(count, [Verdict(True)], on_outcome=lambda each: each.task.fixed)[0].value, int | None)
    named = project.map(count, {"a": Verdict(True)}, key="k", session_options=lambda task: {"name": str(task.fixed)})
    assert_type(named, list[Outcome[Verdict, int]])
    assert_type(project.map(lambda session, task: session.run(task).text, ["a"]), list[Outcome[str, str]])
    project.run("hi", session_options={"lables": []})  # type: ignore[arg-type]


async def jobs_with_asyncio(project: AsyncProject) -> None:
    async def count(session: AsyncSession, task: str) -> int:
        return len((await session.run(task)).text)

    assert_type((await project.run("hi")).text, str)
    assert_type(await project.map(count, ["a"], max_cost=2), list[Outcome[str, int]])
    assert_type(await project.sessions.stop_all(labels=["a"]), list[str])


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
