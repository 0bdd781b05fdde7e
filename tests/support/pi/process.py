"""One pi process in its RPC mode, and the settings that keep it on this machine."""

import asyncio
import json
import os
import shutil
from pathlib import Path

import pytest

from support.model import CONTEXT_TOKENS, MOST_OUTPUT_TOKENS
from support.opencode import PRICES

PACKAGES = Path(__file__).parents[3] / ".tools/pi/node_modules"
COMMAND = (PACKAGES / "node/bin/node", PACKAGES / "@earendil-works/pi-coding-agent/dist/bundle/cli.js")
OPTIONS = (
    *("--mode", "rpc", "--model", "rig/scripted", "--extension", Path(__file__).with_name("ask.ts")),
    *("--offline", "--no-session", "--no-skills", "--no-prompt-templates", "--no-context-files", "--no-mcp"),
)
NO_CALLS_HOME = {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1", "PI_TELEMETRY": "0"}
MOST_RETRIES = 2
LONGEST_RECORD = 2**26


def require_command():
    if not all(path.exists() for path in COMMAND):
        reason = "pi is not installed: `make test` installs it, and needs Node's npm for that"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def write_home(home, model_url):
    cost = {"input": PRICES["input"], "output": PRICES["output"], "cacheRead": PRICES["cache_read"], "cacheWrite": 0}
    limits = {"contextWindow": CONTEXT_TOKENS, "maxTokens": MOST_OUTPUT_TOKENS}
    model = {"id": "scripted", "reasoning": True, "cost": cost, **limits}
    provider = {"api": "openai-completions", "baseUrl": model_url, "apiKey": "unused", "models": [model]}
    settings = {
        "enableAnalytics": False,
        "enableInstallTelemetry": False,
        "cacheWarming": "off",
        "defaultTools": ["+codemode"],
        "retry": {"maxRetries": MOST_RETRIES, "baseDelayMs": 100},
        "compaction": {"keepRecentTokens": 1},  # so that a short conversation has something to summarise
    }
    (home / "models.json").write_text(json.dumps({"providers": {"rig": provider}}))
    (home / "settings.json").write_text(json.dumps(settings))


def copy_with_long_pauses(home, copy):
    """Return a home in which pi waits a minute before it retries."""
    settings = json.loads((home / "settings.json").read_text())
    settings["retry"]["baseDelayMs"] = 60_000
    copy.mkdir()
    (copy / "settings.json").write_text(json.dumps(settings))
    shutil.copy(home / "models.json", copy)
    return copy


class Process:
    """Calls `on_record` with each record that pi writes, and `on_exit` if it ends by itself."""

    def __init__(self, home, workspace, on_record, on_exit):
        self._home, self._workspace, self._on_record, self._on_exit = home, workspace, on_record, on_exit
        self._child = self._reader = None

    async def start(self):
        if self._child is None:
            home = dict.fromkeys(("HOME", "PI_CODING_AGENT_DIR", "TMPDIR"), str(self._home))
            self._child = await asyncio.create_subprocess_exec(
                *COMMAND,
                *OPTIONS,
                cwd=self._workspace,
                env={"PATH": os.environ["PATH"], **home, **NO_CALLS_HOME},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=LONGEST_RECORD,
            )
            self._reader = asyncio.create_task(self._read(self._child.stdout))

    def send(self, kind, **fields):
        self._child.stdin.write(json.dumps({"type": kind, **fields}).encode() + b"\n")

    async def stop(self):
        child, self._child = self._child, None
        if child:
            self._reader.cancel()
            await asyncio.wait([self._reader])
            if child.returncode is None:
                child.terminate()  # pi then ends its own commands
            await child.communicate(b"")

    async def _read(self, lines):
        try:
            async for line in lines:
                self._on_record(json.loads(line))
        except Exception as error:
            self._on_exit(f"the rig failed on one of pi's records: {error!r}")
        else:
            self._on_exit("pi has exited")
