"""Finding and stopping the sandboxes that still bill."""

import time
from datetime import timedelta

import pytest

from beeuni import ApiError
from beeuni.testing import Gate, Say


def running(project):
    return sorted(info.name for info in project.sessions.list(status="running"))


def started(project, name, *labels):
    session = project.sessions.create(name=name, labels=labels)
    session.ensure_ready()
    return session


def test_list_by_status(project):
    started(project, "on")
    started(project, "off").stop()
    assert running(project) == ["on"]
    assert [info.name for info in project.sessions.list(status=["stopped", "failed"], page_size=1)] == ["off"]
    with pytest.raises(ValueError, match=r"status must be one of .*'running'.*not 'runing'"):
        project.sessions.list(status="runing")


def test_stop_all_takes_the_idle_sessions_with_the_labels(project, agent):
    agent.script = [Gate(), Say("Done.")]
    idle, busy = started(project, "idle", "job"), started(project, "busy", "job")
    started(project, "other")
    started(project, "off", "job").stop()
    busy.send("work")
    assert project.sessions.stop_all(labels=["job"]) == [idle.session_id]
    assert running(project) == ["busy", "other"]
    assert project.sessions.stop_all(labels=["job"], unless_busy=False) == [busy.session_id]
    assert len(project.sessions.stop_all(all=True)) == 1
    assert running(project) == []


def test_stop_all_spares_younger_sessions(project):
    old = started(project, "old")
    time.sleep(0.01)
    between = time.time()
    time.sleep(0.3)
    started(project, "young")
    assert project.sessions.stop_all(all=True, older_than=timedelta(hours=1)) == []
    assert project.sessions.stop_all(all=True, older_than=time.time() - between) == [old.session_id]


@pytest.mark.parametrize("options", [{}, {"labels": []}, {"older_than": 60}, {"labels": ["a"], "all": True}])
def test_stop_all_must_be_told_what_to_take(project, server, options):
    with pytest.raises(ValueError, match="either labels, or all=True"):
        project.sessions.stop_all(**options)
    assert not server.received("list_sessions")


def test_one_failed_stop_ends_no_other(project, server):
    for name in "abc":
        started(project, name)
    server.faults.fail("stop_session", 403)
    with pytest.raises(ApiError) as caught:
        project.sessions.stop_all(all=True)
    (left,) = project.sessions.list(status="running")
    assert f"session {left.session_id} may still be running" in caught.value.__notes__[-1]


def test_the_default_project_comes_from_the_environment(client, server, monkeypatch):
    with pytest.raises(ValueError, match="set BEEUNI_PROJECT_ID"):
        client.project()
    monkeypatch.setenv("BEEUNI_PROJECT_ID", f" {server.project_id}\n")
    assert client.project().project_id == server.project_id
    with pytest.raises(TypeError, match="project_id"):
        client.project(None)
