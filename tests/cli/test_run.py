import json
import os
import re
import signal
import subprocess
import sys

import pytest

from beeuni.testing import Fail, Gate, Question, Say, Spend, Think, Tool
from support.files import MIB, sparse

BASH = Tool("bash", {"command": "make test"}, output="ok", ask=True)


def session_in(text):
    return re.search(r"\[session\] (\S+)", text)[1]


def test_a_pipe_gets_exactly_the_answer(beeuni, agent, status_of):
    answer = "\x1b[31m完成\r\n[bold]done[/bold]  "
    agent.script = [Think("Hmm."), Say("Let me look."), Tool("read", {"path": "a\x1b[2J.txt"}), Say(answer)]
    done = beeuni("run", "Go")
    assert done.bytes == answer.encode()
    assert "[sandbox] ready" in done.err
    assert done.err.count("[read] a.txt") == 1
    assert status_of(session_in(done.err)) == "stopped"


@pytest.mark.parametrize(
    ("words", "stdin", "prompt"),
    [
        (["why", "not"], b"unread", "why not"),
        ([], "\ufeffüber\n".encode(), "über\n"),
        (["Review", "-"], b"a diff", "Review\n\na diff"),
        (["--", "- a list"], b"", "- a list"),
        (['{"a": 1}'], b"", '{"a": 1}'),
    ],
)
def test_the_prompt_comes_from_the_arguments_or_stdin(beeuni, agent, words, stdin, prompt):
    agent.script = lambda prompt: [Say(prompt.text)]
    assert beeuni("run", *words, stdin=stdin).out == prompt


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([], b" \n", "no prompt"),
        ([], b"\xff\xfeh\0", "not UTF-8"),
        (["- a list"], b"", "put -- before it"),
        (["Go", "--model", "gpt"], b"", "provider/model"),
        (["Go", "--timeout", "0"], b"", "--timeout"),
        (["Go", "--timeout", "nan"], b"", "--timeout"),
        (["Go", "--idempotency-key", ""], b"", "idempotency_key"),
        (["Go", "--session", ""], b"", "session_id"),
        (["Go", "--local", "--keep"], b"", "beeuni serve"),
        (["Go", "--agent", "opencode"], b"", "add --local"),
        (["Go", "--local", "--repo", "nowhere"], b"", "git repository"),
        (["Go", "--file", "nothing.log"], b"", "nothing.log"),
        (["Go", "--file", "."], b"", "folder"),
        (["Go", "--file", "empty.log"], b"", "'empty.log' is empty"),
        (["Go", "--file", "over.bin"], b"", "'over.bin' is over the limit of 50 MiB"),
        (["Go", *["--file", "full.bin"] * 3], b"", "100 MiB"),
        (["Go", *["--file", "full.bin"] * 21], b"", "20 files"),
        (["Go", "--file", os.devnull], b"", "device"),
        (["a byte that is no UTF-8: \udcff"], b"", "not valid Unicode"),
        (["Go", "--session", "s", "--model", "gpt"], b"", "provider/model"),
        (["Go", "--session", "s", "--idempotency-key", ""], b"", "idempotency_key"),
        (["Go", "--allow-command", "pytest > out"], b"", "--allow-command has 'pytest > out'"),
        (["Go", "--allow-command", ""], b"", "--allow-command must not be empty"),
        (["Go", "--allow-edit", "./src"], b"", "--allow-edit has './src'"),
        (["Go", "--agent", "plan"], b"", "--agent-name"),
        (["Go", "--max-cost", "0"], b"", "--max-cost"),
        (["Go", "--agent-name", ""], b"", "agent"),
        (["Go", "--colour"], b"", "beeuni run --help"),
    ],
)
def test_bad_input_is_refused_before_any_request(beeuni, server, tmp_path, arguments, stdin, cause):
    for name, size in ("empty.log", 0), ("full.bin", 50 * MIB), ("over.bin", 50 * MIB + 1):
        sparse(tmp_path / name, size)
    assert cause in beeuni("run", *arguments, stdin=stdin, status=2).err
    assert server.received() == []


def test_json_reports_a_refused_file(beeuni):
    report = json.loads(beeuni("run", "Go", "--json", "--file", "nothing.log", status=2).out)
    assert report["error"] == {"code": "USAGE", "message": "'nothing.log': No such file or directory"}


def test_a_pipe_survives_being_checked(spawn, agent):
    agent.script = lambda prompt: [Say(path.read_text()) for path in prompt.workspace.glob("uploads/*/*/*")]
    assert spawn("run", "Go", "--file", "/dev/stdin", stdin=subprocess.PIPE).communicate(b"a diff")[0] == b"a diff"


def test_files_reach_the_agent(beeuni, agent, tmp_path):
    (tmp_path / "a,b.log").write_text("one")
    (tmp_path / "[c].log").write_text("two")
    agent.script = lambda prompt: [Say(*sorted(path.read_text() for path in prompt.workspace.rglob("*.log")))]
    done = beeuni("run", "--file", "a,b.log", "--file", "[c].log", "Go")
    assert done.out == "onetwo"
    assert "[upload] 6 bytes" in done.err


def test_json_is_one_object_and_keep_leaves_the_session_for_the_next_turn(beeuni, agent, status_of):
    agent.script = lambda prompt: [Say(f"{prompt.text} by {prompt.model}")]
    first = json.loads(beeuni("run", "One", "--json", "--keep", "--model", "a/b").out)
    assert (first["text"], first["error"]) == ("One by a/b", None)
    assert beeuni("run", "Two", "--session", first["session_id"], "--model", "c/d").out == "Two by c/d"
    assert status_of(first["session_id"]) == "running"


def test_a_failed_turn_gives_a_pipe_no_text_and_stops_its_session(beeuni, agent, status_of):
    agent.script = [Say("Half an"), Fail("Out of\ncredit")]
    done = beeuni("run", "Go", status=7)
    assert done.out == ""
    assert "Out of credit" in done.err
    report = json.loads(beeuni("run", "Go", "--json", status=7).out)
    assert (report["text"], report["error"]["code"]) == (None, "FAILED")
    assert status_of(report["session_id"]) == "stopped"


def test_a_key_runs_the_work_once_and_leaves_no_sandbox_running(beeuni, agent, status_of):
    answers = iter(["first", "second"])
    agent.script = lambda prompt: [Say(next(answers))]
    runs = [beeuni("run", "Go", "--idempotency-key", "build-7") for _ in range(2)]
    assert [run.out for run in runs] == ["first", "first"]
    assert status_of(session_in(runs[1].err)) == "stopped"


def test_a_timeout_leaves_named_work_to_be_rejoined(beeuni, agent, status_of):
    agent.script = [gate := Gate(), Say("Late")]
    done = beeuni("run", "Go", "--idempotency-key", "build-7", "--timeout", "1.5", status=9)
    assert "repeat the command to rejoin it" in done.err
    gate.open()
    assert beeuni("run", "Go", "--idempotency-key", "build-7").out == "Late"
    assert status_of(session_in(done.err)) == "stopped"


def test_an_attempt_that_fails_to_join_spares_the_turn_of_an_earlier_one(beeuni, spawn, agent, server, tmp_path):
    (tmp_path / "ci.log").write_text("FAILED")
    agent.script = [gate := Gate(), Say("Late")]
    command = "run", "Go", "--idempotency-key", "build-7", "--file", "ci.log"
    first = spawn(*command)
    gate.wait_until_reached()
    server.faults.fail("create_upload", 402)
    assert "left running" in beeuni(*command, status=6).err
    gate.open()
    assert first.communicate()[0] == b"Late"


def test_the_timeout_covers_the_boot(beeuni, server):
    server.faults.slow_boot(Gate())
    assert "did not boot" in beeuni("run", "Go", "--keep", "--timeout", "0.3", status=9).err
    assert server.received("create_prompt") == []


def test_nothing_is_approved_off_a_terminal(beeuni, agent, server, status_of):
    agent.script = [BASH, Say("Passed")]
    done = beeuni("run", "Go", "--allow", "edit", stdin=b"y\n", status=8)
    assert "make test; pass --allow bash" in done.err
    assert server.received("answer_permission") == []
    assert status_of(session_in(done.err)) == "stopped"


@pytest.mark.parametrize("permission", ["bash", "all"])
def test_a_flag_approves(beeuni, agent, permission):
    agent.script = [BASH, Say("Passed")]
    assert beeuni("run", "Go", "--allow", permission).out == "Passed"


def test_narrow_flags_approve_only_what_they_name(beeuni, agent, server):
    edit, fetch = Tool("write", {"filePath": "src/a.py"}, ask=True), Tool("webfetch", {"url": "docs"}, ask=True)
    flags = "--allow-command", "make *", "--allow-edit", "src/**", "--allow", "webfetch"
    agent.script = [BASH, edit, fetch, Say("Passed")]
    done = beeuni("run", "Go", *flags)
    assert (done.out, done.err.count("[allowed]")) == ("Passed", 3)
    agent.script = [Tool("bash", {"command": "(make test) > a.py"}, ask=True)]
    assert "(make test) > a.py" in beeuni("run", "Go", *flags, status=8).err
    agent.script = [Tool("write", {"filePath": "a.py"}, ask=True)]
    assert "--allow-edit" in beeuni("run", "Go", *flags, status=8).err
    assert len(server.received("answer_permission")) == 3


@pytest.mark.parametrize(("word", "meant"), [("Bash", "bash"), ("write", "edit"), ("web_fetch", "webfetch")])
def test_an_unfamiliar_permission_gets_a_warning(beeuni, word, meant):
    err = beeuni("run", "Go", "--allow", word, "--allow", "read").err
    assert re.findall(r"did you mean (\w+)", err) == [meant]


def test_the_sessions_agent_can_be_chosen(beeuni, agent):
    agent.agents, agent.script = ["build", "plan"], lambda prompt: [Say(prompt.agent)]
    report = json.loads(beeuni("run", "Go", "--agent-name", "plan", "--json").out)
    assert report["text"] == "plan"
    assert json.loads(beeuni("sessions", "show", report["session_id"], "--json").out)["agent_name"] == "plan"
    assert beeuni("run", "Go", "--agent-name", "build", "--session", report["session_id"]).out == "build"


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        (["--allow-command", "ls"], 7),
        (["--allow-edit", "src/**"], 7),
        (["--allow-command", "make *"], 0),
        (["--allow-edit", "src/**", "--allow", "bash"], 0),
        (["--allow", "read"], 0),
    ],
)
def test_a_command_that_gets_past_the_narrow_flags_unasked_ends_the_turn(beeuni, agent, flags, status):
    agent.script = [Tool("bash", {"command": "make test"}), Say("Passed")]
    assert ("UNGUARDED" in beeuni("run", "Go", *flags, status=status).err) == bool(status)


def test_the_narrow_flags_send_nothing_to_an_agent_that_does_not_ask(beeuni, server, status_of):
    server.values.permission = {"edit": "ask"}
    err = beeuni("run", "Go", "--allow-edit", "src/**", status=7).err
    assert ("{bash: ask," in err, server.received("create_prompt"), status_of(session_in(err))) == (True, [], "stopped")
    beeuni("run", "Go", "--allow-edit", "src/**", "--allow", "bash")


def test_allowing_reads_leaves_out_secret_files(beeuni, agent):
    agent.script = [Tool("read", {"filePath": name}, ask=True) for name in ("a.py", ".env")] + [Say("Read")]
    err = beeuni("run", "Go", "--allow", "read", status=8).err
    assert (err.count("[allowed]"), "--allow all" in err) == (1, True)
    assert beeuni("run", "Go", "--allow", "all").out == "Read"


def test_a_turn_that_costs_too_much_is_aborted(beeuni, agent):
    agent.script = [Spend(input=10, cost=0.6), Tool("read"), Gate()]
    report = json.loads(beeuni("run", "Go", "--max-cost", "0.5", "--json", status=7).out)
    assert (report["error"]["code"], report["usage"]["cost"]) == ("LIMIT", 0.6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_schema_gives_checked_json(beeuni, agent, tmp_path, encoding):
    schema = '{"required": ["été"], "properties": {"été": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"type": "integer"}}}'
    (tmp_path / "schema.json").write_text(schema, encoding)
    answers = iter(['{"été": "1"}', 'Here:\n```json\n{"été": 1}\n```'])
    agent.script = lambda prompt: [Say(next(answers))]
    assert json.loads(beeuni("run", "Go", "--schema", "schema.json").out) == {"été": 1}


def test_an_answer_that_never_fits_the_schema_gives_a_pipe_nothing(beeuni, agent, tmp_path):
    (tmp_path / "schema.json").write_text('{"type": "array"}')
    done = beeuni("run", "Go", "--schema", "schema.json", status=7)
    assert (done.out, "INVALID_OUTPUT" in done.err) == ("", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"type": "object",}', "line 1 column 18" if sys.version_info >= (3, 13) else "line 1 column 19"),
        ('{"cause": "a sample answer"}', 'such as "type"'),
        ("[]", 'such as "type"'),
        ('{"type": "text"}', "--schema is no valid JSON Schema"),
        ('{"$ref": "other.json"}', "other.json"),
        ("[" * 100_000, "not JSON"),
        (" " * (MIB + 1), "1 MiB"),
    ],
    ids=range(7),
)
def test_a_bad_schema_is_refused_before_any_request(beeuni, server, tmp_path, content, cause):
    (tmp_path / "schema.json").write_text(content)
    assert cause in beeuni("run", "Go", "--schema", "schema.json", status=2).err
    assert server.received() == []


def test_a_question_off_a_terminal_is_shown(beeuni, agent):
    agent.script = [Question("Which branch?")]
    assert "Which branch?" in beeuni("run", "Go", "--allow", "all", status=8).err


def test_the_answer_survives_a_failure_to_stop(beeuni, agent, server):
    agent.script = [Say("Done")]
    server.faults.fail("stop_session", 403)
    done = beeuni("run", "Go", status=3)
    assert done.out == "Done"
    assert f"beeuni sessions stop {session_in(done.err)}" in done.err


def test_local_needs_no_settings(beeuni, server, monkeypatch):
    monkeypatch.delenv("BEEUNI_API_KEY")
    assert beeuni("run", "--local", "Hello").out.endswith("You said: Hello")
    assert server.received() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_a_new_session(spawn, agent, status_of, number):
    agent.script = [gate := Gate()]
    process = spawn("run", "Go")
    gate.wait_until_reached()
    process.send_signal(number)
    err = process.communicate()[1].decode()
    assert process.returncode == 130
    assert "the session is stopped" in err
    assert status_of(session_in(err)) == "stopped"


def test_an_interrupt_while_the_command_loads_prints_no_traceback(spawn):
    program = """
import runpy, signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == "cyclopts" and signal.raise_signal(signal.SIGINT))
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("beeuni", run_name="__main__")
"""
    process = spawn("run", "Hi", through=("-c", program))
    assert (process.communicate(), process.returncode) == ((b"", b""), 130)


def test_an_interrupt_says_how_to_rejoin_a_kept_turn(spawn, beeuni, agent, server):
    agent.script = [gate := Gate(), Say("Done")]
    process = spawn("run", "Go", "--keep")
    gate.wait_until_reached()
    process.send_signal(signal.SIGINT)
    flags = re.search(r"repeat the command with (.*) to rejoin", process.communicate()[1].decode())[1]
    gate.open()
    assert beeuni("run", "Go", "--keep", *flags.split()).out == "Done"
    assert len([post for post in server.received("create_prompt") if post.status == 202]) == 1


def test_an_answer_that_is_cut_short_is_no_success(spawn, agent, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    agent.script = [Say("more than a pipe holds\n" * 50_000)]
    process = spawn("run", "Go")
    process.stdout.read(1)
    process.stdout.close()
    assert process.wait() == 141


def test_a_closed_pipe_is_quiet_and_stops_the_session(spawn, status_of):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("run", "Go", stdout=writer)
    os.close(writer)
    err = process.communicate()[1].decode()
    assert process.returncode == 141
    assert all(line.startswith("[") for line in err.splitlines())
    assert status_of(session_in(err)) == "stopped"


def test_a_finished_key_is_answered_without_waking_the_sandbox(beeuni, server):
    command = "run", "Go", "--idempotency-key", "build-8"
    answer, starts = beeuni(*command).out, len(server.received("start_session"))
    assert (beeuni(*command).out, len(server.received("start_session"))) == (answer, starts)
