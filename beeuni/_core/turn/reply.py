"""Answers to the agent's asks, checked and made into requests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError, NotFoundError
from ...turns import Answers, PermissionDecision, Reject
from ...types import Runtime
from .. import checks
from ..http import retry

PERMISSION_WORDS = ("once", "always", "reject")


class Reply(NamedTuple):
    request: Callable[[Runtime], Call[bool]]
    """The address is filled in late, as the sandbox may move."""
    late: models.AskAnswer
    """The same reply for the server, once the ask is parked."""
    refuses: bool = False
    ends_turn: bool = False
    """A refusal with no reason."""
    is_always: bool = False


def to_permission(ask_id: str, decision: PermissionDecision) -> Reply:
    ask_id = checks.identifier("ask_id", ask_id)
    if isinstance(decision, Reject):
        body = models.PermissionReply(reply="reject", message=checks.text("Reject's reason", decision.reason))
    elif decision in PERMISSION_WORDS:
        body = models.PermissionReply(reply=decision)
    else:
        problem = ValueError if isinstance(decision, str) else TypeError
        raise problem(f'a permission is answered "once", "always", "reject" or Reject(reason), not {decision!r}')
    return Reply(
        lambda runtime: api.answer_permission(runtime.sandbox_id, ask_id, body=body),
        models.AskAnswer(reply=body.reply),
        refuses=body.reply == "reject",
        ends_turn=decision == "reject",
        is_always=decision == "always",
    )


def to_question(ask_id: str, answers: Answers | None, questions: int | None = None) -> Reply:
    ask_id = checks.identifier("ask_id", ask_id)
    if answers is None:
        return Reply(
            lambda runtime: api.dismiss_question(runtime.sandbox_id, ask_id),
            models.AskAnswer(dismiss=True),
            refuses=True,
            ends_turn=True,
        )
    if isinstance(answers, str) or not isinstance(answers, Sequence):
        raise checks.wrong_type("answers", 'a list with an item for each question, such as [["Yes"]]', answers)
    if questions is not None and len(answers) != questions:
        raise ValueError(f"answers has {len(answers)} items for {questions} questions; give one list for each")
    lists = [checks.strings("answers", [answer] if isinstance(answer, str) else answer) for answer in answers]
    body = models.QuestionReply(answers=lists)
    return Reply(
        lambda runtime: api.answer_question(runtime.sandbox_id, ask_id, body=body), models.AskAnswer(answers=lists)
    )


def was_settled(error: ApiError) -> bool:
    return isinstance(error, NotFoundError) and not retry.has_moved(error)
