"""Retries, errors and the client's options."""

import asyncio
import copy
import logging
import pickle

import httpx
import pytest

import beeuni
from beeuni import ApiError, NetworkError, NotFoundError, RequestTimeoutError
from beeuni_client.api.projects import get_project
from support.clocks import SkippingClock


@pytest.mark.parametrize("fault", [502, 503, 504, "drop"])
def test_a_read_is_retried_twice(connect, server, fault, caplog):
    caplog.set_level(logging.INFO, "beeuni")
    clock, seen = SkippingClock(), []
    project = connect(clock=clock, on_error=seen.append).project(server.project_id)

    def break_reads(times):
        server.faults.drop("get_project", times=times) if fault == "drop" else server.faults.fail(
            "get_project", fault, times=times
        )

    break_reads(2)
    assert project.get().project_id == server.project_id
    assert (clock.pauses, seen) == ([0.25, 0.5], [])
    assert f"retrying /projects/{server.project_id} in 0.25 s after" in caplog.text
    break_reads(3)
    with pytest.raises(NetworkError if fault == "drop" else ApiError) as caught:
        project.get()
    assert (len(server.received("get_project")), seen) == (6, [caught.value])


@pytest.mark.parametrize("status", [400, 401, 408, 429, 500, 501, 520])
def test_no_other_failure_of_a_read_is_retried(project, server, status):
    server.faults.fail("get_project", status)
    with pytest.raises(ApiError) as caught:
        project.get()
    assert (caught.value.status, caught.value.code, len(server.received())) == (status, str(status), 1)


@pytest.mark.parametrize(
    ("method", "operation"), [("stop", "stop_session"), ("delete", "delete_session"), ("abort", "abort_conversation")]
)
def test_a_write_is_never_retried(session, server, method, operation):
    server.faults.fail(operation, 503)
    server.faults.drop(operation)
    for _ in range(2):
        with pytest.raises(ApiError):
            getattr(session, method)()
    assert len(server.received(operation)) == 2


def test_a_401_is_sent_again_once_if_the_token_has_changed(connect, server):
    tokens = iter([server.api_key, server.faults.rotate_key(), "old", "older"])
    client = connect(api_key=lambda: next(tokens))
    assert len(client.projects.list()) == 1
    with pytest.raises(ApiError) as caught:
        client.projects.list()
    assert (caught.value.status, [exchange.status for exchange in server.received()]) == (401, [401, 200, 401, 401])


def test_a_token_function_may_be_async_on_the_async_client_only(connect, server, flavour):
    async def token():
        return server.api_key

    if flavour == "async":
        assert len(connect(api_key=token).projects.list()) == 1
    else:
        with pytest.raises(TypeError, match="use AsyncBeeuni"):
            connect(api_key=token).projects.list()


@pytest.mark.parametrize(
    ("status", "body", "kind", "code", "message"),
    [
        (400, {"error": "Prose", "code": "a", "error_code": "b"}, beeuni.ApiError, "b", "Prose"),
        (400, {"error": True, "message": "Invalid"}, beeuni.ApiError, "400", "Invalid"),
        (400, {"detail": {"message": "Nested", "error_code": "c"}}, beeuni.ApiError, "c", "Nested"),
        (400, ["not", "an", "object"], beeuni.ApiError, "400", "HTTP 400: Bad Request"),
        (
            402,
            {"error": "No credits", "code": "insufficient_credits"},
            beeuni.BillingError,
            "insufficient_credits",
            "No credits",
        ),
        (404, {"data": {"message": "Gone"}}, beeuni.NotFoundError, "404", "Gone"),
        (429, {"error": "rate_limit_exceeded", "message": "Slow"}, beeuni.RateLimitError, "429", "Slow"),
        (431, "", beeuni.RequestTooLargeError, "431", "HTTP 431: Request Header Fields Too Large"),
        (520, "<h1>Origin error</h1>" * 999, beeuni.ApiError, "520", "HTTP 520"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_are_typed_and_survive_pickling_without_the_token(project, server, status, body, kind, code, message):
    server.faults.fail("get_project", status, body=body, headers={"Retry-After": "7"})
    with pytest.raises(ApiError) as caught:
        project.get()
    raised, pickled = caught.value, pickle.dumps(caught.value)
    assert server.api_key.encode() not in pickled
    for error in (raised, pickle.loads(pickled), copy.deepcopy(raised)):
        assert (type(error), error.status, error.code, error.message, str(error)) == (
            kind,
            status,
            code,
            message,
            message,
        )
        assert error.body == (body[:500] if isinstance(body, str) else body)
        assert error.request_id == raised.response.headers["x-request-id"]
        assert error.url == server.base_url + error.endpoint
        assert status != 429 or error.retry_after == 7
        assert status != 402 or error.detail["message"] == "No credits"
        assert status != 431 or "fewer files" in error.detail["suggestion"]


def test_a_turn_error_pickles_with_its_result(session, agent):
    agent.script = [beeuni.testing.Say("Hm."), beeuni.testing.Tool("bash", ask=True)]
    with pytest.raises(beeuni.InputRequiredError) as caught:
        session.run("go")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.receipt, error.permissions) == (
        "INPUT_REQUIRED",
        caught.value.receipt,
        caught.value.permissions,
    )


@pytest.mark.parametrize(("body", "message"), [({"name": "x"}, "'project_id'"), ("<html>", "get_project")])
def test_a_reply_that_breaks_the_spec_is_an_api_error(project, server, body, message):
    server.faults.fail("get_project", 200, body=body)
    with pytest.raises(ApiError, match=message) as caught:
        project.get()
    assert caught.value.code == "INVALID_RESPONSE"


def test_unknown_fields_and_values_arrive(project, server):
    server.faults.fail("get_project", 200, body={"project_id": "p", "name": "n", "status": "frozen", "new": [1]})
    info = project.get()
    assert (info.status, info.additional_properties, info.repo_url) == ("frozen", {"new": [1]}, None)


def test_a_timeout_says_what_timed_out_and_is_not_retried(client, server):
    server.faults.stall("list_projects")
    with pytest.raises(RequestTimeoutError) as caught:
        client.with_options(timeout=0.2).projects.list()
    assert (caught.value.code, caught.value.timeout, caught.value.endpoint) == ("TIMEOUT", 0.2, "/projects")
    assert (client.timeout, len(server.received())) == (30, 1)


def test_a_redirect_is_not_followed(project, server):
    server.faults.fail("get_project", 307, headers={"Location": f"{server.base_url}/projects"})
    with pytest.raises(ApiError) as caught:
        project.get()
    assert (caught.value.status, len(server.received())) == (307, 1)


def test_an_id_stays_one_segment_of_the_path(client, server):
    with pytest.raises(NotFoundError, match="project not found"):
        client.project(f"{server.project_id}/../{server.project_id}?x#y").get()


def test_raw_runs_any_endpoint_with_the_same_auth_retries_and_errors(client, server, flavour):
    call = get_project.sync if flavour == "sync" else client.wrap(get_project.asyncio)
    raw = getattr(client, "target", client).raw
    server.faults.fail("get_project", 503)
    assert call(server.project_id, client=raw).project_id == server.project_id
    with pytest.raises(NotFoundError):
        call("other", client=raw)


def test_raw_never_opens_a_connection_of_its_own(client, server, flavour):
    for_the_other_client = get_project.asyncio if flavour == "sync" else get_project.sync
    with pytest.raises(TypeError, match="endpoint's"):
        asyncio.run(for_the_other_client(server.project_id, client=client.raw))
    with pytest.raises(TypeError, match="with_options"):
        client.raw.with_timeout(httpx.Timeout(5))


def test_a_users_http_client_carries_every_request_and_stays_open(connect, server, flavour):
    http = (httpx.Client if flavour == "sync" else httpx.AsyncClient)(headers={"X-Team": "a"})
    client = connect(http_client=http)
    client.project(server.project_id).sessions.create().run("hi")
    client.close()
    assert not http.is_closed
    http.close() if flavour == "sync" else client.wrap(http.aclose)()
    assert {"stream_events", "start_session", "create_prompt"} <= {exchange.operation for exchange in server.received()}
    assert {exchange.headers.get("x-team") for exchange in server.received()} == {"a"}


def test_no_log_or_repr_holds_the_token(connect, server, caplog):
    caplog.set_level(logging.DEBUG)
    client = connect()
    server.faults.fail("*", 503, times=2)
    session = client.project(server.project_id).sessions.create()
    result = session.run("hi")
    assert "retrying" in caplog.text
    assert server.api_key not in f"{caplog.text}{client!r}{session!r}{result!r}{client.raw!r}"


def test_a_broken_on_error_does_not_hide_the_error(connect, caplog):
    with pytest.raises(NotFoundError):
        connect(on_error=lambda error: 1 / 0).project("other").get()
    assert "ZeroDivisionError" in caplog.text
