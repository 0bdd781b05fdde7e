# Generated from beeuni/_async/jobs/session.py by `make generate`. Do not edit.
"""The session that a map hands to `work`. It adds the map's budget and keys to each prompt, and sums the usage."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import Any

from attrs import evolve

from beeuni_client import models

from ..._core.jobs.prompts import PromptKeys
from ..._core.jobs.record import digest
from ..._core.turn.draft import Draft, is_keyed
from ..._core.turn.terms import Terms
from ...budgets import Budget
from ...errors import BeeuniError
from ...turns import Receipt, TurnResult, Usage
from ..http.transport import Transport
from ..resources.session import Session
from ..resources.stopping import OwedStop
from ..turn.options import TurnOptions
from ..turn.turn import Turn


class TaskSession(Session):
    def __init__(
        self,
        http: Transport,
        project_id: str,
        info: models.SessionInfo,
        budget: Budget | None,
        *,
        created: bool,
        has_key: bool,
    ) -> None:
        self._stop = OwedStop(http, is_shared=has_key, has_first_prompt=False)
        super().__init__(http, project_id, info.session_id, info=info, created=created, owed_stop=self._stop)
        self._budget = budget
        self._keys = PromptKeys() if has_key else None
        self._usages: dict[str, Usage] = {}
        """By prompt, as `work` may wait for one turn twice."""
        self._answered: set[str] = set()
        """See `Record.answered`."""

    @property
    def _usage(self) -> Usage:
        return sum(self._usages.values(), Usage())

    def _turn(self, subject: Draft | Receipt, options: TurnOptions) -> Turn[Any]:
        if isinstance(subject, Draft):
            subject = self._keyed(subject)
        if not self._is_answered(subject):
            options = evolve(options, terms=self._budgeted(options.terms))
        turn = TaskTurn(self._http, self._submitter, subject, options)
        turn.on_left = partial(self._on_left, subject)
        turn.on_answered = partial(self._on_answered, subject)
        return turn

    def _store(self, draft: Draft, ready_timeout: float) -> Receipt:
        self._budgeted(Terms()).check_unspent()
        draft = self._keyed(draft)
        try:
            return super()._store(draft, ready_timeout)
        except BeeuniError as error:
            self._on_left(draft, None, error)
            raise

    def _recall_answered(self, answered: frozenset[str]) -> None:
        self._answered |= answered

    def _on_answered(self, subject: Draft | Receipt) -> None:
        if isinstance(subject, Draft) and subject.key:
            self._answered.add(digest(subject.key))

    def _is_answered(self, subject: Draft | Receipt) -> bool:
        return isinstance(subject, Draft) and subject.key is not None and digest(subject.key) in self._answered

    def _budgeted(self, terms: Terms) -> Terms:
        return terms if self._budget is None else terms.within(self._budget)

    def _keyed(self, draft: Draft) -> Draft:
        return draft if draft.key or self._keys is None else evolve(draft, key=self._keys.take(draft.text))

    def _on_left(self, subject: Draft | Receipt, result: TurnResult | None, error: BaseException | None) -> None:
        if result:
            self._usages[result.receipt.request["client_message_id"]] = result.usage
        elif self._keys and isinstance(subject, Draft) and isinstance(error, BeeuniError) and not error.receipt:
            self._keys.give_back(subject.key)


class TaskTurn(Turn[Any]):
    on_left: Callable[[TurnResult | None, BaseException | None], None]
    on_answered: Callable[[], None]

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        waiter = self._started
        if waiter and is_keyed(waiter.state.receipt) and self._http.cancellation.is_cancelled:
            self._keeper.release()  # it would warn of this turn, and the map names them all in one warning
        if waiter and waiter.ending and waiter.ending.code is None:
            self.on_answered()
        self.on_left(waiter.result() if waiter else None, error)
        super().__exit__(kind, error, traceback)
