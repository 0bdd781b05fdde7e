"""The report example, on the real OpenCode."""

import html
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from beeuni.testing import LocalServer, OpenCodeAgent, Say, Tool
from support import model, opencode

EXAMPLE = Path(__file__).parents[2] / "examples/report.py"


def reply(request):
    """A model that knows the file's path only from the prompt, and its numbers only from OpenCode's read."""
    results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
    prompt = next(message["content"] for message in request["messages"] if message["role"] == "user")
    attached = html.unescape(re.search(r'<file path="(.*?)"', prompt[-1]["text"])[1])
    if not results:
        return [Tool("read", {"filePath": attached})]
    if len(results) == 1:
        total = sum(map(int, re.findall(r";(\d+)", results[0])))
        return [Tool("write", {"filePath": "report.md", "content": f"# Süd und Nord\n\n{total} units\n"})]
    return [Say("The report is written.")]


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    """The example's policy limits edits, so the agent must ask about them."""
    scripted_model = model.Model()
    monkeypatch.setattr(scripted_model, "next_reply", lambda request: (None, reply(request)))
    with model.serving(scripted_model) as url:
        env = opencode.offline_environment(tmp_path_factory.mktemp("home"), url)
        with LocalServer(OpenCodeAgent(opencode.require_binary(), env=env, ask_edits=True)) as server:
            yield server


def test_opencode_reads_the_attachment_and_its_report_comes_back(server, tmp_path):
    (tmp_path / "Umsätze Q3.csv").write_bytes("region;units\r\nNord;12\r\nSüd;30\r\n".encode("utf-8-sig"))
    settings = {"API_KEY": server.api_key, "API_URL": server.base_url, "PROJECT_ID": server.project_id}
    env = os.environ | {f"BEEUNI_{name}": value for name, value in settings.items()}
    done = subprocess.run([sys.executable, EXAMPLE, "Umsätze Q3.csv"], cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout.startswith(b"The report is written.")
    assert (tmp_path / "report.md").read_text("utf-8") == "# Süd und Nord\n\n42 units\n"
