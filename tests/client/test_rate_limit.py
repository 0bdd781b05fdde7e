"""The limit that a newer server puts on all requests from one address."""

import httpx
import pytest

from beeuni import ApiError, ClientClosedError, Clock, RateLimitError, TurnTimeoutError
from beeuni.testing import FastClock, LocalServer
from support.files import eventually
from support.limiter import queued

REFUSAL = {"error": "rate_limit_exceeded", "retry_after_seconds": 1}
EMPTY = {"X-RateLimit-Limit": "300", "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "60", "Retry-After": "1"}


class StoppedClock(Clock):
    """Moves only when the test says, so that the test hands out each token."""

    time = 0

    def now(self):
        return self.time

    def real_seconds(self, seconds):
        return min(seconds, 0.02)


def drain(client, server, clock, per_minute=300):
    """Leave the bucket empty, and the client aware of that."""
    server.rate_limit.set(per_minute, clock=clock)
    server.rate_limit.spend(per_minute - 1)
    client.projects.list()


def test_the_local_server_counts_down_refuses_and_refills():
    clock = StoppedClock()
    with LocalServer(rate_limit=3) as server:
        assert httpx.get(f"{server.base_url}/projects").headers["X-RateLimit-Remaining"] == "2"
        server.rate_limit.set(3, clock=clock)
        replies = [httpx.get(f"{server.base_url}/projects") for _ in range(4)]
        clock.time = 20
        replies.append(httpx.get(f"{server.base_url}/projects"))
    names = "X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset", "Retry-After"
    assert [(reply.status_code, *map(reply.headers.get, names)) for reply in replies] == [
        (401, "3", "2", "20", None),
        (401, "3", "1", "40", None),
        (401, "3", "0", "60", None),
        (429, "3", "0", "60", "20"),
        (401, "3", "0", "60", None),
    ]
    assert replies[3].json() == {"error": "rate_limit_exceeded", "retry_after_seconds": 20}
    assert (server.rate_limit.admitted, server.rate_limit.refused, len(server.received())) == (4, 1, 5)


@pytest.mark.parametrize("value", [0, -1, 2.5, True, "300"])
def test_the_local_server_takes_only_a_whole_limit(value):
    with pytest.raises(ValueError, match="requests a minute"):
        LocalServer(rate_limit=value)


def test_a_fleet_is_answered_and_stopped_with_few_refusals(connect, server, background):
    clock = FastClock(15)
    server.rate_limit.set(300, clock=clock)
    server.rate_limit.spend(200)
    project = connect(clock=clock).project(server.project_id)

    def job(number):
        with project.sessions.create() as session:
            return session.run(f"job {number}").text

    answers = [each.result() for each in [background(job, number) for number in range(25)]]
    assert all(f"job {number}" in answer for number, answer in enumerate(answers))
    assert server.rate_limit.refused <= 0.02 * server.rate_limit.admitted
    assert {info.status for info in project.sessions.list()} == {"stopped"}


def test_a_burst_of_calls_learns_the_limit_before_it_is_all_sent(connect, server, background):
    server.rate_limit.set(100, clock=(clock := StoppedClock()))
    client = connect(clock=clock)
    calls = [background(client.projects.list) for _ in range(150)]
    eventually(lambda: queued(client) + sum(call.done() for call in calls) == 150)
    assert server.rate_limit.refused <= 3
    clock.time += 60
    assert all(call.result() for call in calls)


def test_two_clients_share_an_address(connect, server, background):
    server.rate_limit.set(100, clock=(clock := FastClock(20)))
    clients = connect(clock=clock), connect(clock=clock)
    assert all(call.result() for call in [background(client.projects.list) for client in clients * 90])
    # At first each may take the whole bucket for its own. `test_bucket.py` checks the share over a longer time.
    assert server.rate_limit.refused < server.rate_limit.admitted == 180


def test_tokens_go_to_stops_then_reads_then_writes_and_then_new_sessions(connect, server, session, background):
    client = connect(clock=(clock := StoppedClock()))
    project, handle = client.project(server.project_id), client.session(server.project_id, session.session_id)
    doomed = project.sessions.create()
    doomed.ensure_ready()  # which shows that its subagents have no sessions to look for
    drain(client, server, clock, per_minute=6)
    before, calls = len(server.received()), []
    for call in project.sessions.create, lambda: handle.update(name="new"), handle.get, doomed.delete:
        calls.append(background(call))
        eventually(lambda: queued(client) == len(calls))
    for call, seconds in zip(reversed(calls), [18, 18, 18, 60], strict=True):
        server.rate_limit.spend(6)
        clock.time += seconds  # 18 bring back one token and most reserves, but not a second token
        call.result()
    operations = [each.operation for each in server.received()[before:]]
    assert operations == ["delete_session", "get_session", "update_session", "create_session"]


def test_the_search_for_subagents_to_stop_is_as_urgent_as_a_stop(connect, server, session):
    client = connect(clock=(clock := StoppedClock()))
    drain(client, server, clock)
    clock.time += 1  # five tokens, which other reads must leave alone
    client.session(server.project_id, session.session_id).delete()
    assert [each.operation for each in server.received()[-2:]] == ["delete_session", "list_sessions"]


def test_a_steady_flow_of_reads_does_not_starve_a_new_session(connect, server, background):
    client = connect(clock=(clock := FastClock(20)))
    drain(client, server, clock)
    reads = [background(client.projects.list) for _ in range(150)]
    eventually(lambda: queued(client) > 50)
    client.project(server.project_id).sessions.create()
    assert not all(read.done() for read in reads)
    client.close()


def test_a_write_that_the_limit_refused_is_sent_again_whatever_retry_after_says(session, server):
    server.faults.fail("update_session", 429, body=REFUSAL, headers=EMPTY | {"Retry-After": "6000"}, times=2)
    assert session.update(name="new").name == "new"
    assert [each.status for each in server.received("update_session")] == [None, None, 200]


def test_an_upload_that_the_limit_refused_is_sent_again_whole(session, server):
    server.faults.fail("upload_file", 429, body=REFUSAL, headers=EMPTY)
    assert session.files.read_blob(session.files.upload(("a", b"abc" * 1000)).path) == b"abc" * 1000


@pytest.mark.parametrize(("body", "headers"), [(REFUSAL | {"message": "Slow down"}, EMPTY), (REFUSAL, {})])
def test_any_other_429_is_raised_and_slows_nothing(connect, server, body, headers):
    client = connect(clock=StoppedClock())
    server.faults.fail("list_projects", 429, body=body, headers=headers)
    with pytest.raises(RateLimitError):
        client.projects.list()
    assert len(client.projects.list()) == 1


@pytest.mark.parametrize(
    ("operation", "headers"),
    [
        ("list_messages", EMPTY | {"X-RateLimit-Limit": "600"}),
        ("get_session", {"X-RateLimit-Limit": "100", "X-RateLimit-Remaining": "0"}),
        ("get_session", EMPTY | {"X-RateLimit-Reset": "1798761600"}),
        ("get_session", EMPTY | {"X-RateLimit-Limit": "100, 100;w=60"}),
        ("get_session", EMPTY | {"X-RateLimit-Limit": "0"}),
    ],
)
def test_headers_about_another_limit_slow_nothing(connect, server, session, operation, headers):
    server.rate_limit.set(300)
    handle = connect(clock=StoppedClock()).session(server.project_id, session.session_id)
    server.faults.fail(operation, 400, headers=headers)
    with pytest.raises(ApiError):
        handle.messages() if operation == "list_messages" else handle.get()
    assert handle.get().session_id == session.session_id


def test_a_wait_for_a_token_outlasts_a_requests_timeout_and_a_boots(connect, server, session, background):
    client = connect(clock=(clock := FastClock(3)))
    drain(client, server, clock)  # a write now waits 4 s on that clock
    handle = client.with_options(timeout=1).session(server.project_id, session.session_id)
    boots = [background(handle.ensure_ready, ready_timeout=1) for _ in ("the sender", "one that shares its request")]
    assert all(boot.result().sandbox_id for boot in boots)
    assert len(server.received("start_session")) == 1


def test_a_key_that_expires_during_the_wait_is_not_sent(connect, server, background):
    client = connect(clock=(clock := StoppedClock()), api_key=lambda: server.api_key)
    drain(client, server, clock)
    call = background(client.projects.list)
    eventually(lambda: queued(client) == 1)
    server.faults.rotate_key()
    clock.time += 60
    assert call.result()
    assert [each.status for each in server.received()] == [200, 200]


def test_a_wait_for_a_token_counts_against_the_callers_timeout(connect, server, session):
    client = connect(clock=(clock := StoppedClock()))
    drain(client, server, clock)
    with pytest.raises(TurnTimeoutError, match="the prompt was not sent"):
        client.session(server.project_id, session.session_id).run("go", timeout=0.2)
    assert (queued(client), server.received("create_prompt")) == (0, [])


@pytest.mark.parametrize("call", [lambda session: session.get(), lambda session: session.run("go")])
def test_three_minutes_of_nothing_but_refusals_end_in_an_error(connect, server, session, call):
    handle = connect(clock=(clock := FastClock(300))).session(server.project_id, session.session_id)
    server.faults.fail("*", 429, body=REFUSAL, headers=EMPTY, times=None)
    before, began_at = len(server.received()), clock.now()
    with pytest.raises(RateLimitError, match="no request through for 180 s") as caught:
        call(handle)
    assert clock.now() - began_at >= 180
    assert (caught.value.was_sent, caught.value.retryable) == (False, True)
    assert len(server.received()) - before <= 45


def test_a_session_that_still_waits_for_its_token_needs_no_stop(connect, server, background):
    client = connect(clock=(clock := StoppedClock()))
    drain(client, server, clock)
    creations = [background(client.project(server.project_id).sessions.create) for _ in range(5)]
    eventually(lambda: queued(client) == 5)
    client.close()
    assert {type(each.exception()) for each in creations} == {ClientClosedError}
    assert [each.operation for each in server.received()] == ["list_projects"]
