"""Puts a turn's asks to the user's handlers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from beeuni_client import models

from ..._concurrency.tasks import MaybeAwaitable, resolve
from ..._core import answers
from ...turns import Answers, PermissionDecision, Reject

if TYPE_CHECKING:
    from ..._core.turn.asks import Ask
    from ..._core.turn.machine import TurnMachine

AsyncPermissionFunction: TypeAlias = Callable[[models.PermissionAsk], MaybeAwaitable[PermissionDecision]]
AsyncPermissionHandler: TypeAlias = AsyncPermissionFunction | PermissionDecision | Literal["wait"]
"""What `on_permission` takes."""
AsyncQuestionHandler: TypeAlias = Callable[[models.QuestionAsk], MaybeAwaitable[Answers | None]] | Literal["wait"]
"""What `on_question` takes."""


@frozen
class AsyncHandlers:
    on_permission: AsyncPermissionHandler | None
    on_question: AsyncQuestionHandler | None

    def __attrs_post_init__(self) -> None:
        on_permission, on_question = self.on_permission, self.on_question
        is_decision = isinstance(on_permission, Reject) or on_permission in answers.PERMISSION_WORDS
        if not (callable(on_permission) or is_decision or on_permission in (None, "wait")):
            raise ValueError(
                f'on_permission must be a function, "once", "always", "reject" or "wait", not {on_permission!r}'
            )
        if not (callable(on_question) or on_question in (None, "wait")):
            raise ValueError(f'on_question must be a function or "wait", not {on_question!r}')

    async def handle_next(self, machine: TurnMachine, timeout: float | None) -> None:
        """Settle the first waiting ask. If the handler raises, the ask stays open."""
        try:
            await self._handle(machine.waiting_asks[0], machine, timeout)
        except BaseException:
            machine.remember_open_asks()
            raise

    async def _handle(self, ask: Ask, machine: TurnMachine, timeout: float | None) -> None:
        on_permission, on_question = self.on_permission, self.on_question
        if isinstance(ask, models.PermissionAsk) and on_permission is not None:
            chosen = on_permission(ask) if callable(on_permission) else on_permission
            decision: PermissionDecision | Literal["wait"] = await resolve(chosen, timeout)
            if decision == "wait":
                return machine.settle(ask, None)
            return machine.settle(ask, answers.to_permission(ask.id, decision))
        if isinstance(ask, models.QuestionAsk) and on_question is not None:
            if on_question == "wait":
                return machine.settle(ask, None)
            given = await resolve(on_question(ask), timeout)
            return machine.settle(ask, answers.to_question(ask.id, given, len(ask.questions)))
        if isinstance(ask, models.PermissionAsk):
            message = f"the agent asks for the {ask.permission!r} permission; pass on_permission= to answer"
        else:
            message = "the agent asks a question; pass on_question= to answer"
        if not machine.read_before_leaving():
            raise machine.give_up(message)
