"""Helpers for the tests of turns."""

import pytest

from beeuni import TurnError


def on(*rigs):
    """Run a test on these values of `rig`. The real agents are slow, so they get the blocking client only.

    `"pi"` stands for both services that run it, and `"older pi"` for only the older.
    """
    rigs = [each for rig in rigs for each in {"pi": ["pi", "newer"], "older pi": ["pi"]}.get(rig, [rig])]
    pairs = [(rig, "sync") for rig in rigs]
    pairs += [(rig, "async") for rig in rigs if rig != "opencode" and not rig.startswith("real pi")]
    return pytest.mark.parametrize(("rig", "flavour"), pairs, indirect=True)


def error_of(call, *args, **options):
    with pytest.raises(TurnError) as caught:
        call(*args, **options)
    return caught.value


def code_of(call, *args, **options):
    return error_of(call, *args, **options).code


def poll_until(session, receipt, *passing):
    while (status := session.poll(receipt)).state in passing:
        pass
    return status


def standing_text(events):
    """The streamed text that no event has taken back."""
    discarded = {event.part_id for event in events if event.type == "discard"}
    return "".join(event.text for event in events if event.type == "text" and event.part_id not in discarded)


def tool_states(result):
    return [part.state for message in result.messages for part in message.parts if part.type == "tool"]
