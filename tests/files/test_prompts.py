"""`files=` on a prompt."""

import io
import re

import pytest

from beeuni import ApiError, Clock, NetworkError, RuntimeUnavailableError, TurnTimeoutError
from beeuni.attachments import find_session_attachments
from beeuni.testing import Gate, Say
from support.files import CONTENTS, MIB, NAMES, noise, sparse


def delivered(server, session, receipt):
    inbox = server.workspace(session.session_id) / "uploads/.beeuni-inbox" / receipt.prompt_id
    return [path.read_bytes() for path in sorted(inbox.iterdir(), key=lambda path: int(path.name.split("-")[0]))]


def test_files_land_before_the_prompt_runs(rig, tmp_path):
    gate = Gate()
    rig.plan("Why does CI fail?", [gate, Say("Found it.")])
    rig.faults.replace_ids()
    (tmp_path / "ci.log").write_bytes(b"one\r\n")
    files = [tmp_path / "ci.log", ("data.bin", b"\0two"), io.BytesIO(b"three")]
    with rig.session.run_stream("Why does CI fail?", files=files) as turn:
        gate.wait_until_reached()
        assert delivered(rig.server, rig.session, turn.receipt) == [b"one\r\n", b"\0two", b"three"]
        gate.open()
        result = turn.result()
    assert result.text == "Found it."
    assert len(rig.prompts_sent()) == 1
    path = re.search(r'<file path="(.*?)"', result.messages[0].text)[1]
    assert path.startswith(str(rig.server.workspace(rig.session.session_id)) if rig.is_real else "/workspace/")
    assert rig.session.files.read_blob(path) == b"one\r\n"
    found = find_session_attachments(result.messages)
    assert [file.filename for file in found] == ["ci.log", "data.bin", "upload"]
    assert find_session_attachments(result) == found
    assert rig.session.attachments.read(found[1].attachment_id) == b"\0two"


def test_any_content_under_any_name(server, session):
    files = list(zip(NAMES, [*CONTENTS.values()] * 2, strict=False))
    result = session.run("Read these", files=files)
    assert delivered(server, session, result.receipt) == [data for _, data in files]


def test_a_files_type_never_has_it_parsed(server, session, transport):
    data = b'// not what its name says\r\n{"a": \xff,}'
    files = [(f"a.{extension}", data) for extension in ("json", "xml", "html", "eml", "gz", "svg", "csv", "js")]
    assert delivered(server, session, session.run("Read", files=files).receipt) == [data] * len(files)
    for file in files:
        assert session.attachments.read(session.attachments.upload(file).attachment_id) == data
        assert session.files.read_blob(session.files.upload(file).path) == data


def test_progress_covers_the_batch_and_two_go_at_a_time(server, session, background):
    gates, seen = [Gate(), Gate()], []
    for gate in gates:
        server.faults.delay("complete_upload", gate)
    files = [(f"{n}.bin", noise(MIB, n)) for n in range(4)]
    sending = background(session.send, "Read", files=files, on_upload_progress=lambda *progress: seen.append(progress))
    for gate in gates:
        gate.wait_until_reached()
    assert len(server.received("create_upload")) == 2
    for gate in gates:
        gate.open()
    assert delivered(server, session, session.wait(sending.result()).receipt) == [data for _, data in files]
    assert (seen[-1], seen) == ((4 * MIB, 4 * MIB), sorted(set(seen)))


def test_a_bad_batch_is_refused_before_any_request(server, session, tmp_path):
    good, full = ("good.txt", b"x"), sparse(tmp_path / "full.bin", 50 * MIB)
    before = len(server.received())
    with full.open() as text, (tmp_path / "out.bin").open("wb") as unreadable, full.open("rb") as spent:
        spent.seek(0, 2)
        for files, kind, message in [
            ([good, sparse(tmp_path / "empty.log", 0)], ValueError, "'empty.log' is empty.*50 MiB"),
            ([good, sparse(tmp_path / "big.bin", 50 * MIB + 1)], ValueError, "'big.bin' is over the limit of 50 MiB"),
            ([full, full, good], ValueError, "'good.txt' .* limit of 100 MiB"),
            ([good] * 20 + [("last.txt", b"x")], ValueError, "'last.txt' .* limit of 20 files"),
            ([good, tmp_path], IsADirectoryError, f"folder.*{tmp_path.name}"),
            ([good, tmp_path / "missing.log"], FileNotFoundError, "missing.log"),
            ([good, text], TypeError, "'full.bin' is open in text mode"),
            ([good, io.StringIO("x")], TypeError, "text mode"),
            ([good, unreadable], ValueError, "'out.bin' must be open for reading"),
            ([good, spent], ValueError, "'full.bin' is positioned at its end"),
            ([b"bytes"], TypeError, r"\(name, bytes\), not bytes"),
            ([("a.txt", "text")], TypeError, r"must be bytes, not str; pass \(name, text.encode\(\)\)"),
            ("ci.log", TypeError, "a list of files"),
            (good, TypeError, "a list of files"),
        ]:
            for call in (session.run, session.send):
                with pytest.raises(kind, match=message):
                    call("Read", files=files)
    assert len(server.received()) == before


FILES = [("a.txt", b"a"), ("b.txt", b"b"), ("c.txt", b"c")]


@pytest.mark.parametrize("operation", ["create_upload", "complete_upload", "list_messages", "create_prompt"])
def test_uploads_are_deleted_if_the_prompt_was_never_stored(server, session, operation):
    session.run("Begin")  # as nothing is read before a first prompt
    server.faults.fail(operation, 422, skip=int("upload" in operation))
    with pytest.raises(ApiError, match="injected"):
        session.run("Read", files=FILES)
    assert server.received("delete_upload")
    assert server.uploads.ids() == []


def test_uploads_are_deleted_if_the_boot_fails(server, project):
    server.faults.fail_boot(times=9)
    with pytest.raises(RuntimeUnavailableError):
        project.sessions.create().run("Read", files=FILES)
    assert (len(server.received("delete_upload")), server.uploads.ids()) == (3, [])


def test_uploads_are_deleted_after_the_timeout(server, session):
    server.faults.stall("put_storage_object")
    with pytest.raises(TurnTimeoutError, match="the prompt was not sent"):
        session.run("Read", files=FILES, timeout=1)
    assert server.received("delete_upload")
    assert server.uploads.ids() == []


def test_uploads_stay_if_the_prompt_may_be_stored(server, session):
    server.faults.drop("create_prompt", after=True)
    with pytest.raises(NetworkError) as caught:
        session.send("Read", files=FILES)
    assert server.received("delete_upload") == []
    assert "c.txt" in session.wait(caught.value.receipt).text


def test_a_timeout_between_tries_keeps_the_files_and_gives_the_receipt(server, connect, session):
    session.ensure_ready()
    server.faults.drop("create_prompt", after=True)
    server.faults.fail("list_prompts", 429, headers={"Retry-After": "60"})
    hurried = connect(clock=Clock()).session(server.project_id, session.session_id)
    with pytest.raises(TurnTimeoutError) as caught:
        hurried.run("Read", files=FILES, timeout=1.5)
    assert server.received("delete_upload") == []
    assert "c.txt" in session.wait(caught.value.receipt).text


@pytest.mark.parametrize("key", [None, "job-1"])
def test_a_lost_reply_keeps_the_files(server, session, key):
    server.faults.replace_ids()
    server.faults.drop("create_prompt", after=True)
    assert "c.txt" in session.run("Read", files=FILES, idempotency_key=key).text
    assert (len(server.uploads.ids()), server.uploads.ids(unused=True)) == (3, [])


@pytest.mark.parametrize("still_queued", [False, True])
def test_joining_by_key_leaves_no_stray_upload(server, agent, session, still_queued):
    gate = Gate()
    agent.script = lambda prompt: [gate, Say(prompt.text)]
    if still_queued:
        session.send("Earlier work")
        gate.wait_until_reached()
    first = session.send("Read", files=FILES[:1], idempotency_key="job-1")
    kept = server.uploads.ids()
    assert server.received("delete_upload") == []
    if not still_queued:
        gate.wait_until_reached()
    with session.run_stream("Read", files=FILES[1:], idempotency_key="job-1") as turn:
        assert (turn.receipt.prompt_id, server.uploads.ids()) == (first.prompt_id, kept)
        gate.open()
        assert "a.txt" in turn.result().text


def test_earlier_uploads_can_be_attached_and_are_never_deleted(server, project, session):
    uploaded, stored = project.attachments.upload(FILES[0]), session.attachments.upload(FILES[2])
    files = [uploaded, FILES[1], stored]
    server.faults.fail("create_prompt", 422)
    with pytest.raises(ApiError):
        session.send("Read", files=files)
    assert server.uploads.ids() == [uploaded.attachment_id]
    assert delivered(server, session, session.run("Read", files=files).receipt) == [b"a", b"b", b"c"]
    with pytest.raises(ValueError, match="twice"):
        session.send("Read", files=[uploaded, uploaded])
    with pytest.raises(ApiError) as caught:
        project.attachments.delete(uploaded.attachment_id)
    assert caught.value.code == "attachment_in_use"


class TestFirstPrompt:
    def test_its_files_land(self, server, agent, project):
        gate = Gate()
        agent.script = [gate]
        session = project.sessions.create(initial_prompt="Read", files=FILES)
        gate.wait_until_reached()
        landed = server.workspace(session.session_id).glob("uploads/.beeuni-inbox/*/*")
        assert sorted(path.read_bytes() for path in landed) == [b"a", b"b", b"c"]

    def test_a_refusal_deletes_them(self, server, project):
        server.faults.fail("create_session", 402)
        with pytest.raises(ApiError):
            project.sessions.create(initial_prompt="Read", files=FILES)
        assert (len(server.received("delete_upload")), server.uploads.ids()) == (3, [])

    def test_joining_by_key_leaves_no_stray_upload(self, server, project):
        for _ in range(2):
            project.sessions.create(initial_prompt="Read", files=FILES, idempotency_key="job-1")
        assert (len(server.uploads.ids()), server.uploads.ids(unused=True)) == (3, [])

    def test_files_need_a_prompt(self, server, project):
        with pytest.raises(ValueError, match="initial_prompt"):
            project.sessions.create(files=FILES)
        assert server.received() == []
