"""The facade, the local server and `openapi.yaml` agree, and the two clients are one."""

import importlib
import inspect
import pkgutil
import re
import uuid
from pathlib import Path

import contract
import pytest
from attrs import evolve

import beeuni
from beeuni.testing import Gate, LocalServer, Question, Say, Tool
from beeuni.testing._git import git
from support.files import eventually


@pytest.fixture
def repo(tmp_path):
    git(tmp_path, "init", "--quiet", "repo")
    git(
        tmp_path / "repo", "-c", "user.name=t", "-c", "user.email=t@localhost", "commit", "--allow-empty", "-m", "first"
    )
    return tmp_path / "repo"


@pytest.fixture
def server(agent, repo, tmp_path):
    with (
        contract.enforcing() as record,
        LocalServer(agent, repo=repo, workspaces=tmp_path, on_exchange=record) as server,
    ):
        yield server


def test_commit_pushes_the_sessions_branch(session, repo):
    session.files.upload(("a.txt", b"work"))
    done = session.commit("-Save")
    assert git(repo, "log", "-1", "--format=%H %s", session.session_id).strip() == f"{done.head_sha} -Save"
    assert (done.committed, done.pushed, session.commit().nothing_to_do) == (True, True, True)


def reach_the_newer_routes(project, server, agent):
    server.faults.clear()
    server.values.newer_server, server.values.park_delay = True, 0
    session = project.sessions.create()
    agent.script = [Say("Done.")]
    for _ in range(2):  # the second needs the session's cost so far
        session.run("Go", max_cost=1)
    agent.script = [Question("Which?")]
    receipt = session.send("Pick")
    eventually(lambda: session.prompts.turns().last_ended)
    session.wait(receipt, on_question=lambda ask: ["This"])
    session.transcript()


def test_the_facade_reaches_every_operation_that_it_names(client, project, session, server, agent, read_share):
    server.values.logged_in = True
    server.uploads.use_chunked()
    files, prompts, reminders, shares = session.files, session.prompts, session.reminders, session.public_shares
    secrets, pool = client.accounts.secret_resources, session.provider_secret_pool
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Question("a?", ["x"]), Question("b?", ["x"])]
    answers, frames = [None, [["x"]]], []
    with session.stream() as events:
        with pytest.raises(beeuni.TurnError) as declined:
            session.run("go", on_permission="once", on_question=lambda ask: answers.pop())
        for event in events:
            assert not contract.mismatches(contract.frame_schema("stream_events"), {"payload": event.to_dict()})
            if event.type == "session.idle":
                break
    session.rewind(declined.value.receipt.message_id)
    reads = "get ensure_ready health pending history restore_rewind compact transcript voice_transcript audit cost"
    for name in f"{reads} model_usage config_state scope participants message_authors watch previews commit".split():
        getattr(session, name)()
    for read in client.projects.list, project.get, project.sessions.list_page, project.sessions.ensure_warm:
        read()
    for read in files.list, files.status, reminders.list, shares.list, pool.list, prompts.list, prompts.turns:
        read()
    files.upload(("large", bytes(8 * 2**20 + 1)))
    files.remove("large")
    files.create("a")
    for call in files.read, files.read_blob, files.find_files, files.find_text:
        call("a")
    files.mkdir("folder")
    files.rename("a", "folder/a")
    project.attachments.delete(project.attachments.upload(("a", b"1")).attachment_id)
    session.attachments.read(session.attachments.upload(("a", b"1")).attachment_id)
    secret = secrets.create(server.account_id, label="k", provider_id="p", name="K", value="v")
    secrets.set_access(server.account_id, secrets.list(server.account_id)[0].secret_id, "project")
    pool.set(pool.get("p").provider_id, [secret.secret_id])
    reminders.remove(reminders.update(reminders.create("x", after=60).id, enabled=False).id)
    share = shares.create(transcript=True)
    read_share(share.public_token, base_url=server.base_url)
    shares.revoke(share.share_id)
    session.exec("echo x > new")
    session.todos()
    session.commit()
    requests = project.change_requests
    requests.close(session.create_change_request("x").cr_id)
    requests.diff(requests.get(session.create_change_request("y").cr_id).cr_id)
    requests.merge(next(iter(requests.list())).cr_id)
    session.run("x", agent="build", on_permission=beeuni.Policy(), on_question=lambda ask: ["x"])
    session.update(name="x")
    session.rescope(secrets=[])
    session.set_sharing("project")
    session.set_watch(False)
    session.presence(tab_id=uuid.uuid4(), active=False)
    session.reload_config_stream(frames.append)
    assert not contract.mismatches(contract.frame_schema("stream_config_reload"), frames[0].to_dict())
    session.reload_config()
    session.change_model("a/b")
    session.abort()
    session.stop()
    server.faults.slow_boot(Gate())
    session.restart()
    waiting = prompts.create("x").prompt_id
    prompts.retry(prompts.edit(waiting, "y").prompt_id)
    assert [row.reason for row in prompts.hold()] == ["held"]
    assert prompts.delete(waiting).parts == [{"type": "text", "text": "y"}]
    session.delete()
    reach_the_newer_routes(project, server, agent)
    reached = {each.operation for each in server.received() if (each.status or 400) < 400}
    assert reached | {"get_snapshot"} == contract.offered()  # that takes a silent turn, as in test_polling.py


def test_traffic_that_breaks_the_spec_is_found(session, server):
    [sound] = server.received("create_session")
    sound = evolve(sound, reply=b'{"session_id": "s", "project_id": "p", "status": "running", "metadata": {}}')
    assert not list(contract.problems(sound))
    for change in {"reply": b"{}"}, {"json": {"x": 1}}, {"status": 200}, {"query": [("x", "1")]}, {"method": "PUT"}:
        assert list(contract.problems(evolve(sound, **change)))
    assert contract.mismatches(contract.frame_schema("stream_events"), {"payload": {"type": "session.idle"}})


def test_the_exported_names():
    assert sorted(beeuni.__all__) == Path(__file__).with_name("exports.txt").read_text().split()
    assert all(hasattr(beeuni, name) for name in beeuni.__all__)


def test_both_clients_have_the_same_documented_methods():
    def surface(owner):
        members = {name: getattr(member, "fget", member) for name, member in vars(owner).items() if name[0] != "_"}
        return {
            name: [(each.name, each.kind, repr(each.default)) for each in inspect.signature(member).parameters.values()]
            for name, member in members.items()
            if inspect.isfunction(member)
        }

    compared = 0
    for found in pkgutil.walk_packages(importlib.import_module("beeuni._async").__path__, "beeuni._async."):
        twin = importlib.import_module(found.name.replace("_async", "_sync"))
        for name, owner in vars(importlib.import_module(found.name)).items():
            if inspect.isclass(owner) and owner.__module__ == found.name and "aclose" not in vars(owner):
                assert surface(owner) == surface(getattr(twin, name.removeprefix("Async")))
                if re.search(r"\.(session|secrets|history|client)", found.name):
                    assert all(getattr(owner, method).__doc__ for method in surface(owner))
                compared += len(surface(owner))
    assert compared > 100
