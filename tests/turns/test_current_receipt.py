"""Joining a turn with no receipt at hand."""

import json

from beeuni import Receipt
from beeuni.testing import Gate, Say
from support.turns import code_of, on


@on("scripted", "pi", "opencode")
def test_any_process_joins_the_running_turn(rig, make_client):
    rig.plan("first", [Say("One.")])
    rig.plan("go", [gate := Gate(), Say("Two.")])
    rig.session.run("first")
    rig.session.send("go", idempotency_key="secret")
    gate.wait_until_reached()
    client = make_client(api_key=rig.server.api_key, base_url=rig.server.base_url)
    other = client.session(rig.session.project_id, rig.session.session_id)
    receipt = Receipt.from_dict(json.loads(json.dumps(other.current_receipt().to_dict())))
    assert other.poll(receipt).state == "running"
    gate.open()
    result = other.wait(receipt)
    assert (result.text, result.session_id, len(rig.prompts_sent())) == ("Two.", other.session_id, 2)


def test_the_prompt_that_a_session_was_created_with_can_be_joined(project, agent):
    agent.script = [gate := Gate(), Say("Done.")]
    session = project.sessions.create(initial_prompt="go")
    gate.wait_until_reached()
    receipt = session.current_receipt()
    gate.open()
    assert session.wait(receipt).text == "Done."


def test_there_is_none_in_a_stopped_session_which_stays_so(session):
    session.run("go")
    session.stop()
    assert (session.current_receipt(), session.get().status) == (None, "stopped")


def test_such_a_receipt_never_stores_a_prompt(session, server, agent):
    gate = Gate()
    agent.script = lambda prompt: [gate, Say(prompt.text)]
    session.send("first")
    gate.wait_until_reached()
    receipt = session.current_receipt()
    server.faults.restart_runtime(session.session_id)
    gate.open()
    session.run("second")
    posts = len(server.received("create_prompt"))
    assert code_of(session.wait, receipt) == "INTERRUPTED"
    assert len(server.received("create_prompt")) == posts
