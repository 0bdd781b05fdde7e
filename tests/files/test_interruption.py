"""Cancellation and Ctrl-C clean up, and the event loop never waits on the disk."""

import asyncio
import builtins
import io
import os
import signal
import threading
from contextlib import suppress

import pytest

from beeuni import AsyncBeeuni, Beeuni
from beeuni.testing import Gate
from support.files import MIB, connections, eventually, noise, sparse

FILES = [("a", b"a"), ("b", b"b"), ("c", b"c")]
CALLS = {
    "put_storage_object": lambda project, session, folder: session.run("Read", files=FILES),
    "list_messages": lambda project, session, folder: session.send("Read", files=FILES),
    "create_prompt": lambda project, session, folder: session.run("Read", files=FILES),
    "complete_upload": lambda project, session, folder: project.attachments.upload(FILES[0]),
    "append_file": lambda project, session, folder: session.files.upload(sparse(folder / "big", 9 * MIB)),
}


@pytest.fixture
def interrupt(server, session, flavour, request):
    """Runs a call on a client of its own, and interrupts it once the gate is reached."""
    if flavour == "sync":
        request.getfixturevalue("sockets_left_by_ctrl_c")
    settings = {"api_key": server.api_key, "base_url": server.base_url}

    def handles(client):
        return client.project(server.project_id), client.session(server.project_id, session.session_id)

    def press_ctrl_c(call, gate):
        def press():
            # A signal that comes just before a system call does not wake it, so press until it is noticed.
            while not noticed.wait(0.01):
                with suppress(TimeoutError):
                    gate.wait_until_reached(0)
                    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        def raise_once(*_):
            if not noticed.is_set():
                noticed.set()
                raise KeyboardInterrupt

        noticed, finger = threading.Event(), threading.Thread(target=press)
        previous = signal.signal(signal.SIGINT, raise_once)
        try:
            with Beeuni(**settings) as client, pytest.raises(KeyboardInterrupt):  # noqa: PT012
                finger.start()
                call(*handles(client))
        finally:
            noticed.set()
            finger.join()
            signal.signal(signal.SIGINT, previous)

    async def cancel(call, gate):
        async with AsyncBeeuni(**settings) as client:
            task = asyncio.create_task(call(*handles(client)))
            await asyncio.to_thread(gate.wait_until_reached)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task

    return press_ctrl_c if flavour == "sync" else lambda call, gate: asyncio.run(cancel(call, gate))


@pytest.mark.parametrize("operation", CALLS)
def test_an_interrupted_upload_leaves_nothing(server, session, interrupt, operation, tmp_path):
    session.ensure_ready()
    gate, before = Gate(), connections(server)
    server.faults.delay(operation, gate, after=operation != "create_prompt")
    interrupt(lambda *handles: CALLS[operation](*handles, tmp_path), gate)
    assert server.uploads.ids() == list(server.workspace(session.session_id).iterdir()) == []
    eventually(lambda: connections(server) == before)


def test_an_interruption_keeps_the_files_of_a_prompt_that_got_through(server, session, interrupt):
    gate = Gate()
    server.faults.delay("create_prompt", gate, after=True)
    interrupt(lambda project, session: session.send("Read", files=FILES), gate)
    assert (len(server.uploads.ids()), server.uploads.ids(unused=True)) == (3, [])


def test_an_interrupted_download_leaves_nothing(server, session, interrupt, flavour, tmp_path):
    session.ensure_ready()
    sparse(server.workspace(session.session_id) / "big", 64 * MIB)
    gate, before = Gate(), connections(server)

    def hang(done, total):
        if done:
            assert len(list(tmp_path.iterdir())) == 1
            return gate.pass_through() if flavour == "async" else signal.raise_signal(signal.SIGINT)

    interrupt(lambda project, session: session.files.download("big", tmp_path, on_progress=hang), gate)
    assert list(tmp_path.iterdir()) == []
    eventually(lambda: connections(server) == before)


def test_the_event_loop_never_touches_the_disk(server, tmp_path, monkeypatch):
    path, on_the_loop, elsewhere = tmp_path / "a.bin", [], []
    path.write_bytes(noise(MIB))

    def note(what):
        (on_the_loop if threading.current_thread() is threading.main_thread() else elsewhere).append(what)

    class Watched(io.BufferedRandom):
        def read(self, size):
            note("read")
            return super().read(size)

        def write(self, data):
            note("write")
            return super().write(data)

    def watch(module, name):
        real = getattr(module, name)

        def watched(file, *arguments, **options):
            if str(tmp_path) not in str(file):
                return real(file, *arguments, **options)
            note(name)
            if name == "open":
                return Watched(io.FileIO(file, f"{arguments[0]}+"))
            return real(file, *arguments, **options)

        monkeypatch.setattr(module, name, watched)

    async def main():
        progress, snapshots = [], []

        async def record(*values):
            await asyncio.sleep(0)
            (progress if len(values) == 2 else snapshots).append(values)

        async with AsyncBeeuni(api_key=server.api_key, base_url=server.base_url) as client:
            project = client.project(server.project_id)
            session = await project.sessions.create()
            await project.attachments.upload(path, on_upload=lambda _: None)
            await session.send("Read", files=[path], on_upload_progress=record)
            await session.attachments.download(await session.attachments.upload(path), tmp_path / "b.bin")
            await session.files.download((await session.files.upload(path)).path, tmp_path / "c.bin")
            async with project.attachments.create_controller() as uploads:
                uploads.subscribe(record)
                await uploads.when_ready([await uploads.add(path)])
        assert (progress[-1], bool(snapshots)) == ((MIB, MIB), True)

    for module, name in [(builtins, "open"), (io, "open"), (os, "stat"), (os, "lstat"), (os, "link"), (os, "unlink")]:
        watch(module, name)
    asyncio.run(main())
    monkeypatch.undo()
    assert (on_the_loop, set(elsewhere) >= {"open", "read", "write", "stat", "link"}) == ([], True)
