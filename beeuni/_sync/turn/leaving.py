# Generated from beeuni/_async/turn/leaving.py by `make generate`. Do not edit.
"""Keeps a budget when the call that sent the prompt leaves before the turn's end. The server knows of no budget."""

from __future__ import annotations

from attrs import evolve

from beeuni_client import api

from ..._core.http import retry
from ..._core.turn.draft import Draft, is_keyed
from ..._core.turn.ending import Ending
from ..._core.turn.keys import is_joined
from ..._core.turn.prompt import find_row
from ..._core.turn.state import TurnState
from ..._core.turn.terms import Terms
from ...errors import BeeuniError
from ...turns import Receipt
from ..http.transport import Transport
from ..sandbox.owed import LATE_REQUEST, Owed
from ..sandbox.owner import SandboxRef
from .abort import Abort
from .submit import submit


class BudgetKeeper(Owed):
    """Owes the turn's abort. A key says that the work outlives its caller, and a joiner has promised nothing."""

    ends_a_turn = True
    _known: TurnState

    def __init__(self, http: Transport, sandbox: SandboxRef, subject: Draft | Receipt, terms: Terms) -> None:
        super().__init__(http)
        self._sandbox = sandbox
        self._has_promised = isinstance(subject, Draft) and terms.has_budget
        self._is_following = self._has_aborted = False

    @property
    def would_abort(self) -> bool:
        return self.is_owed and not self._known.waits_at_ask

    def follow(self, known: TurnState) -> None:
        """Take the turn, whose prompt is stored or about to be."""
        self._known = known
        self._is_following = self._has_promised and not is_joined(known.receipt)
        if self._is_following and not is_keyed(known.receipt):
            self._owe()

    def release(self) -> None:
        self._is_following = False
        super().release()

    def leave(self, ending: Ending | None, cause: BaseException | None) -> None:
        """`ending` is what the call has seen of the turn, and `cause` the error with which it leaves."""
        if not self._is_following or not self._may_go_on(ending, cause):
            self.release()
        elif not is_keyed(self._known.receipt):
            self.finish(cause)
        elif not self._known.waits_at_ask:
            retry.log.warning("a turn in session %s goes on with no budget until a call joins it", self._sandbox.ids[1])
        if cause and self._has_aborted:
            cause.add_note("the turn was aborted, as nothing else would have kept its budget")

    def _may_go_on(self, ending: Ending | None, cause: BaseException | None) -> bool:
        if not self._known.receipt.prompt_id:
            return not isinstance(cause, BeeuniError) or cause.receipt is not None
        if ending is None:
            return True
        # A stop can leave the prompt in the inbox, to run when the sandbox next wakes.
        return ending.will_pass or (ending.code == "INTERRUPTED" and self._known.prompt.is_waiting)

    def _describe(self, failure: Exception | None) -> str:
        cause = failure or "its abort was interrupted"
        return f"a turn in session {self._sandbox.ids[1]} may go on with no budget: {cause}"

    def _pay(self, http: Transport) -> None:
        receipt: Receipt | None = self._known.receipt
        if not self._known.receipt.prompt_id:
            receipt = _find_stored(http, self._known.receipt)
        if receipt:
            abort = Abort(receipt, self._known, self._sandbox.address(http), unless_at_ask=True)
            self._has_aborted = abort.run(http) is not None


def _find_stored(http: Transport, unsent: Receipt) -> Receipt | None:
    """Find a prompt whose request got no reply. To repeat that request blindly could store it."""
    ids = unsent.project_id, unsent.session_id
    http.pause(LATE_REQUEST)
    if row := find_row(http.send(api.list_prompts(*ids)), unsent):
        return evolve(unsent, prompt_id=row.prompt_id, message_id=row.message_id, state=row.state)
    if any(turn.message_id == unsent.message_id for turn in (http.send(api.get_turns(*ids))).turns):
        return submit(http, unsent, retry.never)
    return None
