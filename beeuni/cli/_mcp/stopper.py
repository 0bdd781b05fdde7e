"""Stops the sandboxes that the MCP server started, once the server has ended in any way.

It is a process of its own. A client kills its server within seconds, and a stop has to wait for a boot.
Some clients signal the server's process group, and others, such as OpenCode, each of its descendants. So it is neither.
"""

from __future__ import annotations

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from beeuni import Session

from .._exits import EXPECTED, explain
from .._options import connect
from .._terminal import note, one_line
from .._visit import stop_unless_busy

# Starts a command and ends, which leaves that an orphan. It ignores SIGTERM from birth, before its slow imports.
LAUNCHER = """
import signal, subprocess, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
subprocess.Popen(sys.argv[1:], stdin=0, stdout=1, stderr=2)
"""


class Stopper:
    """The ids of the sessions to stop. Each change goes to the process, which acts when its stdin closes."""

    def __init__(self, project_id: str, *, is_needed: bool) -> None:
        """It is not needed for a local server, whose sandboxes end with it."""
        # Without -P, a file in the working directory could stand in for a module.
        self._command = [sys.executable, "-I", "-c", LAUNCHER, sys.executable, "-P", "-m", __name__, project_id]
        self._is_needed = is_needed
        self._session_ids: set[str] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def __contains__(self, session_id: str) -> bool:
        return session_id in self._session_ids

    def add(self, session_id: str) -> None:
        self._session_ids.add(session_id)
        self._send()

    def discard(self, session_id: str) -> None:
        self._session_ids.discard(session_id)
        self._send()

    def finish(self) -> None:
        """Have them stopped, and wait for that."""
        with self._lock:
            self._is_needed = False
        if self._process:
            self._process.communicate()  # its stdout closes when it ends

    def _send(self) -> None:
        with self._lock:
            if not self._is_needed:
                return
            if self._process is None:
                self._process = subprocess.Popen(
                    self._command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
                )
                self._process.wait()  # for the launcher only
            assert self._process.stdin
            self._process.stdin.write(f"{' '.join(self._session_ids)}\n".encode())


def main(project_id: str) -> None:
    session_ids: list[str] = []
    for line in sys.stdin:
        session_ids = line.split()
    with connect() as client, ThreadPoolExecutor(max(len(session_ids), 1)) as pool:
        pool.map(_stop, [client.session(project_id, session_id) for session_id in session_ids])


def _stop(session: Session) -> None:
    try:
        stop_unless_busy(session, None)
    except EXPECTED as error:
        note(f"beeuni: {one_line(explain(error)[1])}", "red")


if __name__ == "__main__":
    main(sys.argv[1])
