"""Testing your own code on the local server: `pytest examples/test_triage.py`.

The `beeuni_*` fixtures come with the package and its `testing` extra. No account or model is involved.
"""

import pytest

from beeuni import Beeuni, Policy, Project, TurnError
from beeuni.testing import Fail, LocalServer, Say, ScriptedAgent, Tool


def triage(project: Project, ticket: str) -> str:
    """The code under test, which you would import."""
    policy = Policy(allow=["read"])
    with project.sessions.create(labels=["triage"]) as session:
        try:
            return session.run(f"Is {ticket} a bug or a question?", on_permission=policy, timeout=60).text
        except TurnError:
            return "needs a person"


@pytest.fixture
def project(beeuni_client: Beeuni, beeuni_server: LocalServer) -> Project:
    return beeuni_client.project(beeuni_server.project_id)


def test_it_returns_the_verdict(project: Project, beeuni_agent: ScriptedAgent) -> None:
    beeuni_agent.script = lambda prompt: [Say("bug" if "T-142" in prompt.text else "question")]
    assert triage(project, "T-142") == "bug"


def test_it_refuses_the_shell(project: Project, beeuni_agent: ScriptedAgent, beeuni_server: LocalServer) -> None:
    beeuni_agent.script = [Tool("bash", {"command": "git push --force"}, ask=True), Say("question")]
    assert triage(project, "T-7") == "question"
    [reply] = beeuni_server.received("answer_permission")
    assert reply.json["reply"] == "reject"


def test_it_falls_back_and_stops_the_sandbox(
    project: Project, beeuni_agent: ScriptedAgent, beeuni_server: LocalServer
) -> None:
    beeuni_agent.script = [Fail("The account has no credit", status=402)]
    assert triage(project, "T-7") == "needs a person"
    assert len(beeuni_server.received("stop_session")) == 1


def test_a_lost_reply_does_not_send_the_prompt_twice(project: Project, beeuni_server: LocalServer) -> None:
    beeuni_server.faults.drop("create_prompt", after=True)
    assert "T-7" in triage(project, "T-7")
    assert len({post.json["client_message_id"] for post in beeuni_server.received("create_prompt")}) == 1
