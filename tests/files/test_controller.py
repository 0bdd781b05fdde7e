"""The upload controller."""

import itertools
import random

import httpx
import pytest

from beeuni import AbortError, ApiError, BeeuniError, Clock, RequestTimeoutError
from beeuni.testing import Gate
from support.files import CHUNK, MIB, connections, eventually, noise, sparse

DATA = noise(2 * CHUNK + 7)
FILE = ("data.csv", DATA)


@pytest.fixture
def uploads(project):
    with project.attachments.create_controller() as controller:
        yield controller


def statuses(uploads):
    return [item.status for item in uploads.get_snapshot().attachments]


def held(server, operation, **when):
    gate = Gate()
    server.faults.delay(operation, gate, **when)
    return gate


def test_an_item_goes_through_each_state_to_a_part(server, session, uploads, transport):
    seen = []
    uploads.subscribe(seen.append)
    unsubscribe = uploads.subscribe(lambda _: seen.append("unsubscribed"))
    unsubscribe()
    item_id = uploads.add(FILE)
    [part] = uploads.when_ready([item_id])
    eventually(lambda: seen[-1] is uploads.get_snapshot())
    items = [snapshot.attachments[0] for snapshot in seen]
    assert list(dict.fromkeys(item.status for item in items)) == ["uploading", "processing", "ready"]
    assert {(item.id, item.file is FILE, item.size) for item in items} == {(item_id, True, len(DATA))}
    assert part.to_dict() == {
        "type": "file",
        "attachment_id": items[-1].attachment.attachment_id,
        "filename": "data.csv",
        "mime": "text/csv",
    }
    assert "data.csv" in session.run("Read", files=[part]).text
    uploads.forget()
    assert (statuses(uploads), server.received("delete_upload")) == ([], [])


def test_slots_go_in_order_and_parts_come_in_the_order_asked(server, uploads):
    gate = held(server, "create_upload", times=None)
    ids = uploads.add_many([(name, b"x") for name in "abcd"])
    assert statuses(uploads) == ["uploading", "uploading", "pending", "pending"]
    uploads.abort(ids[0])
    assert statuses(uploads) == ["aborted", "uploading", "uploading", "pending"]
    with pytest.raises(RequestTimeoutError):
        uploads.when_ready(ids[1:], timeout=0)
    gate.open()
    assert [part.filename for part in uploads.when_ready(ids[:0:-1])] == ["d", "c", "b"]


@pytest.mark.parametrize(("a_request", "a_look", "reports"), [(0, 0, [2]), (0.03, 0, range(30, 40)), (0, 1, [101])])
def test_progress_comes_in_whole_percents_ten_times_a_second(server, connect, a_request, a_look, reports):
    class SteppingClock(Clock):
        looks = itertools.count()

        def now(self):
            return len(server.received()) * a_request + next(self.looks) * a_look

    server.uploads.use_chunked(1)
    seen = []
    with connect(clock=SteppingClock()).project(server.project_id).attachments.create_controller() as uploads:
        uploads.subscribe(lambda snapshot: seen.extend(snapshot.attachments))
        uploads.when_ready([uploads.add(("a", bytes(150)))])
    percents = [item.received_bytes * 100 // 150 for item in seen if item.status == "uploading"]
    assert percents == sorted(set(percents))
    assert len(percents) in reports


def test_a_batch_is_added_whole_or_not_at_all(server, uploads, tmp_path):
    gate = held(server, "create_upload", times=None)
    full = sparse(tmp_path / "full.bin", 50 * MIB)
    ids = uploads.add_many([full, ("a", b"a")])
    eventually(lambda: len(server.received("create_upload")) == 2)  # both slots are now held by the gate
    for batch, message in [([FILE, ("empty", b"")], "empty"), ([full], "100 MiB"), ([("b", b"b")] * 19, "20 files")]:
        with pytest.raises(ValueError, match=message):
            uploads.add_many(batch)
    assert len(statuses(uploads)) == 2
    uploads.submit(ids)
    assert statuses(uploads) == []
    later = uploads.add_many([full, full])
    uploads.reclaim(ids)
    assert statuses(uploads) == ["uploading", "uploading", "pending", "pending"]
    uploads.forget(later)
    gate.open()
    assert [part.filename for part in uploads.when_ready(ids)] == ["full.bin", "a"]
    assert len(server.received("create_upload")) == 2


@pytest.mark.parametrize("ending", ["error", "aborted"])
def test_retry_resumes_under_the_same_id(server, uploads, transport, ending):
    skip = int(transport == "put_upload_chunk")
    gate = held(server, transport, skip=skip) if ending == "aborted" else server.faults.fail(transport, 422, skip=skip)
    item_id = uploads.add(FILE)
    if gate:
        gate.wait_until_reached()
        uploads.abort(item_id)
    with pytest.raises(AbortError if gate else ApiError) as caught:
        uploads.when_ready([item_id])
    [item] = uploads.get_snapshot().attachments
    assert (item.status, item.error) == (ending, caught.value)
    uploads.retry(item_id)
    [part] = uploads.when_ready([item_id])
    uploads.retry(item_id)
    uploads.abort(item_id)
    assert (statuses(uploads), server.uploads.read(part.attachment_id)) == (["ready"], DATA)
    assert (len(server.received("create_upload")), len(server.received(transport))) == (1, 4 if skip else 2)


def test_abort_closes_the_connection_to_silent_storage(server, uploads):
    uploads.when_ready([uploads.add(FILE)])
    gate = held(server, "put_storage_object", after=True)
    item_id = uploads.add(FILE)
    gate.wait_until_reached()
    uploads.abort(item_id)
    eventually(lambda: not connections(server, to_storage=True))
    assert statuses(uploads) == ["ready", "aborted"]


def test_after_a_size_mismatch_retry_starts_a_new_upload(server, uploads):
    gate = held(server, "put_storage_object")
    item_id = uploads.add(FILE)
    gate.wait_until_reached()
    [put], [first] = server.received("put_storage_object"), server.uploads.ids()
    httpx.put(f"http://{put.headers['host']}{put.path}", params=put.query, content=b"short").raise_for_status()
    gate.open()
    with pytest.raises(ApiError) as caught:
        uploads.when_ready([item_id])
    assert caught.value.code == "attachment_size_mismatch"
    uploads.retry(item_id)
    [part] = uploads.when_ready([item_id])
    assert server.uploads.read(part.attachment_id) == DATA
    eventually(lambda: first not in server.uploads.ids())


def test_an_expired_item_cannot_be_retried(server, uploads):
    gate = held(server, "complete_upload")
    item_id = uploads.add(FILE)
    gate.wait_until_reached()
    server.uploads.set_lifetimes(upload=0)
    gate.open()
    for call in (lambda: uploads.when_ready([item_id]), lambda: uploads.retry(item_id)):
        with pytest.raises(ApiError) as caught:
            call()
        assert (caught.value.code, statuses(uploads)) == ("attachment_expired", ["error"])


@pytest.mark.parametrize("operation", ["create_upload", "put_storage_object", "complete_upload"])
def test_remove_drops_at_once_and_deletes_even_after_a_late_reply(server, uploads, operation, background):
    gate, waiting = held(server, operation, after=True), []
    item_id = uploads.add(FILE)
    waiter = background(uploads.when_ready, [item_id], on_progress=lambda *_: waiting.append(True))
    gate.wait_until_reached()
    eventually(lambda: waiting)
    uploads.remove(item_id)
    uploads.remove(item_id)
    assert (statuses(uploads), type(waiter.exception())) == ([], AbortError)
    gate.open()
    eventually(lambda: server.uploads.ids() == [])
    with pytest.raises(ValueError, match="no item"):
        uploads.when_ready([item_id])


def test_dispose_deletes_the_listed_and_lets_the_submitted_finish(server, project):
    with project.attachments.create_controller(concurrency=1) as uploads:
        uploads.when_ready([uploads.add(("listed", b"x"))])
        gate = held(server, "put_storage_object")
        sent = uploads.add_many([FILE, FILE])
        uploads.submit(sent)
    uploads.reclaim(sent)
    gate.open()
    assert [part.attachment_id for part in uploads.when_ready(sent)] == server.uploads.ids()
    assert statuses(uploads) == []
    with pytest.raises(BeeuniError, match="disposed"):
        uploads.add(FILE)


def test_a_failed_delete_raises_nothing(server, uploads):
    uploads.when_ready([uploads.add(FILE)])
    server.faults.drop("delete_upload", times=None)
    uploads.dispose()
    assert (statuses(uploads), len(server.received("delete_upload")) > 1) == ([], True)


def test_a_listener_may_call_the_controller_or_raise(server, uploads, caplog):
    controller = getattr(uploads, "target", uploads)
    uploads.subscribe(lambda _: 1 / 0)
    uploads.subscribe(lambda seen: [controller.retry(item.id) for item in seen.attachments if item.status == "error"])
    server.faults.fail("put_storage_object", 422)
    uploads.add(FILE)
    eventually(lambda: statuses(uploads) == ["ready"])
    assert "ZeroDivisionError" in caplog.text


def test_many_threads_leave_it_consistent(server, uploads, transport, background):
    controller, most_active = getattr(uploads, "target", uploads), []
    uploads.subscribe(
        lambda seen: most_active.append(sum(item.status in ("uploading", "processing") for item in seen.attachments))
    )

    def meddle(seed):
        dice, data = random.Random(seed), noise(CHUNK + 1, seed)
        doomed, kept = uploads.add_many([(f"{seed}-doomed", data), (f"{seed}", data)])
        for _ in range(20):
            # Called bare, so on the async client from outside its event loop.
            dice.choice([controller.abort, controller.retry])(dice.choice([doomed, kept]))
        controller.remove(doomed)
        controller.retry(kept)
        [part] = uploads.when_ready([kept])
        assert server.uploads.read(part.attachment_id) == data
        return part.attachment_id

    kept = {future.result() for future in [background(meddle, seed) for seed in range(6)]}
    eventually(lambda: set(server.uploads.ids()) == kept)
    assert (statuses(uploads), max(most_active) <= 2) == (["ready"] * 6, True)
