"""`project.run`: one call for a job."""

import inspect

import pytest

import beeuni
from beeuni import Budget, Clock, TurnError
from beeuni.testing import Fail, Say


def test_it_creates_a_session_runs_a_turn_and_stops(connect, server, agent, awake):
    project = connect(clock=Clock()).project(server.project_id)  # reads are saved only within a few seconds
    agent.script = [Say("[1, 2]")]
    result = project.run("count", output_type=list[int], session_options={"name": "job", "labels": iter(["a"])})
    assert len(server.received()) == 7, [each.operation for each in server.received()]
    assert (result.output, awake()) == ([1, 2], [])
    (info,) = project.sessions.list(labels=["a"])
    assert (info.session_id, info.name) == (result.session_id, "job")


def test_a_failed_turn_leaves_nothing_running(project, agent, awake):
    agent.script = [Fail("no")]
    with pytest.raises(TurnError, match="no"):
        project.run("go")
    assert awake() == []


def test_a_key_names_the_session_and_the_prompt(project, paid, awake):
    first, second = (project.run("go", idempotency_key="k") for _ in range(2))
    assert (second.text, second.session_id, paid(), awake()) == (first.text, first.session_id, ["go"], [])


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"prompt": " "}, "prompt must not be empty"),
        ({"max_steps": 0}, "max_steps"),
        ({"files": "a.txt"}, "files"),
        ({"model": "gpt"}, "provider/model"),
        ({"session_options": {"lables": []}}, "each key of session_options .* not 'lables'"),
        ({"session_options": {"idempotency_key": "k"}}, "not 'idempotency_key'"),
        ({"max_cost": Budget(0)}, "is spent"),
    ],
)
def test_bad_input_creates_no_session(project, server, options, problem):
    with pytest.raises((ValueError, TypeError, TurnError), match=problem):
        project.run(**{"prompt": "go", **options})
    assert server.received() == []


def test_it_keeps_up_with_the_options_of_run_and_create():
    def options(function):
        return {name: each.default for name, each in inspect.signature(function).parameters.items()}

    assert options(beeuni.Project.run) == {**options(beeuni.Session.run), "session_options": None}
    assert {*beeuni.SessionOptions.__annotations__, "self", "idempotency_key"} == {*options(beeuni.Sessions.create)}
