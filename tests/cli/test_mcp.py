"""`beeuni mcp` called by the official client: in a process of its own, or in this one where only its tools matter."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.types import INTERNAL_ERROR, ElicitResult, ErrorData

from beeuni.cli._allow import Allowed
from beeuni.cli._mcp.delegate import Delegate
from beeuni.cli._mcp.stopper import Stopper
from beeuni.cli._mcp.tools import make_server
from beeuni.testing import Fail, Gate, Question, Say, Spend, Tool
from support.files import eventually

REPOSITORY = "git init -b main; git -c user.name=Test -c user.email=test@localhost commit --allow-empty -m First"
MAKE, REMOVE = (Tool("bash", {"command": command}, output="ok", ask=True) for command in ("make test", "(rm a) > b"))


@pytest.fixture(autouse=True)
def time_to_end(monkeypatch):
    """The client still sends SIGTERM after 2 s, but does not kill a server that a busy machine has slowed."""
    monkeypatch.setattr("mcp.client.stdio.FORCE_KILL_TIMEOUT", 60)


class Caller:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def __call__(self, tool, *, fails=False, **arguments):
        result = self.portal.call(partial(self.client.call_tool, tool, arguments))
        assert result.is_error == fails, result.content
        assert len(result.content[0].text.encode()) <= 40_000
        return result.content[0].text if fails else result.structured_content

    def finish(self, turn):
        while (report := self("poll_result", turn_id=turn["turn_id"]))["state"] in ("starting", "queued", "running"):
            pass
        return report


@contextmanager
def calling(target, **options):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(target, **options)) as client:
        yield Caller(portal, client)


def serving(*flags, **options):
    command = StdioServerParameters(command=sys.executable, args=["-m", "beeuni", "mcp", *flags], env=dict(os.environ))
    return calling(command, **options)


@pytest.fixture
def tools(client, server):
    stopper = Stopper(server.project_id, is_needed=False)
    delegate = Delegate(client, server.project_id, Allowed(), stopper, model=None, agent=None, max_cost=None)
    yield make_server(delegate)
    delegate.close()


def pieces(read):
    found = [read()]
    while (offset := found[-1]["next_offset"]) is not None:
        found.append(read(offset=offset))
    return found


def replies(server):
    return [reply.json["reply"] for reply in server.received("answer_permission")]


def test_work_is_delegated_followed_and_stopped(tools, agent, server, status_of):
    scripts = {"One": [gate := Gate(), Say("First")], "Break": [Fail("No credit")], "Hang": [hang := Gate()]}
    agent.script = lambda prompt: scripts.get(prompt.text, [Say(prompt.text)])
    with calling(tools) as call:
        offered = {
            tool.name: list(tool.input_schema["properties"]) for tool in call.portal.call(call.client.list_tools).tools
        }
        assert offered == {
            "start_session": ["prompt", "labels", "metadata"],
            "list_sessions": ["labels", "limit", "offset"],
            "send_prompt": ["session_id", "prompt"],
            "poll_result": ["turn_id", "wait_seconds", "offset"],
            "read_diff": ["session_id", "path", "offset", "uncommitted"],
            "stop_session": ["session_id"],
        }
        assert "prompt" in call("start_session", prompt=" ", fails=True)
        assert "no turn" in call("poll_result", turn_id="0" * 32, fails=True)
        assert "turn_id" in call("poll_result", turn_id="../history", fails=True)
        assert len(server.received("create_session")) == 0

        turn = call("start_session", prompt="One", labels=["mine"], metadata={"app_ticket": 7})
        session_id = turn["session_id"]
        gate.wait_until_reached()
        assert call("poll_result", turn_id=turn["turn_id"], wait_seconds=0)["state"] == "running"
        [listed] = call("list_sessions", labels=["mine"])["sessions"]
        assert (listed["session_id"], listed["metadata"]["app_ticket"]) == (session_id, 7)
        gate.open()
        assert call.finish(turn)["text"] == "First"
        assert call.finish(call("send_prompt", session_id=session_id, prompt='{"a": 1}'))["text"] == '{"a": 1}'
        assert (
            "No credit" in call.finish(call("send_prompt", session_id=session_id, prompt="Break"))["error"]["message"]
        )

        turns = [call("send_prompt", session_id=session_id, prompt=prompt) for prompt in ("Hang", "Waits")]
        hang.wait_until_reached()
        call("stop_session", session_id=session_id)
        assert [call.finish(turn)["error"]["code"] for turn in turns] == ["ABORTED", "WITHDRAWN"]
        assert status_of(session_id) == "stopped"


def test_a_stop_during_a_boot_sends_no_prompt_and_wakes_nothing(tools, server, status_of, monkeypatch):
    monkeypatch.setattr("beeuni.cli._mcp.tools.SENDING_WAIT", 0)
    server.faults.slow_boot(1)
    with calling(tools) as call:
        first = call("start_session", prompt="One")
        second = call("send_prompt", session_id=first["session_id"], prompt="Two")
        call("stop_session", session_id=first["session_id"])
        for turn in first, second:
            assert "before the prompt was sent" in call.finish(turn)["error"]["message"]
    assert (status_of(first["session_id"]), server.received("create_prompt")) == ("stopped", [])


def test_the_start_of_an_id_will_do(tools, session, status_of):
    session.exec(f"{REPOSITORY}; echo b > a.txt", check=True)
    start = session.session_id[:8]
    with calling(tools) as call:
        assert call.finish(call("send_prompt", session_id=start, prompt="Go"))["session_id"] == session.session_id
        assert call("read_diff", session_id=start, uncommitted=True)["file_count"] == 1
        assert "too short" in call("stop_session", session_id=start[:3], fails=True)
        assert call("stop_session", session_id=start)["session_id"] == session.session_id
    assert status_of(session.session_id) == "stopped"


def test_a_long_diff_comes_in_pieces(tools, session):
    session.exec(f"{REPOSITORY}; mkdir src; seq 10000 > src/long.txt; echo b > a.txt", check=True)
    with calling(tools) as call:
        read = partial(call, "read_diff", session_id=session.session_id, uncommitted=True)
        assert "".join(each["patch"] for each in pieces(read)) == session.diff(uncommitted=True).patch
        assert read(path=".")["file_count"] == 2
        assert read(path="src/")["files"] == [
            {"path": "src/long.txt", "status": "added", "additions": 10000, "deletions": 0}
        ]
        assert "nothing has changed" in read(path="sr", fails=True)


def test_with_no_person_only_the_flags_approve_and_their_limits_hold(agent, server):
    agent.script = [MAKE, REMOVE, Say("Tested."), Question("Which?", ["A"])]
    with serving("--allow-command", "make *", "--max-cost", "1") as call:
        report = call.finish(call("start_session", prompt="Go"))
        for code, steps in ("LIMIT", [Spend(cost=2), Tool("read")]), ("UNGUARDED", [Tool("bash", {"command": "rm a"})]):
            agent.script = [*steps, Gate()]
            assert call.finish(call("start_session", prompt="Go"))["error"]["code"] == code
        server.values.permission, sent = None, len(server.received("create_prompt"))
        assert "prompt was not sent" in call("start_session", prompt="Go", fails=True)
        assert len(server.received("create_prompt")) == sent
    assert replies(server) == ["once", "reject"]
    assert (report["error"]["code"], report["refused"]) == ("DECLINED", ["bash: (rm a) > b", "question: Which?"])


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_the_person_answers_by_elicitation(agent, server, mode):
    def script(prompt):
        outputs = [(yield MAKE), (yield MAKE), (yield REMOVE), (yield Question("Which?", ["A", "B"]))]
        yield Say(json.dumps(outputs))

    shown = []
    forms = iter([("cancel", None), ("accept", {"allow": True}), ("accept", {}), ("decline", None)])

    async def person(context, request):
        shown.append(request.message)
        action, content = next(forms, ("accept", {"answer_1": "B"}))
        return ElicitResult(action=action, content=content)

    agent.script = script
    with serving(mode=mode, elicitation_callback=person) as call:
        turn = call("start_session", prompt="Go")
        assert call.finish(turn) == turn | {"state": "needs_input", "asks": ["bash: make test"]}
        assert replies(server) == []
        assert json.loads(call.finish(turn)["text"]) == ["ok", None, None, ["B"]]
    assert replies(server) == ["once", "reject", "reject"]
    assert "bash: (rm a) > b" in shown[3]


def test_on_exit_only_its_own_idle_sandboxes_stop_and_a_later_server_takes_up_the_rest(agent, project, status_of):
    gate = Gate()
    agent.script = lambda prompt: [gate, MAKE, Say("Late")] if prompt.text == "Slow" else [Say("Quick")]
    running, woken = project.sessions.create(), project.sessions.create()
    running.ensure_ready()
    woken.stop()
    with serving() as call:
        quick, slow = call("start_session", prompt="Quick"), call("start_session", prompt="Slow")
        sent = [call("send_prompt", session_id=each.session_id, prompt="Quick") for each in (running, woken)]
        assert [call.finish(turn)["text"] for turn in (quick, *sent)] == ["Quick"] * 3
        gate.wait_until_reached()
    statuses = [status_of(turn["session_id"]) for turn in (quick, slow, *sent)]
    assert statuses == ["stopped", "running", "running", "stopped"]

    with serving("--allow", "bash") as call:
        assert call.finish(quick)["text"] == "Quick"
        assert status_of(quick["session_id"]) == "stopped"
        gate.open()
        assert call.finish(slow)["text"] == "Late"
    assert status_of(slow["session_id"]) == "stopped"


def descendants(pid):
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    children = [int(row.split()[0]) for row in rows if int(row.split()[1]) == pid]
    return [each for child in children for each in (child, *descendants(child))]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_stops_them_too_even_during_a_boot(spawn, server, status_of, number):
    server.faults.slow_boot(gate := Gate())
    process = spawn("mcp", stdin=subprocess.PIPE, start_new_session=True)

    def request(method, **params):
        process.stdin.write(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
        )
        process.stdin.flush()

    request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "test", "version": "1"})
    process.stdout.readline()
    request("tools/call", name="start_session", arguments={"prompt": "Go"})
    eventually(lambda: server.received("start_session"))
    for pid in descendants(process.pid):  # as OpenCode does
        os.kill(pid, number)
    os.killpg(process.pid, number)  # as the official client does
    eventually(lambda: server.received("list_prompts"))
    gate.open()
    process.stderr.read()  # the process that stops them holds it too
    assert process.wait() == (130 if number == signal.SIGTERM else -number)
    [created] = server.received("create_session")
    assert (status_of(created.json["session_id"]), server.received("create_prompt")) == ("stopped", [])


def test_a_prompt_to_a_stopped_session_stops_it_again_after_its_turn(tools, session, status_of):
    session.stop()
    with calling(tools) as call:
        assert call.finish(call("send_prompt", session_id=session.session_id, prompt="Go"))["state"] == "done"
        assert status_of(session.session_id) == "stopped"
        assert "repository" in call("read_diff", session_id=session.session_id, fails=True)
        assert status_of(session.session_id) == "stopped"


def test_a_turn_with_a_budget_ends_with_the_server(agent, server, status_of):
    agent.script = [running := Gate()]
    with serving("--max-cost", "5") as call:
        session_id = call("start_session", prompt="Go")["session_id"]
        running.wait_until_reached()
    eventually(lambda: status_of(session_id) == "stopped")
    assert len(server.received("abort_conversation")) == 1


def test_each_tool_has_an_output_schema_and_only_the_listing_claims_to_read_only(tools):
    with calling(tools) as call:
        offered = {tool.name: tool for tool in call.portal.call(call.client.list_tools).tools}
    assert all(tool.output_schema["required"] for tool in offered.values())
    assert "needs_input" in offered["poll_result"].output_schema["properties"]["state"]["enum"]
    assert [name for name, tool in offered.items() if tool.annotations.read_only_hint] == ["list_sessions"]
    assert [name for name, tool in offered.items() if tool.annotations.destructive_hint] == [
        "send_prompt",
        "stop_session",
    ]


@pytest.mark.parametrize("held", ["create_session", "boot", "create_prompt"])
def test_a_cancelled_start_leaves_nothing_running(agent, server, project, held):
    agent.script = [Gate()]
    gate = Gate()
    server.faults.slow_boot(gate) if held == "boot" else server.faults.delay(held, gate)
    with serving() as call:
        future = call.portal.start_task_soon(call.client.call_tool, "start_session", {"prompt": "Go"})
        gate.wait_until_reached()
        future.cancel()
        for _ in range(3):  # by these replies, the server has read the cancellation and acted on it
            call("list_sessions")
        gate.open()
        eventually(lambda: [info.status for info in project.sessions.list()] == ["stopped"])
    assert len(server.received("create_prompt")) == (held == "create_prompt")


def test_a_cancelled_prompt_is_not_sent_and_its_sandbox_is_stopped_again(tools, server, session, status_of):
    session.stop()
    server.faults.slow_boot(gate := Gate())
    with calling(tools) as call:
        arguments = {"session_id": session.session_id, "prompt": "Go"}
        future = call.portal.start_task_soon(call.client.call_tool, "send_prompt", arguments)
        gate.wait_until_reached()
        future.cancel()
        time.sleep(0.3)  # the call looks for a cancellation only now and then
        gate.open()
        eventually(lambda: len(server.received("stop_session")) == 2)
    assert (status_of(session.session_id), server.received("create_prompt")) == ("stopped", [])


def test_a_diff_leads_with_code_whatever_lies_beside_it(tools, session):
    session.exec(
        f"""{REPOSITORY}; head -c 200000 /dev/urandom > a.png; base64 -w0 a.png > b.svg; seq 20000 > c.lock
        echo menu > "$(printf 'caf\\351.txt')"; echo 'x = 2' > z.py""",
        check=True,
    )
    with calling(tools) as call:
        read = partial(call, "read_diff", session_id=session.session_id, uncommitted=True)
        first = read()
        for shown in "(binary)", "(encoded data)", "+menu", "+x = 2":
            assert shown in first["patch"][:2000]
        assert "+menu" in read(path=first["files"][3]["path"])["patch"]
        session.exec("seq -f 'a-file-with-a-long-name-%g.txt' 500 | xargs touch", check=True)
        assert read()["file_count"] == 505


def test_a_long_answer_and_a_long_list_come_in_pieces(tools, agent, project):
    agent.script = [Say(answer := '界"\n' * 20_000)]
    metadata = {"app_log": "x" * 15_000, "app_note": "y" * 800, "app_ticket": 7}
    made = {project.sessions.create(labels=["many"], metadata=metadata).session_id for _ in range(40)}
    with calling(tools) as call:
        turn = call("start_session", prompt="Write much")
        call.finish(turn)
        assert "".join(each["text"] for each in pieces(partial(call, "poll_result", turn_id=turn["turn_id"]))) == answer
        assert call("list_sessions", limit=1)["sessions"][0]["name"] == "Write much"
        pages = pieces(partial(call, "list_sessions", labels=["many"], limit=200))
    listed = [each for page in pages for each in page["sessions"]]
    assert sorted(each["session_id"] for each in listed) == sorted(made)
    assert (len(pages), listed[0]["metadata"]["app_ticket"]) == (2, 7)


@pytest.mark.parametrize(
    "failure",
    [
        ErrorData(code=INTERNAL_ERROR, message="No window"),
        ElicitResult(action="accept"),
        ElicitResult(action="accept", content={"allow": "perhaps"}),
    ],
)
def test_a_form_that_the_client_fails_refuses_the_ask(tools, agent, server, failure):
    async def person(context, request):
        return failure

    agent.script = [MAKE, Question("Which?", ["A"])]
    with calling(tools, mode="legacy", elicitation_callback=person) as call:
        report = call.finish(call("start_session", prompt="Go"))
    assert (report["error"]["code"], report["refused"]) == ("DECLINED", ["bash: make test", "question: Which?"])
    assert replies(server) == ["reject"]


def test_a_turn_that_was_saved_with_no_version_opens(tools, session, tmp_path):
    receipt = session.run("Hello", idempotency_key=(turn_id := "4c248c755d604648a7950e2f239effaa")).receipt
    saved = (Path(__file__).parent / "saved_turn_1.json").read_text()
    for name in "project_id", "session_id", "prompt_id", "message_id":
        saved = saved.replace(json.loads(saved)["receipt"][name], getattr(receipt, name))
    (path := tmp_path / f"state/beeuni/turns/{turn_id}.json").parent.mkdir(parents=True)
    with calling(tools) as call:
        for unreadable in saved[:50], json.dumps(json.loads(saved) | {"version": 2}):
            path.write_text(unreadable)
            assert "later version" in call("poll_result", turn_id=turn_id, fails=True)
        path.write_text(saved)
        assert "Hello" in call.finish({"turn_id": turn_id})["text"]
