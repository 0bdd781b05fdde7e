import re
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from beeuni.cli._terminal import clean
from beeuni.testing import Cut, Gate, Question, Say, Tool


def test_text_streams_and_cannot_drive_the_terminal(terminal, agent, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    agent.script = [Say("Early \x1b]0;title\x07", gate := Gate(), "\x1b", "[2J\x9b\rlate")]
    tty = terminal("run", "Go")
    tty.expect("Early ")
    gate.open()
    assert tty.finish() == 0
    assert re.search(rb"Early (\[2J)?late\r\n$", tty.screen)
    assert set(re.findall(rb"\x1b[^m]*", tty.screen)) <= {b"\x1b[0", b"\x1b[2"}  # our own dim, and no colour


def test_an_answer_that_came_in_pieces_is_shown_whole(terminal, agent):
    agent.script = [Say("The first half, "), Cut(), Say("and the rest.")]
    tty = terminal("run", "Go")
    assert tty.finish() == 0
    assert tty.screen.endswith(b"The first half, and the rest.\r\n")


def test_asks_go_to_the_person(terminal, agent, server):
    def script(prompt):
        yield Tool("bash", {"command": "ls \x1b]0;; rm x\x07"}, ask=True)
        yield Tool("webfetch", {"url": "docs"}, ask=True)
        colour = yield Question("Which colour?", ["Red", "Blue"])
        count = yield Question("How many?", ["2", "1"])
        yield Say(f"{colour} {count}")

    agent.script = script
    tty = terminal("run", "Go")
    tty.expect(r"ls \x1b]0;; rm x\x07")
    tty.reply("Allow it?", "y")
    tty.reply("asks for webfetch", "")
    tty.reply("what to do instead", "Stay offline")
    tty.reply("2. Blue", "2")
    tty.reply("b. 1", "2")
    assert tty.finish() == 0
    assert b"['Blue'] ['2']" in tty.screen
    replies = [reply.json for reply in server.received("answer_permission")]
    assert replies == [{"reply": "once"}, {"reply": "reject", "message": "Stay offline"}]


@given(st.lists(st.text(st.sampled_from("\x1b[]P\\\x07\x9b\x9d\r\b0;m\n\ta界"))))
def test_no_control_character_survives_however_the_text_is_cut(chunks):
    shown = "".join(map(clean, chunks))
    assert {char for char in shown if unicodedata.category(char) == "Cc"} <= {"\n", "\t"}


@given(st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"], include_characters="\n\t\u200d")))
def test_plain_text_is_kept(text):
    assert clean(text) == text
