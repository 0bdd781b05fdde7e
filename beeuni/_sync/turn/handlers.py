# Generated from beeuni/_async/turn/handlers.py by `make generate`. Do not edit.
"""Puts a turn's asks to the user's handlers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from attrs import frozen

from beeuni_client import models

from ..._concurrency.threads import MaybeAwaitable, resolve
from ..._core.turn.asks import Ask
from ..._core.turn.reply import PERMISSION_WORDS, Reply, to_permission, to_question
from ...turns import Answers, PermissionDecision, Reject

PermissionFunction: TypeAlias = Callable[[models.PermissionAsk], MaybeAwaitable[PermissionDecision]]
PermissionHandler: TypeAlias = PermissionFunction | PermissionDecision | Literal["wait"]
"""What `on_permission` takes."""
QuestionHandler: TypeAlias = Callable[[models.QuestionAsk], MaybeAwaitable[Answers | None]] | Literal["wait"]
"""What `on_question` takes."""


@frozen
class Handlers:
    on_permission: PermissionHandler | None
    on_question: QuestionHandler | None

    def __attrs_post_init__(self) -> None:
        on_permission, on_question = self.on_permission, self.on_question
        is_decision = isinstance(on_permission, Reject) or on_permission in PERMISSION_WORDS
        if not (callable(on_permission) or is_decision or on_permission in (None, "wait")):
            raise ValueError(
                f'on_permission must be a function, "once", "always", "reject" or "wait", not {on_permission!r}'
            )
        if not (callable(on_question) or on_question in (None, "wait")):
            raise ValueError(f'on_question must be a function or "wait", not {on_question!r}')

    def missing_for(self, ask: Ask) -> str | None:
        """Say which handler the ask needs, if the caller gave none for it."""
        if isinstance(ask, models.QuestionAsk):
            return "the agent asks a question; pass on_question= to answer" if self.on_question is None else None
        if self.on_permission is None:
            return f"the agent asks for the {ask.permission!r} permission; pass on_permission= to answer"
        return None

    def reply_to(self, ask: Ask, timeout: float | None) -> Reply | None:
        """Return the handler's reply, or None if someone else is to give it."""
        on_permission, on_question = self.on_permission, self.on_question
        if isinstance(ask, models.PermissionAsk) and on_permission is not None:
            chosen = on_permission(ask) if callable(on_permission) else on_permission
            decision: PermissionDecision | Literal["wait"] = resolve(chosen, timeout)
            return None if decision == "wait" else to_permission(ask.id, decision)
        if isinstance(ask, models.QuestionAsk) and callable(on_question):
            return to_question(ask.id, resolve(on_question(ask), timeout), len(ask.questions))
        return None
