"""Behind a real nginx, whose limiter sends no headers, and refuses the second of two quick requests."""

from contextlib import ExitStack

import pytest

from beeuni import ApiError, TurnError
from beeuni.testing import FastClock, Gate, Say, Tool
from support.nginx import nginx

# With the client's clock five times as fast, this is ten requests a second. The key is the address.
ZONE = "limit_req_zone $binary_remote_addr zone=all:1m rate=50r/s;"


@pytest.fixture(params=[429, 503])
def limited(request, server, connect, tmp_path):
    limit = f"limit_req zone=all; limit_req_status {request.param};"
    with ExitStack() as stack:
        url = stack.enter_context(nginx(server, tmp_path, http=ZONE, location=limit))
        yield stack.enter_context(connect(base_url=url, clock=FastClock(5)))


def test_a_job_with_an_ask_is_answered_and_stopped(limited, server, agent):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("Done.")]
    with limited.project(server.project_id).sessions.create() as session:
        assert session.run("go", on_permission="once", idempotency_key="k").text == "Done."
    assert len([each for each in server.received("create_prompt") if each.status == 202]) == 1
    assert [each.status for each in server.received("stop_session")] == [200]


def test_a_long_turn_is_rejoined_with_each_page_read_once(limited, server, agent, session):
    agent.script = [*(Tool("read") for _ in range(260)), Say("Done.")]
    receipt = session.run("go").receipt
    before = len(server.received("list_messages"))
    assert limited.session(server.project_id, session.session_id).wait(receipt).text == "Done."
    pages = [str(each.query) for each in server.received("list_messages")[before:] if "before" in dict(each.query)]
    assert len(pages) == len(set(pages)) >= 2


def test_a_turn_is_aborted(limited, server, agent, session):
    agent.script = [Say("Working ", gate := Gate(), "on it.")]
    with limited.session(server.project_id, session.session_id).run_stream("go") as turn:
        gate.wait_until_reached()
        assert turn.abort()
        with pytest.raises(TurnError) as caught:
            turn.result()
    assert caught.value.code == "ABORTED"


def test_a_413_says_what_was_too_large(server, connect, session, tmp_path):
    with nginx(server, tmp_path, location="client_max_body_size 1k;") as url:
        handle = connect(base_url=url).session(server.project_id, session.session_id)
        with pytest.raises(ApiError, match=r"the body of 5,\d{3} bytes in POST \S+/prompts .* client_max_body_size"):
            handle.run("x" * 5000)
        with pytest.raises(ApiError, match=r"the body of 5,\d{3} bytes in POST \S+/upload"):
            handle.files.upload(("a", bytes(5000)))
