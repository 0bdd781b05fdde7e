"""`project.attachments.upload`, with a fault at every step of both transports."""

import itertools
import json
import logging
import pickle
import traceback

import httpx
import pytest

from beeuni import ApiError, BillingError, Clock, NetworkError, RateLimitError, RequestTimeoutError
from beeuni.testing import FastClock
from beeuni.uploads import UploadHandle
from support.clocks import SkippingClock
from support.files import CHUNK, MIB, cut_connections, noise, operations

DATA = noise(2 * CHUNK + 7)
FILE = ("data.csv", DATA)
STEPS = ["begin", "bytes", "complete"]


class JumpingClock(SkippingClock):
    """Jumps over each backoff, but not over completion's timeout."""

    def real_seconds(self, seconds):
        return seconds if seconds > 60 else super().real_seconds(seconds)


@pytest.fixture
def uploads(project):
    return project.attachments


def operation_of(step, transport):
    return {"begin": "create_upload", "bytes": transport, "complete": "complete_upload"}[step]


def coded(code):
    return {"error": "refused", "code": f"attachment_{code}"}


def test_the_bytes_arrive_and_progress_counts_them(server, uploads, transport):
    seen, handles = [], []
    record = uploads.upload(FILE, on_progress=lambda *progress: seen.append(progress), on_upload=handles.append)
    assert (record.filename, record.mime, record.size) == ("data.csv", "text/csv", len(DATA))
    assert server.uploads.read(record.attachment_id) == DATA
    assert (seen[0], seen[-1], seen) == ((0, len(DATA)), (len(DATA), len(DATA)), sorted(set(seen)))
    assert len(seen) > 3
    confirmed = [0, len(DATA)] if transport == "put_storage_object" else [0, CHUNK, 2 * CHUNK, len(DATA)]
    assert [handle.received_bytes for handle in handles] == confirmed
    for _ in range(2):
        uploads.delete(record.attachment_id)
    assert server.uploads.ids() == []


@pytest.mark.parametrize("step", STEPS)
def test_a_passing_fault_ends_in_the_same_bytes(server, connect, transport, step):
    operation, faults = operation_of(step, transport), server.faults
    clock = FastClock(1000)
    clock.now = lambda: 0  # so that a slow machine cannot use up the retry budget
    uploads = connect(clock=clock, timeout=0.25).project(server.project_id).attachments
    injections = [
        lambda **when: faults.drop(operation, **when),
        lambda **when: faults.fail(operation, 429, **when),
        lambda **when: faults.fail(operation, 500, **when),
        lambda **when: faults.fail(operation, 503, body=coded("storage_unavailable"), **when),
        lambda **when: faults.fail(operation, 520, body="<h1>Unknown error</h1>", **when),
    ]
    positions = range(3 if operation == "put_upload_chunk" else 1)
    cases = list(itertools.product(injections, [False, True], positions))
    cases += [(lambda **when: faults.stall(operation, **when), after, positions[-1]) for after in (False, True)]
    for inject, after, skip in cases:
        before = len(server.received(operation))
        inject(after=after, skip=skip)
        assert server.uploads.read(uploads.upload(FILE).attachment_id) == DATA
        assert len(server.received(operation)) - before > len(positions)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(("status", "kind"), [(None, NetworkError), (429, RateLimitError), (503, ApiError)])
def test_a_lasting_fault_is_raised_after_a_minute(server, connect, transport, step, status, kind):
    operation, clock = operation_of(step, transport), JumpingClock()
    server.faults.fail(operation, status, times=None) if status else server.faults.drop(operation, times=None)
    with pytest.raises(kind) as caught:
        connect(clock=clock).project(server.project_id).attachments.upload(FILE)
    assert (caught.value.status, server.uploads.ids()) == (status, [])
    assert 52 < round(clock.now(), 6) <= 60
    pauses = [pause for pause in clock.pauses if round(pause, 6)]  # a wait may end a rounding error early
    assert all(0.5 <= pause / min(8, 0.5 * 2**n) <= 1 for n, pause in enumerate(pauses)), pauses


@pytest.mark.parametrize("step", STEPS)
def test_a_lasting_silence_is_a_timeout(server, connect, transport, step):
    server.faults.stall(operation_of(step, transport), times=None)
    with pytest.raises(RequestTimeoutError):
        connect(clock=FastClock(1000), timeout=0.1).project(server.project_id).attachments.upload(FILE)


def test_each_request_has_a_minute_of_its_own(server, connect, transport):
    clock = JumpingClock()
    for step in STEPS:
        server.faults.fail(operation_of(step, transport), times=10)
    record = connect(clock=clock).project(server.project_id).attachments.upload(FILE)
    assert (server.uploads.read(record.attachment_id), clock.now() > 60) == (DATA, True)


def test_a_connection_that_is_cut_in_mid_body(server, uploads, caplog):
    caplog.set_level(logging.INFO, "beeuni")
    data, cuts = noise(20 * MIB), [10 * MIB]
    record = uploads.upload(
        ("a.bin", data), on_progress=lambda sent, _: cuts and sent > cuts[0] and cuts.pop() and cut_connections(server)
    )
    assert server.uploads.read(record.attachment_id) == data
    assert "retrying" in caplog.text


def test_completion_waits_five_minutes_for_processing(server, connect):
    clock = JumpingClock()
    uploads = connect(clock=clock).project(server.project_id).attachments
    server.faults.fail("complete_upload", 409, body=coded("processing"), times=30)
    assert server.uploads.read(uploads.upload(FILE).attachment_id) == DATA
    clock.pauses.clear()
    server.faults.fail("complete_upload", 409, body=coded("processing"), times=None)
    with pytest.raises(ApiError) as caught:
        uploads.upload(FILE)
    assert (caught.value.code, 292 < clock.now() <= 300) == ("attachment_processing", True)


def test_billing_and_the_budget_are_never_retried(server, uploads):
    server.faults.fail("create_upload", 402)
    with pytest.raises(BillingError):
        uploads.upload(FILE)
    for _ in range(40):
        with pytest.raises(ZeroDivisionError):
            uploads.upload(FILE, on_upload=lambda _: 1 / 0)
    with pytest.raises(RateLimitError) as caught:
        uploads.upload(FILE)
    assert (caught.value.code, operations(server)) == ("attachment_budget_exceeded", ["create_upload"] * 42)


@pytest.mark.parametrize("refusal", ["expired", "about to expire", 401, 403])
def test_a_refused_url_is_signed_again_under_the_same_id(server, uploads, refusal):
    handles = []

    def on_upload(handle):
        handles.append(handle)
        if len(handles) == 1 and refusal == "expired":
            server.uploads.expire_urls()

    if refusal == "about to expire":
        server.uploads.set_lifetimes(url=30)
    elif refusal != "expired":
        server.faults.fail("put_storage_object", refusal)
    record = uploads.upload(FILE, on_upload=on_upload)
    assert (server.uploads.ids(), server.uploads.read(record.attachment_id)) == ([record.attachment_id], DATA)
    assert [post.json.get("attachment_id") for post in server.received("create_upload")] == [None, record.attachment_id]
    assert len(server.received("put_storage_object")) == (1 if refusal == "about to expire" else 2)


def test_it_is_signed_again_only_once(server, uploads):
    with pytest.raises(ApiError, match="signature") as caught:
        uploads.upload(FILE, on_upload=lambda _: server.uploads.expire_urls())
    assert (caught.value.status, operations(server)) == (400, ["create_upload", "put_storage_object"] * 2)


def test_signing_again_is_retried_and_may_change_the_transport(server, uploads):
    def on_upload(handle):
        server.uploads.expire_urls()
        server.uploads.use_chunked(CHUNK)

    server.faults.drop("create_upload", after=True, skip=1)
    assert server.uploads.read(uploads.upload(FILE, on_upload=on_upload).attachment_id) == DATA
    assert (len(server.uploads.ids()), len(server.received("put_upload_chunk"))) == (1, 3)


@pytest.mark.parametrize("stored_as_json", [False, True])
@pytest.mark.parametrize("step", ["bytes", "complete"])
def test_resume_sends_only_what_is_missing(server, uploads, transport, step, stored_as_json):
    handles, is_chunked = [], transport == "put_upload_chunk"
    server.faults.fail(operation_of(step, transport), 422, skip=int(is_chunked and step == "bytes"))
    with pytest.raises(ApiError):
        uploads.upload(FILE, on_upload=handles.append)
    saved, before = json.dumps(handles[-1].to_dict()), len(server.received(transport))
    assert "token=" not in saved + repr(handles)
    record = uploads.upload(FILE, resume=UploadHandle.from_dict(json.loads(saved)) if stored_as_json else handles[-1])
    assert (record.attachment_id, server.uploads.read(record.attachment_id)) == (handles[0].attachment_id, DATA)
    assert len(server.received(transport)) - before == (0 if step == "complete" else 2 if is_chunked else 1)


def test_resume_from_an_old_handle_of_a_finished_upload(server, uploads, transport):
    handles = []
    record = uploads.upload(FILE, on_upload=handles.append)
    for handle in (handles[0], UploadHandle.from_dict(handles[0].to_dict())):
        assert uploads.upload(FILE, resume=handle).attachment_id == record.attachment_id
    assert server.uploads.read(record.attachment_id) == DATA


def test_resume_refuses_another_file_or_a_damaged_handle(server, uploads, transport):
    handles = []
    uploads.upload(FILE, on_upload=handles.append)
    before, saved = len(server.received()), handles[0].to_dict()
    for data in (DATA[:-1], DATA[::-1]):
        with pytest.raises(ValueError, match="not the file"):
            uploads.upload(("data.csv", data), resume=handles[0])
    with pytest.raises(ValueError, match="received_bytes"):
        uploads.upload(FILE, resume=UploadHandle.from_dict(saved | {"received_bytes": 5}))
    with pytest.raises(TypeError, match="from_dict"):
        uploads.upload(FILE, resume=saved)
    with pytest.raises(ValueError, match="version 2"):
        UploadHandle.from_dict(saved | {"version": 2})
    assert len(server.received()) == before


def test_bytes_that_storage_lost_are_sent_again_on_resume(server, uploads):
    handles = []
    server.faults.fail("put_storage_object", 200)
    with pytest.raises(ApiError) as caught:
        uploads.upload(FILE, on_upload=handles.append)
    assert (caught.value.code, handles[-1].received_bytes) == ("attachment_not_uploaded", 0)
    assert server.uploads.read(uploads.upload(FILE, resume=handles[-1]).attachment_id) == DATA


def test_an_expired_upload_is_an_error(server, uploads, transport):
    with pytest.raises(ApiError) as caught:
        uploads.upload(FILE, on_upload=lambda handle: server.uploads.expire(handle.attachment_id))
    assert caught.value.code == "attachment_expired"


def test_replies_that_make_no_sense_are_errors(server, uploads):
    meta = {"attachment_id": "a", "filename": "f", "mime": "a/b", "size": len(DATA), "expires_at": "2100-01-01T00:00Z"}
    targets = [{"kind": "chunked", "chunk_size": 0}, {"kind": "direct", "url": "file:///f"}, {"kind": "by post"}]
    server.uploads.use_chunked(CHUNK)
    for operation, status, body in [
        *(("create_upload", 201, meta | {"upload": target}) for target in targets),
        ("put_upload_chunk", 200, {"received_bytes": 0, "size": len(DATA)}),
        ("put_upload_chunk", 200, {"received_bytes": CHUNK + 1, "size": len(DATA)}),
        ("complete_upload", 200, meta | {"size": 1}),
    ]:
        server.faults.fail(operation, status, body=body)
        with pytest.raises(ApiError) as caught:
            uploads.upload(FILE)
        assert caught.value.code == "INVALID_RESPONSE"


def test_storage_gets_nothing_of_the_token_or_the_users_client(server, connect, flavour):
    own = (httpx.AsyncClient if flavour == "async" else httpx.Client)(
        headers={"X-Team": "ours", "Connection": "close"}, cookies={"visit": "1"}, params={"team": "ours"}
    )
    timeouts = {}

    def note(request):
        timeouts[request.url.path.rpartition("/")[2]] = request.extensions["timeout"]["read"]

    async def note_async(request):
        note(request)

    own.event_hooks = {"request": [note_async if flavour == "async" else note]}
    client = connect(http_client=own, clock=Clock(), timeout=7)
    record = client.project(server.project_id).attachments.upload(FILE)
    own.close() if flavour == "sync" else client.wrap(own.aclose)()
    [put], [post] = server.received("put_storage_object"), server.received("create_upload")
    assert set(put.headers) == {"host", "content-length", "content-type", "cache-control", "x-upsert"}
    assert ([name for name, _ in put.query], post.headers["x-team"]) == (["token"], "ours")
    assert put.headers["host"] != post.headers["host"]
    assert timeouts == {"attachments": 7, record.attachment_id: 7, "complete": 120}


def test_no_signature_reaches_a_log_or_an_error(server, uploads, caplog):
    tokens = []

    def echo_the_url(handle):
        url = handle.ticket.upload.url
        tokens.append(url.partition("token=")[2])
        server.faults.drop("put_storage_object")
        server.faults.fail("put_storage_object", 503, body=f"<p>{url}</p>")
        server.faults.fail("put_storage_object", 422, body={"message": f"cannot PUT {url}", "detail": url})

    with caplog.at_level(logging.DEBUG), pytest.raises(ApiError, match="cannot PUT") as caught:
        uploads.upload(FILE, on_upload=echo_the_url)
    error = caught.value
    shown = [caplog.text, *traceback.format_exception(error), repr(error), repr(vars(error)), str(pickle.dumps(error))]
    assert "HTTP Request: PUT" in caplog.text
    assert tokens[0] not in "".join(shown)
