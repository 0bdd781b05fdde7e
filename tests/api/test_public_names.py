"""The public API as tools see it: type hints, mocks, copies and reprs."""

import asyncio
import copy
import importlib
import inspect
import typing
from unittest.mock import create_autospec

import pytest

import beeuni
import beeuni.testing
from beeuni.testing import Faults, Gate, Uploads

MODULES = [beeuni, beeuni.testing, beeuni.models]
PUBLIC = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
CLIENTS = {beeuni.Beeuni, beeuni.AsyncBeeuni}
HANDLES = [
    value
    for value in PUBLIC.values()
    if inspect.isclass(value) and value.__module__.startswith(("beeuni._async", "beeuni._sync"))
]


def callables():
    for name, value in PUBLIC.items():
        if inspect.isfunction(value):
            yield name, value
        elif inspect.isclass(value) and value.__module__.startswith("beeuni"):
            yield name, value
            for member_name, member in inspect.getmembers(value):
                function = getattr(member, "fget", getattr(member, "__func__", member))
                is_ours = inspect.isfunction(function) and function.__module__.startswith("beeuni")
                if is_ours and (member_name[0] != "_" or member_name == "__init__"):
                    yield f"{name}.{member_name}", function


def classes_in(hint):
    if inspect.isclass(origin := typing.get_origin(hint) or hint):
        yield origin
    for argument in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from classes_in(argument)


def test_every_signature_has_hints_that_resolve_to_public_names():
    private, count = set(), 0
    for name, function in callables():
        hints, count = typing.get_type_hints(function), count + 1
        owner, _, member = name.rpartition(".")
        is_made_for_the_user = member == "__init__" and PUBLIC[owner] in {*HANDLES, Faults, Uploads} - CLIENTS
        if not is_made_for_the_user and not name.endswith("Agent.open"):  # which only the local server calls
            found = {each for field, hint in hints.items() if field[0] != "_" for each in classes_in(hint)}
            private |= {(name, each) for each in found if each.__module__.startswith("beeuni")}
    exported = {value for value in PUBLIC.values() if inspect.isclass(value)}
    # The calls of `client.raw` and binary bodies are the generated package's own, and public there.
    exported |= {
        importlib.import_module("beeuni_client.types").Call,
        importlib.import_module("beeuni_client.types").File,
    }
    assert ({(name, each.__name__) for name, each in private if each not in exported}, count > 1000) == (set(), True)


def test_models_import_from_their_public_module():
    from beeuni.models import Message

    assert Message is beeuni.models.Message
    with pytest.raises(ImportError):
        from beeuni.models import Nothing  # noqa: F401


def test_clients_and_handles_can_be_autospecced(client, project, session):
    for handle in HANDLES:
        assert create_autospec(handle, instance=True)
    assert create_autospec(beeuni.Project, instance=True).sessions
    for real in (client, project, session, client.session("p", "s")):
        assert create_autospec(getattr(real, "target", real))
    fake = create_autospec(getattr(project, "target", project))
    created = fake.sessions.create(name="a")
    if inspect.iscoroutine(created):
        asyncio.run(created)
    fake.sessions.create.assert_called_once_with(name="a")
    with pytest.raises(TypeError):
        fake.sessions.create(nmae="a")


def test_a_mock_of_the_async_create_can_be_awaited():
    sessions = create_autospec(beeuni.AsyncSessions, instance=True)
    sessions.create.return_value = "a session"

    async def main():
        return await sessions.create()

    assert asyncio.run(main()) == "a session"


def test_deep_copies_work_and_keep_their_own_choices(client, project, session, server, flavour):
    def copied(handle):
        return copy.deepcopy(handle) if flavour == "sync" else client.wrap(copy.deepcopy)(handle.target)

    session.run("first")
    twin = copied(session)
    twin.set_model("other/model")
    assert session.run("second").text.endswith("second")
    assert "other" not in str(server.received("create_prompt")[-1].json)
    assert copied(client).projects.list() == [copied(project).get()]
    assert copied(session.files).list() == copied(session.prompts).list() == []


def test_reprs_say_what_a_thing_is(client, project, session, agent):
    agent.script = [Gate()]
    with session.stream() as events, session.run_stream("go") as turn:
        of_the_session = [session, session.files, session.prompts, events, turn, session.sync_controller()]
        assert all(session.session_id in repr(each) for each in of_the_session)
    assert all(
        project.project_id in repr(each)
        for each in (project, project.sessions, project.attachments.create_controller())
    )
    assert "0x" not in repr((client.projects, client.accounts, client.accounts.secret_resources))
    assert repr(beeuni.ApiError("No", status=403, code="denied")) == "ApiError('No', status=403, code='denied')"
