"""Follows one turn on a thread, so that its asks are answered and its limits hold between the caller's polls."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from beeuni import Receipt, Reject, Session, Turn, TurnResult, models

from .._allow import Allowed
from .._asks import wish
from .._exits import CommandError
from .._visit import leaves_work_open

NOBODY_TO_ASK = Reject("That is not allowed in this job, and nobody is here to approve it. Do without it, or say so.")


class Watch:
    def __init__(self, session: Session, turn_id: str, *, has_person: bool) -> None:
        """`has_person` says whether the MCP client can put an ask to one."""
        self.session = session
        self.turn_id = turn_id
        self.receipt: Receipt | None = None
        self.outcome: TurnResult | Exception | None = None
        self.is_live = False
        """Whether it was started. It is not for a turn that an earlier server left in a sandbox that is now off."""
        self.open_asks: set[str] = set()
        """The ids of the asks that were left to the person, and are not known to be settled."""
        self.refused: list[str] = []
        self._has_person = has_person
        self._turn: Turn | None = None
        self._is_cancelled = False
        self._changed = threading.Condition()

    def start(
        self, turn: Turn, earlier: list[Watch], on_sent: Callable[[Receipt], object], on_end: Callable[[], object]
    ) -> None:
        """`on_end` is done before the outcome shows, so that it cannot cross the caller's next prompt."""

        def run() -> None:
            outcome = self._follow(turn, earlier, on_sent)
            on_end()
            self.outcome = outcome
            self._announce()

        self.is_live = True
        threading.Thread(target=run, daemon=True).start()

    @property
    def can_be_rejoined(self) -> bool:
        """Whether it is the watching that has ended, and not the turn."""
        return bool(self.receipt and isinstance(self.outcome, Exception) and leaves_work_open(self.outcome))

    def wait_until_sent(self, seconds: float | None) -> bool:
        """Return False if it is still on its way."""
        with self._changed:
            return bool(self._changed.wait_for(lambda: self.outcome or self.receipt, seconds))

    def wait_for_news(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.outcome or self.open_asks, seconds)

    def cancel(self) -> None:
        """See that a prompt which is not sent yet never is, and that one which waits does not run later."""
        self._is_cancelled = True
        if self._turn and not self.outcome:
            self._turn.abort()

    def handlers(self, allowed: Allowed) -> dict[str, Any]:
        on_question = "wait" if self._has_person else self._dismiss
        return {"on_permission": allowed.handler(self._on_permission), "on_question": on_question}

    def refuse(self, ask: models.PermissionAsk | models.QuestionAsk) -> None:
        """Settle an ask that was left to the person, and could not be put to them."""
        if isinstance(ask, models.PermissionAsk):
            self.session.answer_permission(ask.id, NOBODY_TO_ASK)
            self.refused.append(wish(ask))
        else:
            self.session.answer_question(ask.id, None)
            self._dismiss(ask)

    def _on_permission(self, ask: models.PermissionAsk) -> Any:
        if self._has_person:
            self._leave_to_person(ask.id)
            return "wait"
        self.refused.append(wish(ask))
        return NOBODY_TO_ASK

    def _dismiss(self, ask: models.QuestionAsk) -> None:
        self.refused += (f"question: {item.question}" for item in ask.questions)

    def _leave_to_person(self, ask_id: str) -> None:
        self.open_asks.add(ask_id)
        self._announce()

    def _follow(self, turn: Turn, earlier: list[Watch], on_sent: Callable[[Receipt], object]) -> TurnResult | Exception:
        try:
            for watch in earlier:  # prompts that wait for one boot still go in order
                watch.wait_until_sent(None)
            if not self._is_cancelled:
                self.session.ensure_ready()
            if self._is_cancelled:
                raise CommandError("the session was stopped before the prompt was sent")
            with turn:
                self._turn = turn
                if self._is_cancelled:
                    turn.abort()
                on_sent(turn.receipt)
                self.receipt = turn.receipt
                self._announce()
                for event in turn:
                    if event.type == "question" and self._has_person:
                        self._leave_to_person(event.ask.id)
                return turn.result()
        except Exception as error:
            self.receipt = self.receipt or getattr(error, "receipt", None)
            return error

    def _announce(self) -> None:
        with self._changed:
            self._changed.notify_all()
