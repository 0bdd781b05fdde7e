"""Whose a `session.error` is, when no message records it. One simulated case in 100,000 has the timing for these."""

import pytest

from beeuni import Receipt, models
from beeuni._core.turn.attribution import TurnMessages
from beeuni._core.turn.diagnosis import Diagnosis
from beeuni._core.turn.prompt import PromptTracker


def cause(error_name, *, failed, state="queued", messages=()):
    ids = {"project_id": "p", "session_id": "s", "prompt_id": "row", "message_id": "ours"}
    receipt = Receipt(**ids, state=state, after_message_id=None, request={})
    diagnosis = Diagnosis(
        turn=TurnMessages([models.Message.from_dict(message) for message in messages]),
        prompt=PromptTracker(receipt),
        log=models.TurnLog.from_dict({"turns": [], "last_ended": {"message_id": failed, "end_reason": "failed"}}),
        recent=[],
        newest=None,
        error=models.AgentError.from_dict({"name": error_name}),
        idle_after=set(),
        busy=False,
    )
    return diagnosis.cause(grace_is_over=True, patience_is_over=False).code


@pytest.mark.parametrize(("failed", "code"), [("another", "WITHDRAWN"), ("ours", "FAILED")])
def test_a_deleted_prompt_is_not_blamed_for_its_neighbours_failure(failed, code):
    assert cause("UnknownError", failed=failed, state="waiting") == code


@pytest.mark.parametrize(("failed", "code"), [("ours", "FAILED"), ("another", "ABORTED")])
def test_a_failed_prompt_is_not_given_its_predecessors_abort(failed, code):
    prompt = {"info": {"id": "ours", "sessionID": "root", "role": "user", "time": {}}, "parts": []}
    assert cause("MessageAbortedError", failed=failed, messages=[prompt]) == code
