"""Ways to run the command: in this process, in a process of its own, and on a terminal."""

import io
import os
import pty
import select
import subprocess
import sys
import termios
import time
from types import SimpleNamespace

import pytest

from beeuni import Beeuni
from beeuni.cli._app import execute

# So that the key Ctrl-C sends a signal, as it does for a user.
ON_OWN_TERMINAL = "-c", "import os, beeuni.cli; os.login_tty(os.dup(0)); beeuni.cli.main()"


@pytest.fixture
def flavour():
    return "sync"


@pytest.fixture(autouse=True)
def settings(no_settings_from_the_shell, server, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")  # or it waits a second to hear where the cursor is
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    monkeypatch.setenv("BEEUNI_API_KEY", server.api_key)
    monkeypatch.setenv("BEEUNI_PROJECT_ID", server.project_id)


@pytest.fixture
def beeuni(capsysbinary, monkeypatch):
    """Runs the command with pipes, and checks its status. A failure must end in one line, unless it is `quiet`."""

    def run(*arguments, stdin=b"", status=0, quiet=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        actual = execute([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        assert actual == status, err.decode()
        if status and not quiet:
            assert err.splitlines()[-1].startswith(b"beeuni: ")
        return SimpleNamespace(bytes=out, out=out.decode(errors="replace"), err=err.decode())

    return run


@pytest.fixture
def spawn():
    processes = []

    def spawn(*arguments, through=("-m", "beeuni"), **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        processes.append(subprocess.Popen([sys.executable, *through, *arguments], **streams))
        return processes[-1]

    yield spawn
    for process in processes:
        with process:
            process.kill()


class Terminal:
    def __init__(self, spawn, arguments):
        self.fd, device = pty.openpty()
        termios.tcsetwinsize(device, (40, 100))
        self.process = spawn(*arguments, stdin=device, stdout=device, stderr=device, through=ON_OWN_TERMINAL)
        os.close(device)
        self.screen, self._seen = b"", 0
        self._deadline = time.monotonic() + 90  # a spinner never falls silent

    def _read(self):
        assert select.select([self.fd], [], [], max(self._deadline - time.monotonic(), 0))[0], self.screen[-2000:]
        try:
            data = os.read(self.fd, 4096)
        except OSError:  # how Linux reports the end
            data = b""
        self.screen += data
        return data

    def expect(self, text):
        while text.encode() not in self.screen:
            assert self._read(), self.screen

    def next(self, text):
        """Wait for text that comes after what the last call waited for."""
        while (found := self.screen.find(text.encode(), self._seen)) < 0:
            assert self._read(), self.screen
        self._seen = found + len(text.encode())

    def press(self, keys):
        os.write(self.fd, keys.encode())

    def reply(self, prompt, line):
        self.expect(prompt)
        self.press(f"{line}\n")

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
