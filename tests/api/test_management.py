"""Lifecycle, configuration, scope, keys, people, links, reminders and records."""

import asyncio
import json
import logging
import pickle
import traceback
import uuid
from datetime import UTC, datetime, timedelta
from enum import Enum
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx
import pytest
from dateutil import tz

import beeuni
from beeuni import ApiError, NetworkError, RuntimeUnavailableError, SessionNotReadyError
from beeuni.testing import Gate, Say


def refusal(call, *args, **kwargs):
    with pytest.raises(ApiError) as caught:
        call(*args, **kwargs)
    return caught.value


def test_create_sends_its_options_and_files(project, server):
    options = {
        "secrets": [],
        "inherit_unbound": False,
        "runtime_context": {"a.b": 1},
        "sandbox_slug": "s",
        "provider": "p",
    }
    session = project.sessions.create(
        **options,
        connector_bindings={"gh": "c"},
        provider_secret_pools={"x": []},
        initial_prompt="Read",
        files=[("a", b"1")],
    )
    [sent] = (request.json for request in server.received("create_session"))
    assert options.items() <= sent.items()
    assert [part["type"] for part in sent["pending_prompt"]["parts"]] == ["text", "file"]
    assert (session.scope().connector_bindings["gh"].connection_id, len(server.uploads.ids())) == ("c", 1)


def test_a_warm_session_is_reused_and_hidden_until_its_first_prompt(project, server):
    warm = project.sessions.ensure_warm()
    assert project.sessions.ensure_warm().session_id == warm.session_id
    assert list(project.sessions.list()) == []
    warm.run("hi")
    assert [info.session_id for info in project.sessions.list()] == [warm.session_id]
    server.values.funded = False
    assert refusal(project.sessions.ensure_warm).code == "WARM_SESSION_UNAVAILABLE"
    error = refusal(project.sessions.create)
    assert (beeuni.is_billing_error(error), beeuni.classify_send_error(error)) == (True, "billing")
    assert beeuni.format_billing_error_for_ui(error).alert_subtitle == "the account has no credit"


def test_restart_ends_a_cooldown(project, server):
    server.values.start_cooldowns = [120]
    server.faults.fail_boot()
    session = project.sessions.create()
    start = session.start(wait=5)
    assert (start.stage, start.action, start.boot.actively_starting) == ("starting", "cooling_down", False)
    assert start.failure.evidence.next_retry_at > start.observed_at
    with pytest.raises(RuntimeUnavailableError):
        session.ensure_ready(ready_timeout=0.05)
    assert session.restart().status == "provisioning"
    assert session.run("hi").text.endswith("hi")


def test_reload_and_the_three_kinds_of_stale(session, server):
    session.ensure_ready()
    assert session.config_state().stale is False
    server.values.config_version, server.values.config_error = "2", "bad manifest"
    assert session.reload_config().release.fallback_reason == "bad manifest"
    assert session.config_state().stale is True
    server.values.config_error, events = None, []
    assert session.reload_config_stream(events.append, refresh_repo=False).workspace_checkout == "not-requested"
    assert [event.phase for event in events] == [
        "checking-session",
        "compiling-config",
        "applying-config",
        "confirming-config",
    ]
    session.ensure_ready()
    assert session.config_state().stale is False
    session.stop()
    assert session.config_state().stale is None


def test_an_error_within_the_stream_has_its_class(session, server):
    frame = {"type": "error", "error": "Top up", "status": 402}
    server.faults.fail("stream_config_reload", 200, body=f"data: {json.dumps(frame)}\n\n")
    error = refusal(session.reload_config_stream, print)
    assert (type(error), error.code, error.detail["message"]) == (beeuni.BillingError, "402", "Top up")


def test_a_restarted_runtime_keeps_its_health_previews_and_streams(session, server):
    with session.stream() as events:
        url = session.preview_url(3000)
        for change in session.reload_config, lambda: session.change_model("a/b"):
            change()
            assert (session.health().status != 0, session.preview_url(3000)) == (True, url)
        server.faults.restart_runtime(session.session_id)
        assert any(event.type == "stream.gap" for event in events)
    for operation, call in ("stop_session", session.stop), ("delete_session", session.delete):
        session.ensure_ready()
        server.faults.fail(operation, 403)
        assert (refusal(call).status, session.health().ok) == (403, True)


def test_a_busy_session_refuses_within_the_stream(session, server, agent):
    agent.script = [Say("begun", Gate())]
    with session.run_stream("go") as turn:
        next(iter(turn.text_stream))
    for error in refusal(session.reload_config_stream, print), refusal(session.reload_config), refusal(session.compact):
        assert (error.status, error.code) == (409, "SESSION_BUSY")
    assert session.reload_config(force=True).turn_ended
    server.faults.fail("stream_config_reload", 200)
    assert isinstance(refusal(session.reload_config_stream, print), NetworkError)


def test_the_call_then_the_handle_then_the_session_choose_the_model(project, client, server, agent):
    agent.script = lambda prompt: [Say(f"{prompt.model} {prompt.agent}")]
    session = client.session(server.project_id, project.sessions.create(model="s/m", agent="stored").session_id)
    assert session.run("x").text == "s/m stored"
    session.set_model("h/m")
    session.set_agent("handle")
    assert [session.run("x", model="c/m", agent="call").text, session.run("x").text] == ["c/m call", "h/m handle"]
    assert len(server.received("get_session")) == 1
    session.set_model(None)
    assert session.change_model("new/m").applied_live
    assert session.run("x").text == "new/m handle"
    session.stop()
    assert not session.change_model("later/m").applied_live
    server.values.can_manage = False
    assert refusal(session.change_model, "a/b").status == 403


def test_scope_keeps_omitted_null_and_empty_apart(session, server):
    server.values.connector_defaults = {"gh": "default"}
    inherited = session.scope()
    assert (inherited.secrets_allowlist, inherited.connector_bindings_configured) == (None, False)
    assert list(session.rescope(secrets=[]).connector_bindings) == ["gh"]
    emptied = session.rescope(connector_bindings={})
    assert (emptied.secrets_allowlist, emptied.connector_bindings, emptied.dropped_bindings) == ([], {}, ["gh"])
    assert session.rescope(connector_bindings=inherited.connector_bindings).connector_bindings_configured
    assert session.rescope(secrets=None, connector_bindings=None).connector_bindings == inherited.connector_bindings
    assert [request.json for request in server.received("set_scope")][1::2] == [
        {"connector_bindings": {}},
        {"secrets": None, "connector_bindings": None},
    ]


def test_secrets_and_pools(client, session, server, caplog):
    caplog.set_level(logging.DEBUG)
    secrets, pool, account, user = (
        client.accounts.secret_resources,
        session.provider_secret_pool,
        server.account_id,
        uuid.uuid4(),
    )
    secret = secrets.create(
        account, label="k", provider_id="p", name="K", value="hunter2\n", project_id=server.project_id
    )
    [request] = server.received("create_secret")
    assert request.json["value"] == "hunter2"
    assert "hunter2" not in f"{secret} {beeuni.models.SecretCreate.from_dict(request.json)} {request} {caplog.text}"
    assert (secrets.list(account), secrets.list(account, project_id=server.project_id)) == ([], [secret])
    assert str(user) in secrets.set_access(account, secret.secret_id, "members", [user]).granted_user_ids
    assert pool.set("p", [secret.secret_id]).secret_ids == pool.get("p").secret_ids == [secret.secret_id]
    assert [pool.set("p", [])] == pool.list().pools
    assert (pool.set("p", None).configured, pool.list().pools) == (False, [])


def test_a_secret_that_the_server_echoes_is_in_no_error_or_log(connect, server, read_share, caplog):
    caplog.set_level(logging.INFO)
    secret, reported = "hunter2", []
    server.faults.fail("create_secret", 400, body={"error": f"invalid value {secret}"})
    server.faults.fail("get_shared_transcript", 503, body={"error": f"no {secret}"})
    create = connect(on_error=lambda error: reported.append(str(error))).accounts.secret_resources.create
    error = refusal(create, server.account_id, label="k", provider_id="p", name="K", value=secret)
    assert refusal(read_share, secret, base_url=server.base_url).status == 404
    assert (reported, error.response, error.body) == (["invalid value ***"], None, None)
    assert ("retrying" in caplog.text, secret in caplog.text) == (True, False)


def test_a_member_of_an_enum_is_sent_as_its_value(project, session, server):
    words = Enum("Words", {"ME": "me", "KEY": "KEY"}, type=str)
    assert session.rescope(secrets=[words.KEY]).secrets_allowlist == ["KEY"]
    assert session.provider_secret_pool.get(words.ME).provider_id == "me"
    assert [info.session_id for info in project.sessions.list(started_by=words.ME)] == [session.session_id]


def test_people_and_notifications(session, server):
    server.values.members = [{"user_id": f"u{number}"} for number in range(25)]
    assert not session.participants().multi_user
    assert session.set_sharing("members", member_ids=["u3"]).visibility == "restricted"
    assert [each.is_viewer for each in session.participants().participants] == [True, False]
    session.set_sharing("project")
    assert (len(session.participants().participants), session.participants().total) == (20, 26)
    prompt = session.run("hi").receipt.message_id
    assert session.message_authors().authors[prompt].kind == "member"
    assert [session.watch(), session.set_watch(False), session.watch()] == [True, False, False]
    assert refusal(session.presence, tab_id=uuid.uuid4(), active=True).status == 403
    server.values.logged_in, server.values.features = True, {}
    assert session.presence(tab_id=uuid.uuid4(), active=True, alerts=True).awake_until
    for call in session.watch, session.reminders.list, session.provider_secret_pool.list:
        assert refusal(call).code == "feature_disabled"


def test_a_public_link_expires_unless_it_is_asked_not_to(session):
    shares, before = session.public_shares, datetime.now(UTC)
    assert timedelta(days=7) <= shares.create(port=5000).expires_at - before < timedelta(days=7, minutes=1)
    for wanted in "never", timedelta(days=30):
        lasting = shares.create(transcript=True, expires_at=wanted)
        assert (lasting.expires_at is None) == (wanted == "never")
        assert refusal(shares.create, transcript=True).code == "SHARE_EXISTS"
        assert shares.create(transcript=True, expires_at=wanted) == lasting
        shares.revoke(lasting.share_id)
    shares.create(transcript=True)
    assert refusal(shares.create, transcript=True, expires_at="never").code == "SHARE_EXISTS"


def test_the_key_of_a_deleted_session_says_so(project, server):
    project.sessions.create(idempotency_key="job").delete()
    errors = [refusal(project.sessions.create, idempotency_key="job")]
    server.faults.fail("create_session", 409, body={"error": "taken", "code": "session_already_exists"})
    server.faults.fail("list_sessions", 403)
    errors.append(refusal(project.sessions.create, idempotency_key="job"))
    assert {(error.status, error.code, error.retryable) for error in errors} == {
        (409, "IDEMPOTENCY_KEY_SESSION_DELETED", False)
    }
    server.faults.fail("create_session", 500)
    assert refusal(project.sessions.create, idempotency_key="another job").retryable


def test_a_public_link_needs_no_key_and_its_token_stays_secret(session, server, read_share, caplog):
    caplog.set_level(logging.INFO)
    shares = session.public_shares
    session.run("hi")
    share = shares.create(transcript=True, expires_at=timedelta(hours=1))
    assert shares.create(transcript=True) == share
    assert (shares.create(file=Path("a/b")).file_path, shares.create(port=5000).port) == ("/workspace/a/b", 5000)
    assert beeuni.find_active_transcript_share(shares.list()) == share
    assert beeuni.find_active_transcript_share(shares.list(), share.expires_at) is None
    assert read_share(share.public_token, base_url=server.base_url).messages[0].text == "hi"
    assert "authorization" not in server.received("get_shared_transcript")[0].headers
    assert beeuni.find_active_transcript_share([shares.revoke(share.share_id)]) is None
    server.faults.fail("get_shared_transcript", 503)
    server.faults.drop("revoke_share")
    errors = refusal(read_share, share.public_token, base_url=server.base_url), refusal(shares.revoke, share.share_id)
    assert errors[0].status == 410
    shown = f"{share} {caplog.text} {[(traceback.format_exception(each), pickle.dumps(each)) for each in errors]}"
    assert [secret for secret in (share.public_token, share.share_id) if secret in shown] == []


def test_reminders(session, server):
    reminders, at = session.reminders, datetime.now(ZoneInfo("Asia/Tokyo")).replace(microsecond=0) + timedelta(days=1)
    once, hourly = reminders.create("once", at=at), reminders.create("hourly", every=timedelta(hours=1), after=60)
    cron = reminders.create("cron", cron="0 9 * * *", timezone=ZoneInfo("Asia/Tokyo"))
    assert (once.next_fire_at, hourly.every_seconds, cron.timezone) == (at.astimezone(UTC), 3600, "Asia/Tokyo")
    in_utc = reminders.create("cron", cron="0 9 * * *", timezone=once.created_at.tzinfo)
    assert in_utc.timezone == "UTC"
    reminders.remove(in_utc.id)
    reminders.update(hourly.id, enabled=False)
    reminders.remove(cron.id)
    server.fire_reminders(session.session_id)
    session.run("last")
    assert [each.state for each in reminders.list()] == ["done", "paused"]
    assert [each.text for each in session.transcript().messages if each.role == "user"] == ["once", "last"]


def test_records_never_start_the_sandbox(session, server):
    values = server.values
    assert (session.voice_transcript().turns, session.model_usage().latest) == ([], None)
    values.cost = {
        "total_cost": 1.5,
        "ledger_entries": [{"kind": kind, "id": "1", "cost": 1} for kind in ("llm", "new")],
    }
    values.model_usage = {"turns": {"msg": {"served_models": ["b"], "fallback_from": "a", "billed_cost": 1}}}
    values.voice_turns = [{"role": "user", "text": text} for text in "ab"]
    values.audit_events = [{"event_id": name, "action": "x"} for name in "ab"]
    assert [type(each).__name__ for each in session.cost().ledger_entries] == ["LlmCharge", "UnknownCharge"]
    assert session.model_usage().turns["msg"].fallback_from == "a"
    assert session.voice_transcript(cursor=session.voice_transcript(limit=1).cursor).turns[0].text == "b"
    assert session.audit(1, cursor=session.audit(1).next_cursor).events[0].event_id == "b"
    assert not server.received("start_session")


def test_health_never_raises_and_previews_need_a_ready_handle(session, server):
    assert session.health() == beeuni.HealthReport(0, False, None, "")
    for call, argument in (session.preview_url, 3000), (session.proxy_url, "http://localhost:3000"):
        with pytest.raises(SessionNotReadyError):
            call(argument)
    server.values.preview_url_template = "https://p{port}-{sandbox}.example.com"
    origin = f"https://p3000-{session.ensure_ready().sandbox_id.replace('_', '-')}.example.com"
    assert session.preview_url(session.previews()[0].port, "a b") == f"{origin}/a%20b"
    for url in (
        "(http://localhost:3000/x?y#z).",
        "http://127.0.0.1:8000/proxy/3000/x?y#z",
        "https://h/v1/p/other/3000/x?y#z",
    ):
        assert session.proxy_url(url) == f"{origin}/x?y#z"
    for url in None, "http://localhost:22/", "http://localhost:3000/settings", "http://localhost:3000@example.com":
        assert session.proxy_url(url) == url
    assert session.health().health.runtime_ready
    server.faults.fail("get_health", 500)
    assert (session.health().status, session.health().ok) == (500, True)
    server.faults.drop("get_health", times=None)
    assert session.health().status == 0


def test_bad_input_is_named_before_any_request(connect, client, project, session, server):
    shares, reminders, naive, before = (
        session.public_shares,
        session.reminders,
        datetime(2099, 1, 1),
        len(server.received()),
    )
    cases = [
        ("labels", lambda: project.sessions.list(labels="a")),
        ("started_by", lambda: project.sessions.list_page(started_by="you")),
        ("metadata", lambda: session.update(metadata={"a": float("nan")})),
        ("metadata", lambda: session.update(metadata={"a": naive})),
        ("metadata", lambda: session.update(metadata={"a": [{1: "a", "1": "b"}]})),
        ("name", session.update),
        ("model", lambda: session.change_model("a b/c")),
        ("on_progress", lambda: session.ensure_ready(on_progress="x")),
        ("on_error", lambda: connect(on_error="x")),
        ("event_transport", lambda: connect(event_transport=3)),
        ("capability", lambda: beeuni.runtime_supports([], "rewind")),
        ("expires_at", lambda: shares.create(port=1, expires_at=timedelta(days=-1))),
        ("timezone", lambda: reminders.create("x", cron="0 9 * * *", timezone=tz.gettz("Europe/Paris"))),
        ("parts", lambda: session.prompts.create([{"type": "text", "text": 5}])),
        ("attachment_id", lambda: session.prompts.create([{"type": "file", "mime": "a/b", "attachment_id": 5}])),
        ("runtime_context", lambda: project.sessions.create(runtime_context={"a": []})),
        ("model", lambda: session.change_model("opus")),
        ("secrets", lambda: session.rescope(secrets="KEY")),
        ("connector_bindings", lambda: session.rescope(connector_bindings={"gh": None})),
        ("transcript", shares.create),
        ("port", lambda: shares.create(transcript=True, port=1)),
        ("expires_at", lambda: shares.create(port=1, expires_at=naive)),
        ("^at", lambda: reminders.create("x", at=naive)),
        ("every", lambda: reminders.create("x", every=5)),
        ("schedule", lambda: reminders.create("x")),
        ("member_ids", lambda: session.set_sharing("project", member_ids=["u"])),
        ("watching", lambda: session.set_watch("false")),
        ("parts", lambda: session.prompts.create([{"type": "text", "text": "a", "txet": "b"}])),
        ("user_ids", lambda: client.accounts.secret_resources.set_access("a", "s", "project", ["u"])),
    ]
    for name, call in cases:
        with pytest.raises((ValueError, TypeError), match=name):
            call()
    assert len(server.received()) == before


def test_five_failed_boots_in_a_row_fail_until_a_restart(project, server):
    server.values.start_cooldowns = [0]
    server.faults.fail_boot(times=5)
    session = project.sessions.create()
    last = [session.start(wait=5) for _ in range(6)][-1]
    assert (last.stage, last.retriable, last.failure.evidence.attempts) == ("failed", False, 5)
    assert "5 times" in last.failure.message
    session.restart()
    assert session.start(wait=5).stage == "ready"


def test_a_client_reads_the_domain_for_previews_once(connect, server):
    server.values.preview_url_template = "https://p{port}-{sandbox}.example.com"
    sessions = connect().project(server.project_id).sessions
    server.faults.fail("get_proxy_config", 400)
    handles = [sessions.create() for _ in range(3)]
    for session in handles:
        session.ensure_ready()
    assert all(session.preview_url(3000).endswith(".example.com/") for session in handles)
    assert len(server.received("get_proxy_config")) == 2


def test_a_preview_url_without_a_domain_for_previews(session, server, connect, flavour):
    sandbox, port = session.ensure_ready().sandbox_id, httpx.URL(server.base_url).port
    label = sandbox.lower().replace("_", "-")
    assert session.preview_url(3000, "/docs") == f"http://p3000-{label}.localhost:{port}/docs"

    def to_the_server(request):
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=port)
        request.headers["host"] = request.url.netloc.decode()
        return None if flavour == "sync" else asyncio.sleep(0)

    http = (httpx.Client if flavour == "sync" else httpx.AsyncClient)(event_hooks={"request": [to_the_server]})
    remote = connect(base_url="https://beeuni.invalid", http_client=http).session(server.project_id, session.session_id)
    remote.ensure_ready()
    assert remote.preview_url(3000, "/docs") == f"https://beeuni.invalid/v1/p/{sandbox}/3000/docs"
    http.close() if flavour == "sync" else remote.wrap(http.aclose)()
