import hashlib
import json
import re
import signal
import stat
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from beeuni.cli._editor import PASTE_SECONDS
from beeuni.cli._markdown import highlighted
from beeuni.testing import Fail, Gate, Parallel, Question, Retry, Say, Spend, Subagent, Tool

CTRL_C, CTRL_D, UP, LEFT, ALT_ENTER = "\x03", "\x04", "\x1b[A", "\x1b[D", "\x1b\r"
# The line editor turns bracketed paste on whenever it begins to read.
READY = "\x1b[?2004h"


def say(tty, keys):
    tty.next(READY)
    tty.press(f"{keys}\r")


def leave(tty):
    tty.next(READY)
    tty.press(CTRL_D)
    assert tty.finish() == 0


def text_of(tty):
    return re.sub(r"\x1b\[[0-?]*[@-~]", "", tty.screen.decode())


def test_a_conversation_has_editing_and_history_and_can_go_on_later(terminal, agent, status_of, tmp_path):
    prompts = []
    agent.script = lambda prompt: (
        prompts.append(prompt.text) or [Spend(input=1200, cost=0.25), Say(f"Answer {len(prompts)}.")]
    )
    tty = terminal("chat")
    say(tty, f"Helo{LEFT}l")
    say(tty, "/nonsense")
    say(tty, f"/etc/hosts{ALT_ENTER}界")
    tty.next("Answer 2.")
    tty.next("[cost] $0.2500; 1,200 tokens in")
    leave(tty)
    session_id = re.search(r"to go on: beeuni chat (\S+)", text_of(tty))[1]
    assert status_of(session_id) == "stopped"
    assert stat.S_IMODE((tmp_path / "state/beeuni/history").stat().st_mode) == 0o600

    tty = terminal("chat", session_id)
    tty.next(READY)
    tty.next(">")
    tty.press(UP)
    tty.next("/etc/hosts")
    tty.press("\r")
    tty.next("Answer 3.")
    say(tty, "/exit")
    assert tty.finish() == 0
    assert prompts == ["Hello", "/etc/hosts\n界", "/etc/hosts\n界"]
    assert status_of(session_id) == "stopped"


def test_an_answer_is_coloured_and_copies_exactly_and_cannot_drive_the_terminal(terminal, agent):
    table = f"| a | b |\n|---|---|\n| {'x' * 120}END | `str | None` |"
    prose = r"[red]List<String> [docs](http://a.test/b) &#x202e; pkg/__init__.py 2*3*4 C:\_a <!-- note -->"
    code = f"1. Run:\n   ```make\n   all:\n   \techo {'word ' * 40}\n   ```\n1. Again"
    exact = f"{prose}\n\n{table}\n\n{code}"
    agent.script = [Say("Dropped"), Retry(), Say("**Early** ", gate := Gate(), f"\x1b]0;title\x07\u202e{exact}")]
    tty = terminal("chat")
    say(tty, "Go")
    tty.next("\x1b[1m**Early**")
    gate.open()
    leave(tty)
    assert f"**Early** {exact}\n" in text_of(tty).replace("\r\n", "\n")
    assert not re.search("\x1b]|\x07|\u202e", tty.screen.decode())


@given(st.lists(st.sampled_from(["```", "```py", "~~~", "\n", "\t", " ", "**", "`", "_", "# ", "> ", "- ", "x", "界"])))
def test_colouring_changes_no_character(words):
    text = "".join(words)
    assert "".join(segment.text for segment in highlighted(text).render(Console())) == text


def prompts_of(server):
    return [sent.json["parts"][0]["text"] for sent in server.received("create_prompt")]


def test_what_is_meant_as_a_command_is_never_a_paid_turn(terminal, server, session):
    tty = terminal("chat", session.session_id[:8])
    for line in "/model gpt-5", "/Diff", "/dif.", "/diff --wrong", "/exit now", "exit":
        say(tty, line)
        tty.next("[not sent]")
    say(tty, " /tmp is full")
    leave(tty)
    assert prompts_of(server) == [" /tmp is full"]


def test_a_workspace_with_no_repository_is_explained_in_the_commands_words(terminal, server):
    server.values.newer_server = True
    tty = terminal("chat")
    say(tty, "/diff")
    tty.next("--here")
    leave(tty)
    assert "upload_checkout" not in text_of(tty)


@pytest.mark.parametrize("paste", ["\x1b[200~One\rtwo\r\x1b[201~", "One\rtwo\r"], ids=["marked", "unmarked"])
def test_a_paste_is_one_text_at_an_ask_and_during_a_turn(terminal, agent, server, paste):
    steps = [Tool("bash", {"command": "pytest"}, ask=True), gate := Gate(), Say("Done.")]
    agent.script = lambda prompt: steps if prompt.text == "Go" else [Say("Again.")]

    def enter_after(shown):
        tty.next(shown)
        time.sleep(PASTE_SECONDS)
        tty.press("\r")

    tty = terminal("chat")
    say(tty, "Go")
    say(tty, "n")
    tty.next(READY)
    tty.press(paste)
    enter_after("two")
    gate.wait_until_reached()
    tty.press("Three\rfour\r")
    gate.open()
    tty.next(READY)
    enter_after("four")
    tty.next("Again.")
    leave(tty)
    assert server.received("answer_permission")[0].json["message"] == "One\ntwo"
    assert prompts_of(server) == ["Go", "Three\nfour\n"]


def test_commands_and_subagents_show_their_work(terminal, agent):
    output = "".join(f"line {number}\n" for number in range(30)) + "10%\r100%\x1b]0;title\x07\n"
    helper = Subagent("Look", [Tool("bash", {"command": "ls src"}, output="app.py"), Say("Found.")])
    steps = Tool("bash", {"command": "pytest"}, output=output), Tool("bash", {"command": "make"}, error="No rule")
    agent.script = [Parallel(*steps), helper, Say("Done.")]
    tty = terminal("chat")
    say(tty, "Go")
    for shown in "[subagent] [bash] ls src", "app.py", "Done.":
        tty.next(shown)
    leave(tty)
    screen = text_of(tty)
    for command, outcome in (
        ("pytest", "19 earlier lines"),
        ("pytest", "  100%"),
        ("make", "No rule"),
        ("make", "[failed]"),
    ):
        assert re.findall(r"\[bash\] (\w+)", screen.partition(outcome)[0])[-1] == command
    assert screen.count("No rule") == 1
    assert b"\x1b]" not in tty.screen


def test_a_chat_is_named_from_its_first_prompt_and_last_finds_it(terminal, server, project):
    tty = terminal("chat", "--variant", "high")
    say(tty, "First")
    say(tty, "Second")
    leave(tty)
    [mine] = project.sessions.list()
    project.sessions.create()  # somebody else's
    tty = terminal("chat", "--last")
    tty.next(f"[session] {mine.session_id}")
    leave(tty)
    assert mine.name == "First"
    assert all("high" in json.dumps(sent.json) for sent in server.received("create_prompt"))


def test_last_reads_version_1_and_says_when_there_is_none(terminal, server, session, tmp_path):
    tty = terminal("chat", "--last")
    tty.next("sessions list")
    assert tty.finish() == 4
    path = tmp_path / f"state/beeuni/last/{hashlib.sha256(server.project_id.encode()).hexdigest()}.json"
    path.write_text(f'{{"version": 1, "session_id": "{session.session_id}"}}')
    tty = terminal("chat", "--last", "--name", "Renamed")
    leave(tty)
    assert session.get().name == "Renamed"


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_an_ask_shows_the_whole_command_or_the_edit(terminal, agent, server, harness):
    server.values.harness = harness
    edit = Tool("edit", {"filePath": "a.py", "oldString": "old line", "newString": "new\x1b[8m line"}, ask=True)
    agent.script = [
        gate := Gate(),
        Tool("bash", {"command": "(ls) > a.py"}, ask=True),
        edit,
        Question("Sure?", ["Yes"]),
    ]
    agent.script += [Say("Done.")]
    tty = terminal("chat")
    say(tty, "Go")
    gate.wait_until_reached()
    tty.press("always\r")  # too early to be an answer
    tty.next("always")
    gate.open()
    for shown, keys in ("bash: (ls) > a.py", "y\r"), ("-old line", ""), (r"+new\x1b[8m line", "y\r"), ("1. Yes", "1\r"):
        tty.next(shown)
        tty.press(keys)
    tty.next("Done.")
    leave(tty)
    assert [reply.json for reply in server.received("answer_permission")] == [{"reply": "once"}] * 2


def test_ctrl_c_and_a_failure_end_the_turn_and_not_the_chat(terminal, agent, server, session):
    scripts = {
        "Slow": [Say("Half", Gate())],
        "Ask": [Tool("bash", {"command": "ls"}, ask=True)],
        "Fail": [Fail("Broke")],
    }
    agent.script = lambda prompt: scripts.get(prompt.text, [Say("Still here.")])
    scripts["Dear"] = [Spend(cost=2), Tool("read"), Gate()]
    tty = terminal("chat", session.session_id, "--max-cost", "1")
    for prompt, shown in ("Slow", "Half"), ("Ask", "Allow it?"):
        say(tty, prompt)
        tty.next(shown)
        tty.press(CTRL_C)
        tty.next("[aborted]")
    say(tty, "Fail")
    tty.next("Broke")
    say(tty, "Dear")
    tty.next("(LIMIT)")
    tty.next("$2.0000")
    tty.next(READY)
    tty.press(f"Never sent{CTRL_C}")
    say(tty, "Hello")
    tty.next("Still here.")
    leave(tty)
    assert len(server.received("abort_conversation")) == 3
    assert [sent.json for sent in server.received("answer_permission")] == [{"reply": "reject"}]
    assert session.get().status == "running"


def test_ctrl_c_while_the_prompt_is_on_its_way_leaves_no_turn_running(terminal, agent, server):
    agent.script = [Gate()]
    server.faults.delay("create_prompt", gate := Gate())
    tty = terminal("chat")
    say(tty, "Go")
    gate.wait_until_reached()
    tty.press(CTRL_C)
    tty.next("^C")
    gate.open()
    tty.next("[aborted]")
    leave(tty)


@pytest.mark.parametrize("is_in_a_turn", [False, True])
def test_a_closed_window_ends_the_chat_and_stops_its_session(terminal, agent, status_of, is_in_a_turn):
    agent.script = [gate := Gate()]
    tty = terminal("chat")
    tty.next(READY)
    if is_in_a_turn:
        tty.press("Go\r")
        gate.wait_until_reached()
    tty.process.send_signal(signal.SIGHUP)
    assert tty.finish() == 130
    assert status_of(re.search(r"\[session\] (\S+)", text_of(tty))[1]) == "stopped"


def test_a_chat_needs_a_terminal(beeuni, server):
    assert "beeuni run" in beeuni("chat", status=2).err
    assert server.received() == []
