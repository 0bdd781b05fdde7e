"""What a watcher sees of a turn beside its text: tools' output, subagents, usage and settled asks."""

import json
import random

import pytest

from beeuni import TurnSubagent, TurnText, TurnTool, models
from beeuni._core.turn.tool_output import CUT_MARK, added
from beeuni.testing import Gate, Say, Spend, Subagent, Tool
from support.clocks import BeatingClock
from support.turns import on, standing_text


def watch(session, **options):
    with session.run_stream("go", **options) as turn:
        return list(turn), turn.result()


def of_type(kind, events):
    return [event for event in events if event.type == kind]


@on("opencode")
def test_a_commands_output_comes_while_it_runs_however_long_it_is(rig):
    command = "for n in 1 2 3 4 5 6; do seq ${n}0000 ${n}1500; sleep 0.2; done"
    rig.plan("go", [Tool("bash", {"command": command}), Say("Done.")])
    events, _ = watch(rig.session, on_permission="once")
    outputs, calls = of_type("output", events), of_type("tool", events)
    expected = "".join(f"{number}\n" for n in range(1, 7) for number in range(n * 10_000, n * 10_000 + 1501))
    assert "".join(event.text for event in outputs) == expected
    assert len(outputs) > 1
    assert {event.part_id for event in outputs} == {calls[-1].part.id}
    assert events.index(outputs[-1]) < events.index(calls[-1])


@pytest.mark.parametrize("seed", range(20))
def test_the_pieces_of_an_output_that_loses_its_start_add_up_to_it(seed):
    chance, whole, known, given = random.Random(seed), "", "", ""
    for _ in range(60):
        whole += "".join(chance.choices("ab \n.é", k=chance.choice([0, 1, 30, 400])))
        latest = whole if len(whole) <= 1000 else CUT_MARK + whole[-1000:]
        given, known = given + added(known, latest), latest
    assert given == whole


def test_output_that_was_never_sent_is_marked():
    assert added("the start", f"{CUT_MARK}far later") == f"{CUT_MARK}far later"


@on("scripted", "opencode")
def test_a_subagents_work_is_shown_apart_from_the_turns_own(rig):
    steps = [Say("Looking."), Tool("bash", {"command": "true"}), Say("Found ", "it.")]
    rig.plan("go", [Subagent("search", steps), Say("Done.")])
    events, _ = watch(rig.session, on_permission="once")
    wrapped = of_type("subagent", events)
    inner = [event.event for event in wrapped]
    assert (standing_text(events), standing_text(inner)) == ("Done.", "Looking.Found it.")
    assert of_type("tool", inner)[-1].part.state.status == "completed"
    assert rig.session.history(child=wrapped[0].subagent_id)[-1].text == "Found it."
    assert [TurnSubagent.from_dict(json.loads(json.dumps(event.to_dict()))) for event in wrapped] == wrapped


@on("scripted", "pi", "opencode")
def test_the_usage_so_far_follows_each_step(rig):
    step = [Spend(input=100, output=10, cost=0.12), Tool("bash", {"command": "true"})]
    rig.plan("go", [*step, *step, gate := Gate(), Spend(input=100, output=10, cost=0.12), Say("Done.")])
    with rig.session.run_stream("go", on_permission="once") as turn:
        assert (
            next(event.usage for event in turn if event.type == "usage" and event.usage.steps == 2).input_tokens == 200
        )
        gate.open()
        last = of_type("usage", turn)[-1].usage
        assert (last, last.input_tokens) == (turn.result().usage, 300)


def test_watching_costs_no_request(connect, server, agent):
    agent.script = [Subagent("search", [Spend(input=5), Say("Found.")]), Spend(input=1), Say("Done.")]
    events, _ = watch(connect(clock=BeatingClock()).project(server.project_id).sessions.create())
    assert {"subagent", "usage"} <= {event.type for event in events}
    assert len(server.received()) == 6  # a job's, but for its stop


@on("scripted", "pi")
@pytest.mark.parametrize("settler", ["the handler", "someone else", "an abort"])
def test_an_ask_is_reported_once_it_no_longer_waits(rig, settler):
    rig.plan("go", [Tool("bash", {"command": "ls"}, ask=True), Gate()])
    with rig.session.run_stream("go", on_permission="once" if settler == "the handler" else "wait") as turn:
        ask = next(event for event in turn if event.type == "permission").ask
        if settler == "someone else":
            rig.session.answer_permission(ask.id, "once")
        elif settler == "an abort":
            rig.session.abort()
        assert next(event for event in turn if event.type == "answered").ask_id == ask.id


def test_an_event_prints_as_one_harmless_line():
    state = models.ToolState(status="error", input={"command": "echo\n\x1b[2J"}, error="no")
    call = models.ToolPart(id="p", session_id="s", message_id="m", call_id="c", tool="ba\nsh", state=state)
    assert str(TurnTool(call)) == r"tool 'ba\nsh' error 'echo\n\x1b[2J' 'no'"
    assert str(TurnSubagent("ses_1", TurnText("a" * 999, "p"))) == f"subagent ses_1 text '{'a' * 200}'..."


def test_every_event_of_a_turn_prints_with_its_type_first(session, agent):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Spend(input=1), Say("Two\nlines")]
    events, _ = watch(session, on_permission="once")
    assert [(str(event).split()[0], str(event).isprintable()) for event in events] == [(e.type, True) for e in events]
