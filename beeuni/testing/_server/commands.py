"""The commands that the exec route runs for one sandbox. They run on this machine, as its user."""

from __future__ import annotations

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .._git import INHERITED
from .._wire import Json

MOST_BYTES = 2 * 2**20
SWEEP_SECONDS = 1.0


class Commands:
    def __init__(self) -> None:
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._sessions: set[int] = set()
        """Each command leads a process session, which holds whatever it leaves running."""
        self._sweeper: asyncio.Task[None] | None = None
        self._runs: set[asyncio.Task[Json]] = set()

    def start(self, command: str, folder: Path, env: Mapping[str, str], seconds: float) -> asyncio.Task[Json]:
        """Run a command to its end, whatever becomes of the request."""
        self._runs.add(run := asyncio.create_task(self._run(command, folder, env, seconds)))
        run.add_done_callback(self._runs.discard)
        return run

    def kill(self) -> None:
        """End every process, as stopping a sandbox does."""
        killed: set[int] = set()
        while self._sessions and (found := self._processes().keys() - killed):  # one may have forked meanwhile
            for pid in found:
                _kill(pid)
            killed |= found
        self._sessions.clear()

    async def close(self) -> None:
        self.kill()
        if self._runs:
            await asyncio.wait(self._runs, timeout=SWEEP_SECONDS)
            self.kill()  # one that was just starting
        if self._sweeper:
            self._sweeper.cancel()
        if self._scratch:
            self._scratch.cleanup()

    async def _run(self, command: str, folder: Path, env: Mapping[str, str], seconds: float) -> Json:
        """As on the service, a timeout kills only the shell. It is no login shell, which would replace `PATH`."""
        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="beeuni-", ignore_cleanup_errors=True)
        temporary = Path(self._scratch.name, "tmp")
        temporary.mkdir(exist_ok=True)
        own = {name: value for name, value in os.environ.items() if not name.startswith(("BEEUNI_", *INHERITED))}
        try:
            shell = await asyncio.create_subprocess_exec(
                *("bash", "-c", command),
                cwd=folder,
                env={**own, "TMPDIR": str(temporary), "BEEUNI_JOBS": f"{self._scratch.name}/jobs", **env},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return {"stdout": "", "stderr": str(error), "exitCode": 127}
        self._sessions.add(shell.pid)
        if self._sweeper is None or self._sweeper.done():
            self._sweeper = asyncio.create_task(self._sweep())
        timer = asyncio.get_running_loop().call_later(seconds, _kill, shell.pid)
        exited = asyncio.create_task(shell.wait())
        exited.add_done_callback(lambda _: timer.cancel())
        stdout, stderr, code = await asyncio.gather(_read(shell.stdout), _read(shell.stderr), exited)
        return {"stdout": stdout, "stderr": stderr, "exitCode": code if code >= 0 else 124}

    async def _sweep(self) -> None:
        """Forget the sessions that have ended, before their ids can be given to other processes."""
        while self._sessions:
            await asyncio.sleep(SWEEP_SECONDS)
            self._sessions = set(self._processes().values())

    def _processes(self) -> dict[int, int]:
        """Return the session of each process that is in one of ours."""
        ids = os.listdir("/proc") if sys.platform == "linux" else subprocess.getoutput("ps -A -o pid=").split()
        found = {}
        for pid in map(int, filter(str.isdigit, ids)):
            with suppress(OSError):
                if (session := os.getsid(pid)) in self._sessions:
                    found[pid] = session
        return found


def _kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)


async def _read(stream: asyncio.StreamReader | None) -> str:
    assert stream
    kept = bytearray()
    while block := await stream.read(2**16):
        kept += block[: MOST_BYTES + 1 - len(kept)]
    return kept[:MOST_BYTES].decode(errors="replace") + ("\n[output truncated]" if len(kept) > MOST_BYTES else "")
