"""The `opencode serve` process: on loopback, behind a password, and never outliving this one."""

import asyncio
import os
import re
import secrets
import signal
import tempfile
from contextlib import suppress
from typing import Any

import httpx

START_SECONDS = 60
# The shell holds our end of a pipe, so it kills its process group even if this process gets SIGKILL.
WATCHDOG = 'exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


class OpenCodeError(RuntimeError):
    """The OpenCode program is missing or does not start."""


class Process:
    http: httpx.AsyncClient

    def __init__(self, program: str, env: dict[str, str]) -> None:
        self._program = program
        self.env = env

    async def start(self) -> None:
        password = secrets.token_hex(24)
        self._output = b""
        self._child = await asyncio.create_subprocess_exec(
            *("sh", "-c", WATCHDOG, "sh", self._program, "serve", "--hostname", "127.0.0.1", "--port", "0"),
            env={**self.env, "OPENCODE_SERVER_USERNAME": "opencode", "OPENCODE_SERVER_PASSWORD": password},
            cwd=tempfile.gettempdir(),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self.http = httpx.AsyncClient(auth=("opencode", password), trust_env=False, timeout=300)
        listening: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._reader = asyncio.create_task(self._read_output(listening))
        either: list[asyncio.Future[Any]] = [listening, self._reader]
        await asyncio.wait(either, timeout=START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not listening.done():
            await self.stop()
            raise OpenCodeError(f"opencode did not start: {self._output.decode(errors='replace').strip()!r}")
        self.http.base_url = listening.result()

    def kill(self) -> None:
        # The watchdog keeps the group's id taken until it is killed here, so the id cannot have been reused.
        if self._child.stdin and not self._child.stdin.is_closing():
            with suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.stdin.close()

    async def stop(self) -> None:
        self.kill()
        await self.http.aclose()
        await self._child.wait()
        await asyncio.wait([self._reader], timeout=1)
        self._reader.cancel()

    async def _read_output(self, listening: asyncio.Future[str]) -> None:
        assert self._child.stdout
        while chunk := await self._child.stdout.read(4096):
            self._output = (self._output + chunk)[-2000:]
            if not listening.done() and (
                found := re.search(rb"listening on (http://127\.0\.0\.1:\d+)\s", self._output)
            ):
                listening.set_result(found[1].decode())
