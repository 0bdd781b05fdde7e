"""The scripted agent's default dialect is held to the real OpenCode, which plays the same steps."""

import pytest

from beeuni.testing import Compact, Cut, Empty, Fail, Nudge, Parallel, Report, Retry, Say, Spend, Subagent, Tool
from support.frames import outline, wire

TODO = Tool("todowrite", {"todos": []})


def bash(command):
    return Tool("bash", {"command": command}, ask=True)


def one_idle(session):
    session.until_idle()


def abort_in_the_pause(session):
    while session.until("session.status")["status"]["type"] != "retry":
        pass
    session.abort()
    session.until_idle()


def refuse_the_first_ask(session):
    first, _ = session.until("permission.asked"), session.until("permission.asked")
    session.post(f"/permission/{first['id']}/reply", {"reply": "reject", "message": "Not that."})
    session.until_idle()


def let_the_subagent_work_after_the_idle(session):
    session.until_idle()
    while not (asks := session.get("/permission")):
        session.until("permission.asked")
    session.post(f"/permission/{asks[0]['id']}/reply", {"reply": "once"})
    session.until_idle()


ENDINGS = {
    "abandoned text that stays": ([Say("a"), Retry(keep_text=True), Say("b")], one_idle),
    "a cut step": ([Say("a"), Cut(), Say("b")], one_idle),
    "an empty step": ([Say("a"), TODO, Empty()], one_idle),
    "a compaction": ([TODO, Compact(), Say("b")], one_idle),
    "a nudge": ([Say("a"), Nudge(), Say("b")], one_idle),
    "a long wait": ([Retry("Monthly usage limit reached", wait=86_400)], abort_in_the_pause),
    "two asks": ([Parallel(bash("echo a"), bash("echo b")), Say("c")], refuse_the_first_ask),
    "a background subagent": (
        [Subagent("look", [bash("true"), Say("a")], background=True), Say("b"), Report(), Say("c")],
        let_the_subagent_work_after_the_idle,
    ),
    "a resume": ([Fail("Bad gateway", 502), Say("a")], lambda session: session.until_idle(3)),
}


@pytest.fixture
def on_both(server, agent, real_opencode):
    """Plays steps on the scripted agent and on OpenCode, and returns what `drive` makes of each session."""
    real, model = real_opencode
    real.values.resume_delays = server.values.resume_delays = [0.5]

    def play(steps, drive):
        agent.script = steps
        model.plans.clear()
        model.plan("go", steps)
        for each in (server, real):
            with wire(each) as session:
                session.send("go")
                yield drive(session)

    return play


def transcript(session):
    """The messages without their ids, times and bookkeeping."""
    messages = session.messages()
    ids = [message["info"]["id"] for message in messages]
    return [
        (
            info["role"],
            info.get("finish"),
            info.get("error", {}).get("name"),
            ids.index(info["parentID"]) if "parentID" in info else None,
            [
                (part["type"], part.get("synthetic"), part.get("state", {}).get("status"), bool(part.get("text")))
                for part in parts
                if part["type"] != "patch"
            ],
        )
        for info, parts in ((message["info"], message["parts"]) for message in messages)
    ]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_has_the_real_events_and_transcript(on_both, ending):
    steps, drive = ENDINGS[ending]

    def observe(session):
        drive(session)
        events = [event for event in session.events if event.get("properties", {}).get("sessionID") == session.root]
        # A tool's own progress races with the rest.
        rows = [row for row in outline(events) if row[1] not in ("session.created", "todo.updated")]
        return transcript(session), [(kind, stage) for _, kind, stage in rows if not (stage and stage[0] == "tool")]

    scripted, real = on_both(steps, observe)
    assert scripted == real


def test_tokens_are_counted_alike(on_both):
    def tokens(session):
        session.until_idle()
        return session.messages()[-1]["info"]["tokens"]

    scripted, real = on_both([Spend(input=700, output=60, reasoning=40, cache_read=300), Say("a")], tokens)
    assert scripted == real


COMMANDS = [
    "a; b && c | d & e\nf",
    "git status && npm run test -- -x",
    "a > f",
    "a 2>&1 && b > f",
    "a | b > f; c > g",
    "(a) > f",
    "a <<EOF\nb; c\nEOF",
    "a $(b) `c` '$(d)'",
    "FOO=1 a",
    "export FOO=1; cd x && a",
    'bash -c "a; b"',
]


def test_asks_have_the_real_shapes(on_both, server):
    calls = [
        *map(bash, COMMANDS),
        Tool("webfetch", {"url": server.base_url, "format": "text", "timeout": 1}, ask=True),
        Tool("webfetch", {"url": server.base_url}, ask=True),
    ]

    def asks(session):
        for _ in calls:
            ask = session.until("permission.asked")
            listing = session.http.get(f"{session.runtime}/permission").status_code
            yield listing, {name: ask[name] for name in ("permission", "patterns", "always", "metadata")}
            session.post(f"/permission/{ask['id']}/reply", {"reply": "reject", "message": "Only asking."})

    scripted, real = on_both(calls, lambda session: list(asks(session)))
    assert scripted == real
