"""`session.exec` runs a command once, in a real bash, whatever happens to its requests."""

import asyncio
import base64
import os
import pickle
import random
import time
from pathlib import Path

import httpx
import pytest

from beeuni import ApiError, AsyncBeeuni, ClientClosedError, ExecError, ExecResult, OutputChunk
from beeuni._core.workspace import job
from beeuni._core.workspace.job_output import Follower, Section
from beeuni.testing import Gate, Say

# A child that ignores SIGTERM, and holds a pipe open for as long as it lives.
STUBBORN = "(trap '' TERM; exec 3>alive; sleep 100) & echo started; wait"


@pytest.fixture
def child(workspace):
    """Tells whether the child of `STUBBORN` lives."""
    os.mkfifo(workspace / "alive")
    with open(os.open(workspace / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        yield lambda: pipe.read(1) is None


def until(condition):
    while not condition():
        time.sleep(0.01)


def test_a_quick_command_takes_one_request(session, server, workspace):
    before = len(server.received())
    assert session.exec("cat; echo é; printf 'a\\377' >&2; exit 7") == ExecResult(7, "é\n", "a\ufffd", truncated=False)
    assert len(server.received()) == before + 1
    assert session.exec("kill -KILL $$").exit_code == 137
    assert session.exec(["no-such-program"]).exit_code == 127


def test_output_that_names_its_stream_replaces_none(session):
    result = session.exec("echo a; echo b >/dev/stdout; echo c >&2; echo d | tee /dev/stderr")
    assert (result.stdout, result.stderr) == ("a\nb\nd\n", "c\nd\n")


def test_arguments_folders_and_variables_stay_text(session, workspace):
    words = ["$(touch x)", "a'b\"c", "", " ", "*", "one\ntwo", "-n", "é\\"]
    assert session.exec(["printf", "%s|", *words, Path("p")]).stdout == "|".join([*words, "p|"])
    (folder := workspace / "-a $(b)").mkdir()
    env = {"A": words[0], "UID": "", "B.C": words[1]}
    for cwd in folder.name, f"/workspace/{folder.name}":
        assert Path(session.exec("pwd", cwd=cwd).stdout.strip()).samefile(folder)
    seen = session.exec(["env"], env=env).stdout.splitlines()
    assert {f"{name}={value}" for name, value in env.items()} <= set(seen)
    assert not [line for line in seen if line.startswith("BEEUNI_")]
    with pytest.raises(ExecError, match="cwd is no folder") as raised:
        session.exec("touch x", cwd="missing")
    assert (raised.value.code, (workspace / "x").exists()) == ("NOT_STARTED", False)


def test_check_raises_with_the_result(session):
    with pytest.raises(ExecError, match="exited with 3: 'why'") as raised:
        session.exec("echo why >&2; exit 3", check=True)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.code, copy.result) == ("FAILED", ExecResult(3, "", "why\n", truncated=False))


def test_long_output_keeps_its_end_and_endless_output_is_ended(session, monkeypatch):
    result = session.exec("yes | head -c 3000000; echo last; echo short >&2")
    assert (len(result.stdout), result.stdout[-7:], result.stderr) == (2_000_000, "y\nlast\n", "short\n")
    assert result.truncated
    monkeypatch.setattr(job, "MOST_OUTPUT_KIB", 1)
    with pytest.raises(ExecError) as raised:
        session.exec("seq 2000; sleep 100")
    assert raised.value.code == "OUTPUT_LIMIT"


def test_it_runs_once_through_lost_replies_and_a_move(session, server, workspace):
    server.faults.drop("exec_command", after=True, times=2)
    assert session.exec("echo x >> runs; cat runs").stdout == "x\n"
    server.faults.move_runtime(session.session_id)
    assert session.exec("echo y >> runs; cat runs").stdout == "x\ny\n"


def test_an_error_is_retryable_only_if_the_command_cannot_have_run(session, server, workspace, monkeypatch):
    monkeypatch.setattr(job, "PATIENCE", 1)
    server.faults.fail("get_session", 503, times=None)
    for status, ran in (429, False), (502, True):
        server.faults.fail("exec_command", status, after=ran)
        with pytest.raises(ApiError) as raised:
            session.exec("touch ran")
        assert (raised.value.retryable, (workspace / "ran").exists()) == (not ran, ran)


@pytest.mark.parametrize("repeats", [False, True])
def test_it_outlasts_the_proxy_and_runs_once(session, server, workspace, repeats):
    server.values.proxy_seconds, server.values.proxy_repeats = 0.1, repeats
    bare = {"op": "exec", "args": {"command": "echo x >> bare; sleep 100"}}
    url, key = f"{session.ensure_ready().runtime_url}/beeuni/env-rpc", {"Authorization": f"Bearer {server.api_key}"}
    assert [httpx.post(url, json=bare, headers=headers).status_code for headers in ({}, key)] == [401, 502]
    until(lambda: (workspace / "bare").exists() and (workspace / "bare").read_text() == "x\n" * (4 if repeats else 1))
    server.values.proxy_seconds = 0.25
    assert session.exec("echo x >> runs; sleep 0.4; cat runs").stdout == "x\n"


def test_a_long_command_is_polled_and_started_only_by_the_first_request(session, server, monkeypatch):
    monkeypatch.setattr(job, "HOLD_SECONDS", 0)
    assert session.exec("sleep 0.2; echo done").stdout == "done\n"
    first, *polls = server.received("exec_command")
    assert "sleep 0.2; echo" in str(first.json)
    assert polls
    assert not [poll for poll in polls if "sleep 0.2; echo" in str(poll.json)]


def test_a_timeout_ends_the_whole_group_and_the_groups_that_it_began(session, child, background):
    running = background(session.exec, f"(exec 3>alive; sleep 100) & set -m; {STUBBORN}", timeout=1)
    until(child)
    with pytest.raises(ExecError, match="after 1 s") as raised:
        running.result()
    assert (raised.value.code, raised.value.result.stdout) == ("TIMEOUT", "started\n")
    until(lambda: not child())


@pytest.mark.parametrize("flavour", ["sync"])
@pytest.mark.parametrize("refusal", [None, 429, 500])
def test_a_cancellation_ends_the_whole_group(session, server, child, refusal):
    async def cancel():
        async with AsyncBeeuni(api_key=server.api_key, base_url=server.base_url) as client:
            task = asyncio.create_task(client.session(session.project_id, session.session_id).exec(STUBBORN))
            await asyncio.to_thread(until, child)
            if refusal:
                server.faults.fail("exec_command", refusal)
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task

    asyncio.run(cancel())
    until(lambda: not child())


@pytest.mark.parametrize("flavour", ["sync"])
def test_ctrl_c_ends_the_command(session, workspace):
    with pytest.raises(KeyboardInterrupt):
        session.exec(f"trap 'touch ended' TERM; kill -INT {os.getpid()}; sleep 100 & wait")
    until((workspace / "ended").exists)


def test_stopping_the_session_ends_the_command_and_nothing_wakes_it(session, child, background):
    running = background(session.exec, STUBBORN)
    until(child)
    session.stop()
    with pytest.raises(ExecError) as raised:
        running.result()
    assert (raised.value.code, session.get().status) == ("INTERRUPTED", "stopped")
    until(lambda: not child())
    assert session.exec("echo awake").stdout == "awake\n"


def test_what_a_command_leaves_running_lasts_until_the_session_stops(session, child):
    assert session.exec("(exec 3>alive; sleep 100) &").exit_code == 0
    until(child)
    session.stop()
    until(lambda: not child())


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_it_works_during_a_turn(project, server, agent, background, harness):
    server.values.harness, agent.script = harness, [gate := Gate(), Say("done")]
    session = project.sessions.create()
    turn = background(session.run, "go")
    gate.wait_until_reached()
    assert session.exec("echo hi").stdout == "hi\n"
    gate.open()
    assert turn.result().text == "done"


@pytest.mark.parametrize(("status", "body"), [(404, {"error": "not found"}), (200, "<html>The web app</html>")])
def test_a_deployment_without_the_route_says_so(session, server, tmp_path, status, body):
    server.faults.fail("exec_command", status, body=body, times=None)
    for call in lambda: session.exec("true"), session.diff, lambda: session.files.download_dir(".", tmp_path / "to"):
        with pytest.raises(ApiError, match="cannot run commands") as raised:
            call()
        assert raised.value.code == "feature_not_supported"


def test_bad_arguments_send_nothing(session, server):
    before = len(server.received())
    for command in "", [], [""], "a\0", ["a", 1], b"a", None, "a" * 200_000, "\ud800":
        with pytest.raises((ValueError, TypeError), match="command"):
            session.exec(command)
    for name, values in {
        "env": [{"A": 1}, {"A=": ""}, ["A"]],
        "timeout": [0, 1e9, "1"],
        "cwd": [""],
        "check": [1],
        "input": [1, Path("a"), "\ud800"],
        "on_output": [1],
    }.items():
        for value in values:
            with pytest.raises((ValueError, TypeError), match=name):
                session.exec("true", **{name: value})
    assert len(server.received()) == before


def test_closing_the_client_ends_the_command(client, session, child, background):
    running = background(session.exec, STUBBORN)
    until(child)
    client.close()
    with pytest.raises(ClientClosedError):
        running.result()
    until(lambda: not child())


def test_a_restart_interrupts_the_command(session, child, background):
    running = background(session.exec, STUBBORN)
    until(child)
    session.restart()
    with pytest.raises(ExecError) as raised:
        running.result()
    assert raised.value.code == "INTERRUPTED"


@pytest.mark.parametrize(("size", "requests"), [(0, 1), (job.MOST_INLINE_INPUT, 1), (job.MOST_INLINE_INPUT + 1, 3)])
def test_input_arrives_exactly_and_leaves_nothing_behind(session, server, workspace, size, requests):
    data, before = random.Random(size).randbytes(size), len(server.received())
    session.exec("git clean -fdxq; cat >copy", input=data, check=True)
    assert ((workspace / "copy").read_bytes(), len(server.received()) - before) == (data, requests)
    server.faults.drop("exec_command", after=True, skip=requests // 2)
    assert session.exec("cat >>copy; wc -c <copy", input=data).stdout.strip() == str(2 * size)
    assert session.exec("echo unread", input=data).stdout == "unread\n"
    assert not list(workspace.rglob(".beeuni*"))


def test_text_input_is_utf_8(session):
    assert session.exec(["cat"], input=" é\0\r\n$(a)\n\n").stdout == " é\0\r\n$(a)\n\n"


def test_output_comes_while_the_command_runs_and_once(session, server, workspace, monkeypatch):
    monkeypatch.setattr(job, "LIVE_MILLISECONDS", 0)
    chunks = []

    def on_output(chunk):
        chunks.append(chunk)
        (workspace / "seen").touch()

    server.faults.drop("exec_command", after=True)
    command = r"printf 'a\303'; until [ -e seen ]; do sleep 0.01; done; printf '\251\n'; echo b >&2"
    assert session.exec(command, on_output=on_output) == ExecResult(0, "aé\n", "b\n", truncated=False)
    assert chunks[0] == OutputChunk("stdout", "a")
    assert sorted((chunk.stream, chunk.text) for chunk in chunks[1:]) == [("stderr", "b\n"), ("stdout", "é\n")]


def test_live_output_costs_a_request_a_second_at_most_and_none_while_quiet(session, server, workspace):
    for command, most in ("echo hi", 1), ("sleep 1.3", 1), ("for n in {1..13}; do echo $n; sleep 0.1; done", None):
        before, start = len(server.received()), time.monotonic()
        session.exec(command, on_output=lambda chunk: None)
        assert len(server.received()) - before <= (most or 1 + time.monotonic() - start)


@pytest.mark.parametrize("most_behind", [300, 10_000])
def test_a_flood_comes_whole_or_says_what_was_skipped(session, monkeypatch, most_behind):
    limits = {"LIVE_MILLISECONDS": 0, "KEPT_BYTES": 200, "CHUNK_BYTES": 250, "MOST_BYTES_BEHIND": most_behind}
    for name, value in limits.items():
        monkeypatch.setattr(job, name, value)
    written, chunks = "".join(f"{number}\n" for number in range(1, 401)), []
    result = session.exec("seq 400", on_output=chunks.append)
    assert (result.stdout, result.truncated) == (written[-200:], True)
    position = 0
    for chunk in chunks:
        assert written.startswith(chunk.text, position + chunk.skipped)
        position += chunk.skipped + len(chunk.text)
    assert position == len(written)
    assert any(chunk.skipped for chunk in chunks) == (most_behind < len(written))


def test_chunks_read_as_the_whole_output_does_wherever_they_are_cut():
    rng = random.Random(1)
    for _ in range(300):
        data = b"".join(rng.choices([b"a", "é".encode(), "😀".encode(), b"\xff", b"\xe2\x82"], k=12))
        follower, chunks = Follower("stdout"), []
        for end in sorted(rng.sample(range(len(data)), 4)):
            new = base64.encodebytes(data[follower.seen : end]).decode()
            chunks += follower.read_new(Section(follower.seen, 0, 0, "", new))
        chunks += follower.read_last(
            Section(0, len(data), len(data), "", data[follower.seen :].decode(errors="replace"))
        )
        assert "".join(chunk.text for chunk in chunks) == data.decode(errors="replace")


def test_a_handler_that_raises_ends_the_command(session, child, monkeypatch):
    monkeypatch.setattr(job, "LIVE_MILLISECONDS", 0)

    def on_output(chunk):
        until(child)
        raise ExecError("the handler's own", code="FAILED")

    with pytest.raises(ExecError, match="handler's own"):
        session.exec(STUBBORN, on_output=on_output)
    until(lambda: not child())


def test_a_pause_is_not_the_end(session):
    result = session.exec("(sleep 0.2; kill -CONT $$) & kill -STOP $$; echo passed", timeout=20)
    assert (result.exit_code, result.stdout) == (0, "passed\n")


def killing(program, signal):
    """Return a line that does what `pkill` would, but only to the processes that this job's runner has started."""
    find = f"""ps -A -o pid= -o ppid= -o comm= | awk -v runner=$PPID -v own=$$ '
      {{ parent[$1] = $2; if ($3 ~ /(^|\\/){program}$/) named[$1] }}
      END {{ for (pid in named) {{
        for (up = pid; up in parent && up > 1 && up != runner && up != own; up = parent[up]);
        if (up == runner) print pid
      }} }}'"""
    return f'until found=$({find}); [ "$(wc -w <<<$found)" -ge 2 ]; do sleep 0.02; done; kill -{signal} $found || :'


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
def test_killing_programs_by_name_loses_no_output_in_silence_and_blocks_nothing(session, signal):
    whole = "early\n" + "".join(f"{number}\n" for number in range(1, 100_001))
    for program in "cat", "tee", "tail", "head", "wc":
        result = session.exec(f"echo early; {killing(program, signal)}; seq 100000", timeout=10)
        assert (result.exit_code, result.truncated) == (0, signal == "KILL"), program
        assert result.truncated or result.stdout == whole


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
def test_killing_every_sleep_leaves_the_timeout(session, signal):
    with pytest.raises(ExecError) as raised:
        session.exec(f"{killing('sleep', signal)}; echo killed; sleep 20", timeout=1.5)
    assert (raised.value.code, raised.value.result.stdout) == ("TIMEOUT", "killed\n")


def test_tidying_up_costs_no_command_its_job(session, server, workspace):
    server.faults.drop("exec_command", after=True)
    tidy = 'case $TMPDIR in */beeuni-*) find "$TMPDIR" -mindepth 1 -delete ;; esac; git clean -fdxq -e runs'
    assert session.exec(f"echo x >>runs; {tidy}; sleep 0.3; cat runs").stdout == "x\n"


@pytest.fixture
def profile(tmp_path, monkeypatch):
    """Sets what the route's own shell runs first, as a login shell does. Jobs go where they do in a hosted sandbox."""

    def write(text):
        (tmp_path / "home").mkdir()
        (tmp_path / "profile").write_text(f"unset BASH_ENV BEEUNI_JOBS; export HOME='{tmp_path}/home'\n{text}")
        monkeypatch.setenv("BASH_ENV", str(tmp_path / "profile"))
        return tmp_path / "home/.local/state/beeuni"

    return write


def test_a_login_profile_changes_neither_the_folder_nor_the_report(session, workspace, profile):
    profile("cd /; cd ~; set -euCf -o pipefail; echo Welcome; printf Hello >&2")
    (workspace / "sub").mkdir()
    for cwd in ".", "sub":
        result = session.exec("pwd -P", cwd=cwd)
        assert (result.stdout, result.stderr) == (f"{(workspace / cwd).resolve()}\n", "")


def test_a_process_that_is_left_running_may_write_and_takes_no_disk(session, workspace, profile):
    jobs = profile("")
    noisy = "until [ -e go ]; do sleep 0.01; done; head -c 5000000 /dev/zero && touch survived; touch ended"
    assert session.exec(f"echo started; {{ {noisy}; }} &", on_output=lambda chunk: None).stdout == "started\n"
    (workspace / "go").touch()
    until((workspace / "ended").exists)
    assert (workspace / "survived").exists()
    assert sum(path.stat().st_size for path in jobs.glob("*/*")) == len("started\n")


def test_a_later_command_clears_old_jobs(session, workspace, profile):
    jobs = profile("")
    for name, fact, hours in ("ended", "exit=exited.0", 2), ("killed", "runner=1", 26), ("running", "runner=1", 23):
        (path := jobs / f"beeuni-job-{name}" / fact).parent.mkdir(parents=True)
        path.touch()
        os.utime(path, (time.time() - hours * 3600,) * 2)
    session.exec("true")
    until(lambda: not (jobs / "beeuni-job-ended").exists() and not (jobs / "beeuni-job-killed").exists())
    assert (jobs / "beeuni-job-running").exists()


def test_output_that_the_disk_refuses_is_reported_missing(session, workspace, profile):
    profile("ulimit -f 64; trap '' XFSZ")  # a write then fails, as on a full disk
    chunks = []
    result = session.exec("seq 100000; echo why >&2", on_output=chunks.append)
    assert (result.exit_code, result.stderr, result.truncated) == (0, "why\n", True)
    assert sum(chunk.skipped + len(chunk.text) for chunk in chunks if chunk.stream == "stdout") == 588_895
