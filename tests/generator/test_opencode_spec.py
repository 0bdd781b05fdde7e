"""The generator on a large spec that is not ours: the one that the real OpenCode serves."""

import asyncio
import json
from pathlib import Path

import httpx
import pytest
from codegen.render import render

from beeuni.testing._agents.process import Process
from support import opencode
from support.generated import Package, type_errors

RECORDINGS = Path(__file__).parents[1] / "recordings"


async def fetch_spec(home):
    # No model is called.
    process = Process(str(opencode.require_binary()), opencode.offline_environment(home, "http://model.invalid"))
    await process.start()
    try:
        return (await process.http.get("/doc")).raise_for_status().content
    finally:
        await process.stop()


def without_nulls(data):
    if isinstance(data, dict):
        return {key: without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(without_nulls, data)) if isinstance(data, list) else data


@pytest.mark.timeout(300)
def test_it_generates_type_checks_and_reads_the_recordings(importable, tmp_path):
    (tmp_path / "spec.json").write_bytes(asyncio.run(fetch_spec(tmp_path)))
    render(tmp_path / "spec.json", importable / "opencode_client")
    package = Package(importable / "opencode_client")
    assert type_errors(package.folder) == ""

    read_messages, classes = package.module("api").session_messages("ses_1").parse, set()
    for path in RECORDINGS.glob("*.messages.json"):
        messages = read_messages(httpx.Response(200, content=path.read_bytes()))
        assert [each.to_dict() for each in messages] == without_nulls(json.loads(path.read_bytes()))
        classes |= {type(each).__name__ for message in messages for each in (message.info, *message.parts)}
    for path in set(RECORDINGS.glob("*.sse")) - set(RECORDINGS.glob("*.event.sse")):
        for line in path.read_text("utf-8").split("\n"):
            # OpenCode's spec leaves out its heartbeat, and requires a directory that its first frame lacks.
            if line.startswith("data: ") and '"server.heartbeat"' not in line:
                frame = {"directory": "/workspace", **json.loads(line.removeprefix("data: "))}
                event = package.models.GlobalEvent.from_dict(frame)
                assert event.to_dict() == without_nulls(frame)
                classes.add(type(event.payload).__name__)
    assert classes >= {"UserMessage", "AssistantMessage", "ToolPart", "SyncEventMessagePartUpdated"}
