"""With `newer_server` the local server sends what the source of November 2026 says that the service sends."""

import time
from contextlib import ExitStack

import pytest
from contract import enforcing

from beeuni.testing import (
    Compact,
    Empty,
    Fail,
    FollowThrough,
    Gate,
    LocalServer,
    Parallel,
    Question,
    Report,
    Retry,
    Say,
    Spend,
    Subagent,
    Tool,
    Truncate,
)
from beeuni.testing._git import git
from support.frames import after_prompt, wire

DEPLOY = Tool("bash", {"command": "make deploy"}, output="ok", ask=True)
TEXT = "M text delta text done"


@pytest.fixture
def server(agent, tmp_path):
    git(tmp_path, "init", "--quiet", "repo")
    for name in "a.txt", "b.txt":
        (tmp_path / "repo" / name).write_text("committed")
    git(tmp_path / "repo", "add", ".")
    git(tmp_path / "repo", "-c", "user.name=t", "-c", "user.email=t@localhost", "commit", "-m", "first")
    options = {"repo": tmp_path / "repo", "workspaces": tmp_path / "work"}
    with enforcing() as record, LocalServer(agent, on_exchange=record, **options) as server:
        server.values.newer_server = True
        yield server


@pytest.fixture
def start(server, agent):
    """Starts a session. With steps, it is sent a prompt that plays them; a later prompt is echoed."""
    with ExitStack() as stack:

        def start(*steps):
            script = steps[0] if steps and callable(steps[0]) else lambda: steps
            agent.script = lambda prompt: script() if prompt.text == "go" else [Say(f"To {prompt.text}.")]
            session = stack.enter_context(wire(server))
            session.prompt = session.send("go") if steps else None
            return session

        yield start


def eventually(read):
    deadline = time.monotonic() + 20
    while not (value := read()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def read(session, path=""):
    return session.call("GET", session.path + path)


def ended(session):
    eventually(lambda: read(session)["working"]["state"] == "idle")
    return read(session, "/turn")["last_ended"]


def asks_path(session):
    return session.sessions.removesuffix("sessions") + "asks"


def stored_asks(session):
    return session.call("GET", f"{asks_path(session)}?surface_session_id={session.id}")["asks"]


def answer(session, ask, **body):
    return session.http.post(f"{asks_path(session)}/{ask['id']}/answer", json=body)


def said(session):
    return [part["text"] for message in session.messages() for part in message["parts"] if part["type"] == "text"]


def tool_states(session):
    return [part["state"] for message in session.messages() for part in message["parts"] if part["type"] == "tool"]


# Extra steps


def test_an_idle_comes_in_mid_turn_while_the_turn_is_still_listed(start):
    gate = Gate()
    session = start(Say("The answer."), FollowThrough(gate), Say("One more line."))
    session.until_idle()
    assert session.get("/session/status") == {session.root: {"type": "busy"}}
    assert [turn["message_id"] for turn in read(session, "/turn")["turns"]] == [session.prompt["message_id"]]
    gate.open()
    session.until_idle()
    assert after_prompt(session) == f"{TEXT} IDLE busy {TEXT} IDLE"
    assert {each["info"]["parentID"] for each in session.messages()[1:]} == {session.prompt["message_id"]}


@pytest.mark.parametrize("harness", ["pi", "opencode"])
def test_other_servers_end_the_turn_there(start, server, harness):
    server.values.newer_server, server.values.harness = False, harness
    session = start(Say("The answer."), FollowThrough(), Say("One more line."))
    assert ended(session)["end_reason"] == "completed"
    assert said(session) == ["go", "The answer."]


# Steering


def steer(session, gate, text="also"):
    gate.wait_until_reached()
    accepted = session.send(text, delivery="queue")
    eventually(lambda: [row for row in read(session, "/prompts")["prompts"] if row["reason"] == "forwarded"])
    return accepted


@pytest.mark.parametrize(
    ("rest", "texts"), [([Tool("read"), Say("Never said.")], ["Looking."]), ([Say("Found.")], ["Looking.", "Found."])]
)
def test_a_second_prompt_joins_the_turn_after_the_running_step(start, rest, texts):
    gate = Gate()
    session = start(Say("Looking.", gate), *rest)
    second = steer(session, gate)
    [row] = read(session, "/prompts")["prompts"]
    assert (row["state"], row["delivery"], row["steer_fallback"]) == ("delivering", "steer", None)
    gate.open()
    session.until_idle()
    assert said(session) == ["go", *texts, "also", "To also."]
    assert session.messages()[-1]["info"]["parentID"] == second["message_id"]
    assert ended(session)["message_id"] == session.prompt["message_id"]
    assert session.http.delete(f"{session.path}/prompts/{second['prompt_id']}").status_code == 409


def test_a_steer_can_be_taken_back_until_it_is_read(start):
    gate = Gate()
    session = start(gate, Tool("read"), Say("Found."))
    session.call("DELETE", f"{session.path}/prompts/{steer(session, gate)['prompt_id']}")
    gate.open()
    ended(session)
    assert said(session) == ["go", "Found."]


@pytest.mark.parametrize("how", ["abort", "hold"])
def test_an_unread_steer_is_the_next_turn_after_a_stop(start, how):
    gate = Gate()
    session = start(gate)
    second = steer(session, gate)
    session.abort() if how == "abort" else session.call("POST", f"{session.path}/prompts/hold", {"held": True})
    session.until_idle(2)
    assert ended(session)["message_id"] == second["message_id"]
    assert said(session) == ["go", "also", "To also."]


def test_a_subagents_report_joins_the_turn_and_the_script_goes_on(start, server):
    server.values.report_delay, gate = 0, Gate()

    def script():
        yield Subagent("count", [Say("3")], background=True)
        yield gate
        yield Tool("read")
        yield Say(f"There are {(yield Report())}.")

    session = start(script)
    eventually(lambda: [row for row in read(session, "/prompts")["prompts"] if row["reason"] == "forwarded"])
    gate.open()
    session.until_idle()
    assert said(session)[-1] == "There are 3."


# Parked asks


def deploys():
    yield Say("Deployed." if (yield DEPLOY) else "Left alone.")


@pytest.mark.parametrize(
    ("reply", "opening", "last"),
    [("once", "The person approved", "Deployed."), ("reject", "The person denied", "Left alone.")],
)
def test_a_parked_permission_is_answered_in_a_turn_of_its_own(start, server, reply, opening, last):
    server.values.park_delay = 0
    session = start(deploys)
    request_id = session.until("permission.parked")["requestID"]
    assert ended(session)["end_reason"] == "completed"
    assert tool_states(session)[0]["error"].startswith("This call needs a person's approval")
    assert (session.get("/permission"), read(session)["attention"]) == ([], "approval")
    late = session.http.post(f"{session.runtime}/permission/{request_id}/reply", json={"reply": "once"})
    assert late.status_code == 404

    [ask] = stored_asks(session)
    assert (ask["request_id"], ask["permission"]["args"]) == (request_id, DEPLOY.input)
    session.call("POST", f"{session.path}/stop", {})
    assert answer(session, ask, reply=reply).json() == {"ok": True, "delivery": "queued"}
    assert read(session, "/prompts")["prompts"] == []
    assert ended(session)["message_id"] != session.prompt["message_id"]
    prompt = [each for each in session.messages() if each["info"]["role"] == "user"][1]["parts"][0]
    assert prompt["synthetic"]
    assert prompt["text"].startswith(opening)
    assert (said(session)[-1], read(session)["attention"]) == (last, None)
    assert answer(session, ask, reply="once").json()["code"] == "ALREADY_DECIDED"


def test_a_live_ask_is_listed_too_and_takes_the_answer_at_once(start):
    session = start(deploys)
    session.until("permission.asked")
    assert answer(session, stored_asks(session)[0], reply="once").json()["delivery"] == "delivered"
    ended(session)
    assert (said(session), stored_asks(session)) == (["go", "Deployed."], [])


def test_a_parked_question_completes_and_a_dismissal_starts_no_turn(start, server):
    session = start(Question("Which?", ["a"], meanwhile=[Say("Other work.")]), Say("Never said."))
    session.until("question.asked")
    server.faults.park_asks(session.id)
    ended(session)
    assert [(each["status"], each["metadata"]) for each in tool_states(session)] == [("completed", {"parked": True})]
    assert read(session)["attention"] == "question"
    assert answer(session, stored_asks(session)[0], dismiss=True).json()["delivery"] == "dismissed"
    ended(session)
    assert said(session) == ["go", "Other work."]


def test_the_script_goes_on_once_all_of_a_steps_asks_are_answered(start, server):
    server.values.park_delay = 0

    def script():
        yield Say(repr((yield Parallel(DEPLOY, Tool("read", output="x"), Question("Which?")))))

    session = start(script)
    ended(session)
    question, permission = stored_asks(session)
    answer(session, question, answers=[["a"]])
    answer(session, permission, reply="once")
    ended(session)
    assert said(session)[-1] == "['ok', 'x', ['a']]"


def test_a_script_waits_for_the_parked_asks_of_its_subagent(start, server):
    server.values.park_delay = 0

    def script():
        yield Say(f"It says: {(yield Subagent('deploy', [DEPLOY, DEPLOY, Say('Twice.')]))}")

    session = start(script)
    for _ in range(2):
        ended(session)
        assert said(session)[-1] == "I am waiting for your answer."
        answer(session, stored_asks(session)[0], reply="once")
    ended(session)
    assert said(session)[-1] == "It says: Twice."


@pytest.mark.parametrize("cause", ["abort", "prompt", "crash"])
def test_nothing_but_an_answer_closes_an_ask(start, server, cause):
    session = start(deploys)
    session.until("permission.asked")
    causes = {"abort": session.abort, "prompt": lambda: session.send("also")}
    causes.get(cause, lambda: server.faults.restart_runtime(session.id))()
    ended(session)
    assert answer(session, stored_asks(session)[0], reply="once").json()["delivery"] == "queued"
    ended(session)
    assert said(session)[-1] == "Deployed."


def test_a_subagents_session_parks_at_once_and_surfaces_in_its_parent(start):
    session = start(Subagent("deploy", [DEPLOY], separate=True), Say("Done."))
    ended(session)
    [ask] = stored_asks(session)
    assert ask["surface_session_id"] == session.id != ask["session_id"]


def test_a_key_that_may_not_answer_sees_only_that_attention_is_needed(start, server):
    server.values.park_delay = 0
    session = start(deploys)
    ended(session)
    [ask] = stored_asks(session)
    server.values.can_answer_asks = False
    assert (stored_asks(session), read(session)["attention"]) == ([], "approval")
    assert answer(session, ask, reply="once").status_code == 403


# Records

ANSWER, FAILED = ("complete", "stop", True, None), ("error", "error", False, "failed_attempt")
ENDINGS = {
    "an extra step": ([Say("a"), FollowThrough(), Empty()], [ANSWER, ANSWER]),
    "a retry": ([Say("a"), Retry(), Say("b")], [FAILED, ANSWER]),
    "a tool": ([Tool("read"), Say("b")], [("complete", "tool_calls", True, None), ANSWER]),
    "a final failure": ([Fail()], [FAILED]),
    "the output limit": ([Say("a"), Truncate()], [("complete", "length", True, None)]),
}


def logged_endings(session):
    steps = [each for each in read(session, "/log")["messages"] if each["role"] == "assistant"]
    return [(each["status"], each["finish"], each["in_context"], each.get("hidden_reason")) for each in steps]


@pytest.mark.parametrize("case", ENDINGS)
def test_the_log_says_how_each_step_ended_and_wakes_nothing(start, case):
    steps, expected = ENDINGS[case]
    session = start(*steps)
    ended(session)
    session.call("POST", f"{session.path}/stop", {})
    assert logged_endings(session) == expected
    assert read(session)["status"] == "stopped"


def test_the_log_marks_a_cut_reply_whose_retry_was_aborted(start):
    gate = Gate()
    session = start(Say("Half of"), Retry(wait=gate))
    gate.wait_until_reached()
    session.abort()
    assert ended(session)["end_reason"] == "completed"
    assert "error" not in session.messages()[-1]["info"]
    assert logged_endings(session) == [FAILED]


def test_the_log_lags_behind_a_running_turn(start, server):
    gate = Gate()
    session = start(Tool("read"), Say("Half", gate))
    gate.wait_until_reached()
    assert session.http.get(f"{session.path}/log").json()["code"] == "session_log_missing"
    assert [each["message_id"] for each in read(session, "/prompts")["sent"]] == [session.prompt["message_id"]]
    assert read(session, "/log?live=1")["messages"][-1]["status"] == "streaming"
    server.values.log_delay = 0
    assert [each["finish"] for each in read(session, "/log")["messages"]] == [None, None, "tool_calls"]
    assert read(session, "/prompts")["sent"] == []


def test_the_log_has_pages_threads_compactions_and_cut_text(start):
    long = "é" * 150_000
    session = start(Subagent("look", [Say("Seen.")]), Compact("In short."), Say(long))
    ended(session)
    newest = read(session, "/log?limit=2")
    compaction, last = (each["blocks"][0] for each in newest["messages"])
    assert (compaction["summary"], len(last["text"].encode()), last["bytes"]) == ("In short.", 16_000, 300_000)
    assert session.http.get(f"{session.path}/attachments/{last['ref'].rpartition('/')[2]}").text == long
    oldest = read(session, f"/log?before_seq={newest['messages'][0]['seq']}")
    assert [each["role"] for each in oldest["messages"]] == ["system", "user", "assistant"]
    assert (newest["has_more"], oldest["has_more"]) == (True, False)
    child = read(session, f"/log?thread={newest['threads'][1]['thread_id']}")
    assert child["messages"][-1]["blocks"][0]["text"] == "Seen."


@pytest.mark.parametrize("own_key", [False, True])
def test_only_the_server_knows_the_cost(start, server, own_key):
    server.values.own_provider_key = own_key
    child = Subagent("look", [Spend(cost=0.25), Say("Seen.")], separate=True)
    session = start(Spend(input=7, cost=0.5), child, Say("Done."))
    ended(session)
    assert {each["info"]["cost"] for each in session.messages()[1:]} == {0}
    usage = read(session, "/usage")
    assert [(row["depth"], row["cost"], row["input_tokens"]) for row in usage["sessions"]] == [
        (0, 0.5, 7),
        (1, 0.25, 0),
    ]
    assert (usage["total"]["provider_cost"], usage["total"]["billed_cost"]) == ((0.75, 0) if own_key else (0, 0.75))


def test_each_generation_lacks_the_others_routes(start, server):
    session = start()
    assert session.http.get(f"{session.path}/transcript").json()["error"] is True
    warm = session.http.post(f"{session.sessions}/warm", json={})
    assert (warm.status_code, warm.json()["code"]) == (410, "ENDPOINT_RETIRED")
    server.values.newer_server = False
    for path in f"{session.path}/log", f"{session.path}/usage", asks_path(session):
        assert session.http.get(path).json()["error"] is True


# The sandbox


def test_the_workspace_starts_empty_and_a_commit_fills_it_in(start, server):
    session = start()
    health, folder = session.get("/beeuni/health"), server.workspace(session.id)
    assert (health["workspace_setup"], "repo_ready" in health, list(folder.iterdir())) == (None, False, [])
    (folder / "a.txt").write_text("the agent's")
    assert session.call("POST", f"{session.path}/commit-push", {})["pushed"]
    assert git(folder, "show", "--name-status", "--format=").split() == ["M", "a.txt"]


@pytest.mark.parametrize("below", ["", "/app"])
def test_a_declared_clone_arrives_after_the_sandbox_is_ready(start, server, below):
    server.values.repo_path, gate = f"/workspace{below}", Gate()
    server.faults.slow_setup(gate)
    session = start()
    assert session.get("/beeuni/health")["workspace_setup"]["state"] == "running"
    assert not list(server.workspace(session.id).iterdir())
    gate.open()
    eventually(lambda: session.get("/beeuni/health")["workspace_setup"]["state"] == "done")
    assert git(server.workspace(session.id) / below.lstrip("/"), "branch", "--show-current").strip() == session.id


def test_a_failed_clone_shows_only_in_health(start, server):
    server.values.repo_path = "/workspace"
    server.faults.fail_setup("no access")
    health = start().get("/beeuni/health")
    assert (health["status"], health["workspace_setup"]["steps"][0]["error"]) == ("ok", "no access")


def test_a_turn_keeps_the_sandbox_awake_and_a_command_does_not(start, server, background):
    asked, answered = Gate(), Gate()
    session = start(asked, Say("a"), FollowThrough(answered))
    server.values.idle_seconds = 0.02
    command = {"op": "exec", "args": {"command": "touch began; sleep 60"}}
    running = background(session.http.post, f"{session.runtime}/beeuni/env-rpc", json=command)
    eventually((server.workspace(session.id) / "began").exists)
    asked.open()
    answered.wait_until_reached()
    time.sleep(0.1)
    assert read(session)["status"] == "running"
    answered.open()
    assert running.result(30).status_code == 502
    assert read(session)["status"] == "stopped"
