"""Each kind of local file: a retry sends the same bytes, and a file that changes is an error."""

import gzip
import io
import os
import tarfile
import tempfile
import threading
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from beeuni import ApiError
from support.files import MIB, noise

DATA = noise(MIB + 3)


def feed(pipe, data):
    def write():
        with open(pipe, "wb") as end:
            end.write(data)

    threading.Thread(target=write, daemon=True).start()


def kinds(folder, stack):
    """Files that each give DATA."""
    path = folder / "plain.bin"
    path.write_bytes(DATA)
    yield from (path, str(path), ("a.bin", bytearray(DATA)), ("a.bin", memoryview(DATA)))
    yield stack.enter_context(path.open("rb", buffering=0))

    for file in (io.BytesIO(), (folder / "b").open("w+b"), tempfile.SpooledTemporaryFile()):  # noqa: SIM115
        stack.enter_context(file).write(b"skip!" + DATA)
        file.seek(5)
        yield file
        assert file.tell() == 5

    reading, writing = os.pipe()
    feed(writing, DATA)
    yield stack.enter_context(open(reading, "rb"))  # noqa: SIM115
    os.mkfifo(folder / "fifo")
    feed(folder / "fifo", DATA)
    yield folder / "fifo"

    yield stack.enter_context(gzip.open(io.BytesIO(gzip.compress(DATA, 0))))  # noqa: SIM115
    with zipfile.ZipFile(folder / "a.zip", "w") as zipped, tarfile.open(folder / "a.tar", "w") as tarred:
        zipped.write(path, "member")
        tarred.add(path, "member")
    yield stack.enter_context(stack.enter_context(zipfile.ZipFile(folder / "a.zip")).open("member"))
    yield stack.enter_context(tarfile.open(folder / "a.tar")).extractfile("member")  # noqa: SIM115


def test_a_retry_sends_the_same_bytes(server, project, transport, tmp_path):
    with ExitStack() as stack:
        for file in kinds(tmp_path, stack):
            server.faults.fail(transport, 503)
            assert server.uploads.read(project.attachments.upload(file).attachment_id) == DATA
            assert not getattr(file, "closed", False)


def test_one_open_file_may_be_attached_twice(server, session):
    file = io.BytesIO(DATA * 4)
    session.send("Read", files=[file, file])
    assert [server.uploads.read(upload) for upload in server.uploads.ids()] == [DATA * 4] * 2


def grow(path):
    with path.open("ab") as file:
        file.write(b"more")


def rewrite(path):
    with path.open("r+b") as file:
        file.write(b"same size")
    os.utime(path, (1, 1))


@pytest.mark.parametrize("change", [grow, rewrite, lambda path: os.truncate(path, MIB)], ids=["grows", "edited", "cut"])
def test_a_file_that_changes_is_an_error_and_nothing_is_kept(server, project, session, transport, tmp_path, change):
    path = tmp_path / "live.log"
    for upload, as_path in [(project.attachments.upload, True), (session.files.upload, False)]:
        path.write_bytes(DATA)
        with path.open("rb") as file, pytest.raises(ApiError, match=r"'live\.log' changed") as caught:
            upload(path if as_path else file, on_progress=lambda sent, _: sent and change(path))
        assert caught.value.code == "FILE_CHANGED"
    assert (server.uploads.ids(), session.files.list()) == ([], [])


def test_an_edit_that_leaves_no_trace_is_found_by_the_retry(server, project):
    file = io.BytesIO(DATA)

    def edit(sent, total):
        if sent == total:
            file.getbuffer()[0] ^= 1

    server.faults.fail("put_storage_object", 503, after=True)
    with pytest.raises(ApiError, match="changed"):
        project.attachments.upload(file, on_progress=edit)


def test_an_endless_stream_is_refused_at_the_limit(server, project):
    class Endless:
        def read(self, size):
            return bytes(size)

    with pytest.raises(ValueError, match="limit of 50 MiB"):
        project.attachments.upload(Endless())
    with pytest.raises(ValueError, match="device"):
        project.attachments.upload(os.devnull)
    assert server.received() == []


@pytest.mark.skipif(not Path("/proc/version").exists(), reason="needs /proc")
def test_a_file_that_does_not_know_its_size_is_sent_whole(session):
    assert session.files.read_blob(session.files.upload("/proc/version").path) == Path("/proc/version").read_bytes()


def test_a_path_may_start_at_home(session, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "a.txt").write_bytes(b"a")
    assert session.files.download(session.files.upload("~/a.txt").path, "~/b.txt") == tmp_path / "b.txt"
