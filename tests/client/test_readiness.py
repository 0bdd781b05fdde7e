"""Creating, booting and stopping."""

import pytest

from beeuni import ApiError, BillingError, NotFoundError, RuntimeUnavailableError, TurnTimeoutError
from beeuni.testing import Gate
from support.clocks import SkippingClock

STARTING = {"stage": "starting", "retriable": True, "reason": "runtime_wake_cooldown", "boot": {"phase": "resuming"}}


def test_a_running_session_takes_one_poll(session, server):
    runtime = session.ensure_ready()
    assert runtime.runtime_url == f"{server.base_url}/p/{runtime.sandbox_id}/8000"
    assert runtime.runtime_session_id == session.get().runtime_session_id
    assert [exchange.query for exchange in server.received("start_session")] == [[("wait_ms", "30000")]]


def test_polling_rides_out_a_slow_boot_and_reports_progress(connect, server):
    clock, phases = SkippingClock(), []
    session = connect(clock=clock).project(server.project_id).sessions.create()
    server.faults.fail("start_session", 404)
    server.faults.fail("start_session", 200, body=STARTING)
    server.faults.fail("start_session", 429)
    server.faults.drop("start_session")
    session.ensure_ready(on_progress=lambda start: phases.append(start.boot.phase))
    assert (phases, clock.pauses) == (["resuming", "ready"], [1, 1, 1, 1])


def test_the_deprecated_name_of_the_root_conversation_is_read(session, server):
    ready = {"stage": "ready", "retriable": False, "opencode_session_id": "ses_1", "sandbox": {"external_id": "x"}}
    server.faults.fail("start_session", 200, body=ready)
    assert session.ensure_ready().runtime_session_id == "ses_1"


def test_concurrent_callers_share_one_request(client, session, server, background):
    gate, entered = Gate(), []
    server.faults.delay("start_session", gate)
    first = background(session.ensure_ready)
    gate.wait_until_reached()
    for _ in range(3):
        with pytest.raises(RuntimeUnavailableError):
            client.session(session.project_id, session.session_id).ensure_ready(ready_timeout=0.02)
        entered.append(len(server.received("start_session")))
    gate.open()
    assert (first.result().sandbox_id.startswith("sbx_"), entered) == (True, [1, 1, 1])


def test_a_caller_that_gives_up_does_not_fail_those_who_share_its_request(session, server, background):
    gate = Gate()
    server.faults.delay("start_session", gate)
    impatient = background(session.ensure_ready, ready_timeout=0.3)
    gate.wait_until_reached()
    assert session.ensure_ready().runtime_session_id
    assert isinstance(impatient.exception(), RuntimeUnavailableError)


def test_a_boot_that_takes_too_long_names_the_session_and_can_be_awaited_again(project, server):
    boot = Gate()
    server.faults.slow_boot(boot)
    session = project.sessions.create()
    with pytest.raises(RuntimeUnavailableError, match=session.session_id) as caught:
        session.ensure_ready(ready_timeout=0.2)
    assert (caught.value.code, caught.value.session_id) == ("RUNTIME_UNAVAILABLE", session.session_id)
    with pytest.raises(TurnTimeoutError, match="the prompt was not sent") as timed_out:
        session.run("hi", timeout=0.2)
    assert timed_out.value.receipt is None
    boot.open()
    assert session.ensure_ready().sandbox_id


def test_a_failed_boot_is_raised_at_once_with_its_cause(session, server):
    failed = {"stage": "failed", "retriable": False, "failure": {"message": "no capacity"}}
    server.faults.fail("start_session", 200, body=failed)
    with pytest.raises(RuntimeUnavailableError, match=f"{session.session_id} did not boot: no capacity") as caught:
        session.run("hi")
    assert (caught.value.start.stage, len(server.received("start_session"))) == ("failed", 1)


def test_a_refusal_to_start_is_not_polled(session, server):
    server.faults.fail("start_session", 402)
    with pytest.raises(BillingError):
        session.ensure_ready()


def test_a_stale_address_is_resolved_again_once(session, server):
    old = session.ensure_ready()
    server.faults.move_runtime(session.session_id)
    assert session.messages().messages == []
    assert session.ensure_ready().sandbox_id != old.sandbox_id
    server.faults.fail("list_messages", 404, body={"error": "sandbox not found"}, times=None)
    with pytest.raises(NotFoundError):
        session.messages()
    assert len(server.received("list_messages")) == 4


def test_leaving_with_stops_only_a_handle_from_create(client, project):
    with project.sessions.create(labels=[" a ", "a"], idempotency_key="ticket-1") as created:
        created.ensure_ready()
        joined = project.sessions.create(idempotency_key="ticket-1")
        assert (joined.session_id, joined.info.labels) == (created.session_id, ["a"])
        with client.session(created.project_id, created.session_id):
            pass
        assert created.get().status == "running"
    assert created.get().status == "stopped"
    created.stop()


def test_a_key_names_the_same_session_in_every_release(connect, server):
    with pytest.raises(NotFoundError):
        connect().project("p").sessions.create(idempotency_key="ticket-1")
    assert server.received()[-1].json["session_id"] == "384ac345-4da5-4589-8dd0-7dcd865d18cc"


def test_an_exception_during_the_boot_still_stops_the_sandbox(project, server, background):
    boot, refused = Gate(), Gate()
    server.faults.slow_boot(boot)
    server.faults.delay("start_session", refused)
    session = project.sessions.create()

    def interrupted():
        with session:
            raise ZeroDivisionError

    leaving = background(interrupted)
    refused.wait_until_reached()
    boot.open()
    refused.open()
    assert isinstance(leaving.exception(), ZeroDivisionError)
    assert session.get().status == "stopped"
    assert [exchange.status for exchange in server.received("stop_session")] == [409, 200]


def test_a_failure_to_stop_does_not_hide_the_blocks_own_error(project, server):
    server.faults.fail("stop_session", 403)
    with pytest.raises(ZeroDivisionError) as caught, project.sessions.create():
        raise ZeroDivisionError
    assert "may still be running" in caught.value.__notes__[0]


def test_a_session_deleted_inside_its_block_is_gone(project):
    with project.sessions.create() as session:
        session.delete()
    for call in (session.get, session.stop, session.ensure_ready):
        with pytest.raises(NotFoundError):
            call()


def test_create_makes_one_session_through_lost_replies_and_a_202(project, server):
    server.faults.drop("create_session", after=True)
    server.faults.fail("create_session", 202, body={"status": "pending"})
    server.faults.fail("create_session", 503, after=True)
    with project.sessions.create() as session:
        posts = server.received("create_session")
    assert (len(posts), len({post.headers["idempotency-key"] for post in posts})) == (4, 1)
    assert session.get().status == "stopped"


def test_a_create_that_gives_up_names_the_session(connect, server):
    server.faults.drop("create_session", after=True, times=None)
    with pytest.raises(ApiError) as caught:
        connect(clock=SkippingClock()).project(server.project_id).sessions.create()
    assert f"session {server.received()[0].json['session_id']} may have been created" in caught.value.__notes__


def test_an_initial_prompt_runs_before_the_next(project):
    session = project.sessions.create(initial_prompt="first")
    assert session.run("second").text.endswith("second")
    assert [message.parts[0].text for message in session.messages().messages[::2]] == ["first", "second"]


STOPPED = {"stage": "stopped", "retriable": False}


def test_a_call_that_meets_another_holders_stop_wakes_the_session_again(session, server):
    server.faults.fail("start_session", 200, body=STOPPED)
    assert session.run("hi").text.endswith("hi")


def test_a_call_that_meets_its_own_clients_stop_does_not(session, server, background):
    session.ensure_ready()
    server.faults.delay("stop_session", stopped := Gate(), after=True)
    stopping = background(session.stop)
    stopped.wait_until_reached()
    server.faults.fail("start_session", 200, body=STOPPED)
    with pytest.raises(RuntimeUnavailableError, match="it is stopped"):
        session.run("hi")
    stopped.open()
    stopping.result()
    assert session.get().status == "stopped"
