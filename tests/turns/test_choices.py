"""What a prompt says of the model, and what an error says of its provider."""

import pytest

from beeuni import TurnError
from beeuni.testing import Fail, Gate, Say
from support.turns import error_of, on


def variants_sent(server):
    return [post.json.get("overrides", {}).get("variant") for post in server.received("create_prompt")]


def test_a_variant_goes_with_its_prompt_and_no_other(session, server):
    session.run("one", variant="high")
    with session.run_stream("two", variant="low") as turn:
        turn.result()
    session.wait(session.send("three", variant="max"))
    session.run("four")
    assert variants_sent(server) == ["high", "low", "max", None]
    with pytest.raises(ValueError, match="variant must not be empty"):
        session.run("five", variant=" ")


@pytest.mark.parametrize("files", [None, [("a.txt", b"a")]])
def test_a_first_prompt_takes_a_variant(project, server, agent, files):
    played = Gate()
    agent.script = [played, Say("Done.")]
    with pytest.raises(ValueError, match="variant goes with a prompt"):
        project.sessions.create(variant="high", files=files)
    project.sessions.create(initial_prompt="go", variant="high", files=files)
    played.wait_until_reached()
    (body,) = (post.json for post in server.received("create_session"))
    assert (body["pending_prompt"]["text"], body["pending_prompt"]["variant"]) == ("go", "high")
    assert "initial_prompt" not in body


def test_a_repair_keeps_the_variant(session, server, agent):
    answers = iter(["none", "1"])
    agent.script = lambda prompt: [Say(next(answers))]
    assert session.run("go", variant="high", output_type=int).output == 1
    assert variants_sent(server) == ["high", "high"]


@on("scripted", "opencode")
def test_a_failure_has_the_providers_status(rig):
    rig.plan("go", [Fail("No such key", status=401)])
    error = error_of(rig.session.run, "go")
    assert (error.code, error.provider_status, TurnError.from_dict(error.to_dict()).provider_status) == (
        "FAILED",
        401,
        401,
    )
