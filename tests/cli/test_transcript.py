import json

from beeuni.testing import Compact, Say, Think, Tool


def test_it_reads_every_window_of_a_stopped_session(beeuni, agent, session, monkeypatch):
    monkeypatch.setattr("beeuni.cli._transcript.WINDOW", 2)
    agent.script = [Think("Hmm."), Tool("bash", {"command": "ls"}), Compact(), Say("Two\nlines")]
    session.run("First")
    agent.script = [Say("Again")]
    session.run("Second")
    session.stop()
    assert beeuni("transcript", session.session_id).out == (
        "## user\n\nFirst\n\n## assistant\n\n[bash] ls\nTwo\nlines\n\n## user\n\nSecond\n\n## assistant\n\nAgain\n"
    )
    saved = [message.to_dict() for message in session.transcript_sync().messages]
    assert json.loads(beeuni("transcript", session.session_id, "--json").out) == saved
    assert session.get().status == "stopped"


def test_an_empty_session_says_so(beeuni, session):
    done = beeuni("transcript", session.session_id, "--json")
    assert json.loads(done.out) == []
    assert "nothing is saved" in done.err


def test_a_repeated_page_is_an_error(beeuni, server, session):
    for cursor in "aba":
        server.faults.fail("get_transcript", 200, body={"available": True, "messages": [], "next_cursor": cursor})
    assert "repeats" in beeuni("transcript", session.session_id, status=1).err
