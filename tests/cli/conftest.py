"""Ways to run the command: in this process, in a process of its own, and on a terminal."""

import io
import os
import pty
import select
import subprocess
import sys
from types import SimpleNamespace

import pytest

from beeuni import Beeuni
from beeuni.cli._app import execute


@pytest.fixture
def flavour():
    return "sync"


@pytest.fixture(autouse=True)
def settings(no_settings_from_the_shell, server, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    monkeypatch.setenv("BEEUNI_API_KEY", server.api_key)
    monkeypatch.setenv("BEEUNI_PROJECT_ID", server.project_id)


@pytest.fixture
def beeuni(capsysbinary, monkeypatch):
    """Runs the command with pipes, and checks its status. A failure must end in one line."""

    def run(*arguments, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        actual = execute([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        assert actual == status, err.decode()
        if status:
            assert err.splitlines()[-1].startswith(b"beeuni: ")
        return SimpleNamespace(bytes=out, out=out.decode(errors="replace"), err=err.decode())

    return run


@pytest.fixture
def spawn():
    processes = []

    def spawn(*arguments, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        processes.append(subprocess.Popen([sys.executable, "-m", "beeuni", *arguments], **streams))
        return processes[-1]

    yield spawn
    for process in processes:
        with process:
            process.kill()


class Terminal:
    def __init__(self, spawn, arguments):
        self.fd, device = pty.openpty()
        self.process = spawn(*arguments, stdin=device, stdout=device, stderr=device)
        os.close(device)
        self.screen = b""

    def _read(self):
        assert select.select([self.fd], [], [], 60)[0], self.screen
        try:
            data = os.read(self.fd, 4096)
        except OSError:  # how Linux reports the end
            data = b""
        self.screen += data
        return data

    def expect(self, text):
        while text.encode() not in self.screen:
            assert self._read(), self.screen

    def reply(self, prompt, line):
        self.expect(prompt)
        os.write(self.fd, f"{line}\n".encode())

    def finish(self):
        while self._read():
            pass
        return self.process.wait()


@pytest.fixture
def terminal(spawn):
    opened = []

    def open_terminal(*arguments):
        opened.append(Terminal(spawn, arguments))
        return opened[-1]

    yield open_terminal
    for each in opened:
        os.close(each.fd)


@pytest.fixture
def status_of(server):
    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        yield lambda session_id: client.session(server.project_id, session_id).get().status
