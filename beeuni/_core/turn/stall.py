"""Why a turn does not run, when the transcript shows no ending."""

from __future__ import annotations

from attrs import frozen

from beeuni_client import models

from .extent import Ending, Extent, ending_for
from .identity import WITHDRAWN, Identity


@frozen
class Stall:
    extent: Extent
    identity: Identity
    newest: models.MessageInfo | None
    """The newest message of the transcript, whosever it is."""
    error: models.AgentError | None
    """The last `session.error`, which does not say whose it is."""
    busy: bool
    """Whether the runtime is at work on another turn."""

    def reported_error(self) -> Ending | None:
        """Blame the `session.error` if no message records it and no other turn can have caused it."""
        error, newest = self.error, self.newest
        if error is None:
            return None
        if self.extent.messages:
            ours = not self.extent.later and (self._is_unanswered or error.name == "MessageAbortedError")
        else:
            ours = newest is None or (newest.time.completed is not None and newest.error != error)
        return ending_for(error) if ours else None

    def cause(self, log: models.TurnLog, *, grace_is_over: bool, patience_is_over: bool) -> Ending | None:
        """Return the ending, or None while the turn may yet begin or be resumed."""
        if self._is_unanswered and (failure := self._logged_failure(log)):
            return failure
        if self.extent.messages:
            cause = "a later prompt took over" if self.extent.later else "the runtime stopped"
            return Ending("INTERRUPTED", f"{cause} before the turn was finished") if grace_is_over else None
        # A turn that the server runs and the runtime does not show yet may be this one, on a slow runtime.
        running = {turn.message_id for turn in log.turns}
        if not patience_is_over and (running & self.identity.own if self.busy else running - self.identity.foreign):
            return None
        if not patience_is_over and self._is_answered_unseen(log.last_ended):
            return None
        if log.last_ended and log.last_ended.message_id in self.identity.own:
            return Ending("INTERRUPTED", "the runtime stopped as the prompt arrived") if grace_is_over else None
        return Ending("FAILED", "the runtime did not take the prompt") if self.identity.delivered else WITHDRAWN

    @property
    def _is_unanswered(self) -> bool:
        return not self.extent.messages or self.extent.messages[-1].info.role == "user"

    def _is_answered_unseen(self, last: models.EndedTurn | None) -> bool:
        """Whether the server has completed a turn that may be this one, and that the transcript does not show yet."""
        if last is None or last.end_reason != "completed":
            return False
        known = {*self.identity.foreign, *((self.newest.id, self.newest.parent_id) if self.newest else ())}
        return last.message_id in self.identity.own or not (self.identity.may_have_waited or last.message_id in known)

    def _logged_failure(self, log: models.TurnLog) -> Ending | None:
        last = [log.last_ended] if log.last_ended else []
        if any(turn.message_id in self.identity.own and turn.end_reason == "runtime_gone" for turn in last):
            return None  # the server may deliver it again
        for turn in [*(log.recent_failures or []), *(turn for turn in last if turn.end_reason == "failed")]:
            if turn.message_id in self.identity.own:
                error = turn.error or models.ErrorSummary()
                return Ending("FAILED", error.message or error.name or "the turn failed")
        return None
