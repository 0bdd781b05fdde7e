"""Why a turn does not run, when the transcript shows no ending."""

from __future__ import annotations

from attrs import frozen

from beeuni_client import models

from .answer import ending_for
from .attribution import TurnMessages
from .ending import ABORTED, WITHDRAWN, Ending
from .messages import is_complete
from .prompt import PromptTracker
from .transcript import RecentMessages


@frozen
class Diagnosis:
    turn: TurnMessages
    prompt: PromptTracker
    recent: RecentMessages
    error: models.AgentError | None
    """The last `session.error`, which does not say whose it is."""
    idle_after: set[str | None]
    """The messages after which the runtime was seen to go idle."""
    busy: bool
    """Whether the runtime is at work on another turn."""

    def reported_error(self, log: models.TurnLog) -> Ending | None:
        """Blame the `session.error` if no message records it and no other turn can have caused it."""
        error, newest = self.error, self.recent.newest
        if error is None:
            return None
        own_failure = logged_failure(log, self.prompt.own)
        if error.name == "MessageAbortedError" and own_failure and self._is_unanswered:
            return None  # it was the turn before this one that was aborted
        if self.turn.messages:
            ours = not self.turn.later and (self._is_unanswered or error.name == "MessageAbortedError")
        else:
            recorded = (newest and newest.error, *(message.info.error for message in self.recent.messages))
            ours = (newest is None or is_complete(newest)) and error not in recorded
            # A prompt that nothing shows to have run may have been deleted, while another one failed.
            may_be_deleted = self.prompt.may_have_waited and not (self.prompt.delivered or own_failure)
            ours = ours and not (may_be_deleted and failed_turns(log))
        return ending_for(error) if ours else None

    def cause(self, log: models.TurnLog, *, grace_is_over: bool, patience_is_over: bool) -> Ending | None:
        """Return the ending, or None while the turn may yet begin or be resumed."""
        if self._is_unanswered and (failure := logged_failure(log, self.prompt.own)):
            return failure
        if self.turn.messages:
            # An abort between two steps marks no message. But a runtime that dies sends no idle.
            last = self.turn.messages[-1].info
            if last.id in self.idle_after and (last.role == "user" or is_complete(last)):
                return ABORTED
            cause = "a later prompt took over" if self.turn.later else "the runtime stopped"
            return Ending("INTERRUPTED", f"{cause} before the turn was finished") if grace_is_over else None
        # A turn that the server runs and the runtime does not show yet may be this one, on a slow runtime.
        running = {turn.message_id for turn in log.turns}
        if not patience_is_over and (running & self.prompt.own if self.busy else running - self.prompt.foreign):
            return None
        if not patience_is_over and self._is_answered_unseen(log.last_ended):
            return None
        if log.last_ended and log.last_ended.message_id in self.prompt.own:
            return Ending("INTERRUPTED", "the runtime stopped as the prompt arrived") if grace_is_over else None
        return Ending("FAILED", "the runtime did not take the prompt") if self.prompt.delivered else WITHDRAWN

    @property
    def _is_unanswered(self) -> bool:
        return not self.turn.messages or self.turn.messages[-1].info.role == "user"

    def _is_answered_unseen(self, last: models.EndedTurn | None) -> bool:
        """Whether the server has completed a turn that may be this one, and that the transcript does not show yet."""
        if last is None or last.end_reason != "completed":
            return False
        newest = self.recent.newest
        known = {*self.prompt.foreign, *((newest.id, newest.parent_id) if newest else ())}
        return last.message_id in self.prompt.own or not (self.prompt.may_have_waited or last.message_id in known)


def failed_turns(log: models.TurnLog) -> list[models.EndedTurn]:
    last = [log.last_ended] if log.last_ended and log.last_ended.end_reason == "failed" else []
    return [*(log.recent_failures or []), *last]


def runtime_died(log: models.TurnLog, message_ids: set[str]) -> bool:
    """Whether the server has recorded that the runtime went away during the turn of one of these prompts."""
    last = log.last_ended
    return last is not None and last.message_id in message_ids and last.end_reason == "runtime_gone"


def logged_failure(log: models.TurnLog, message_ids: set[str]) -> Ending | None:
    """Return the failure that the server has recorded for one of these prompts."""
    if runtime_died(log, message_ids):
        return None  # the server may deliver it again
    for turn in failed_turns(log):
        if turn.message_id in message_ids:
            error = turn.error or models.ErrorSummary()
            return Ending("FAILED", error.message or error.name or "the turn failed")
    return None
