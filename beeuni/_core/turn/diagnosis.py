"""Why a turn does not run, when the transcript shows no ending."""

from __future__ import annotations

from attrs import frozen

from beeuni_client import models

from . import ending
from .answer import ending_for
from .attribution import TurnMessages
from .ending import Ending
from .messages import is_complete
from .prompt import PromptTracker


@frozen(kw_only=True)
class Diagnosis:
    turn: TurnMessages
    prompt: PromptTracker
    log: models.TurnLog
    recent: list[models.Message]
    """The conversation's messages since the prompt was sent, whoever's they are."""
    newest: models.MessageInfo | None
    error: models.AgentError | None
    """The last `session.error`, which does not say whose it is."""
    idle_after: set[str | None]
    """The messages after which the runtime was seen to go idle."""
    busy: bool
    """Whether the runtime is at work on another turn."""

    def cause(self, *, grace_is_over: bool, patience_is_over: bool) -> Ending | None:
        """Return the ending, or None while the turn may yet begin or be resumed."""
        if self.error and self._is_own(self.error):
            return ending_for(self.error)
        if self._is_unanswered and (failure := logged_failure(self.log, self.prompt.own)):
            return failure
        if self.turn.messages:
            return self._why_cut_short(grace_is_over)
        if not patience_is_over and (self._may_be_starting or self._is_answered_unseen):
            return None
        if self.log.last_ended and self.log.last_ended.message_id in self.prompt.own:
            return ending.STOPPED_ON_ARRIVAL if grace_is_over else None
        return ending.NOT_TAKEN if self.prompt.delivered else ending.WITHDRAWN

    def _is_own(self, error: models.AgentError) -> bool:
        """Whether no message records the `session.error`, and no other turn can have caused it."""
        is_abort = error.name == "MessageAbortedError"
        own_failure = logged_failure(self.log, self.prompt.own)
        if is_abort and own_failure and self._is_unanswered:
            return False  # it was the turn before this one that was aborted
        if self.turn.messages:
            return not self.turn.later and (self._is_unanswered or is_abort)
        if self.newest and (not is_complete(self.newest) or error == self.newest.error):
            return False
        if any(error == message.info.error for message in self.recent):
            return False
        # A prompt that nothing shows to have run may have been deleted, while another one failed.
        may_be_deleted = self.prompt.may_have_waited and not (self.prompt.delivered or own_failure)
        return not (may_be_deleted and failed_turns(self.log))

    def _why_cut_short(self, grace_is_over: bool) -> Ending | None:
        # An abort between two steps marks no message. But a runtime that dies sends no idle.
        last = self.turn.messages[-1].info
        if last.id in self.idle_after and (last.role == "user" or is_complete(last)):
            return ending.ABORTED
        if not grace_is_over:
            return None
        return ending.OVERTAKEN if self.turn.later else ending.RUNTIME_STOPPED

    @property
    def _is_unanswered(self) -> bool:
        return not self.turn.messages or self.turn.messages[-1].info.role == "user"

    @property
    def _may_be_starting(self) -> bool:
        """A turn that the server runs and the runtime does not show yet may be this one, on a slow runtime."""
        running = {turn.message_id for turn in self.log.turns}
        return bool(running & self.prompt.own if self.busy else running - self.prompt.foreign)

    @property
    def _is_answered_unseen(self) -> bool:
        """Whether the server has completed a turn that may be this one, and that the transcript does not show yet."""
        last = self.log.last_ended
        if last is None or last.end_reason != "completed":
            return False
        known = {*self.prompt.foreign, *((self.newest.id, self.newest.parent_id) if self.newest else ())}
        return last.message_id in self.prompt.own or not (self.prompt.may_have_waited or last.message_id in known)


def failed_turns(log: models.TurnLog) -> list[models.EndedTurn]:
    """Return those that failed or lost their runtime. Either may have left no message."""
    last = log.last_ended
    newest = [last] if last and last.end_reason in ("failed", "runtime_gone") else []
    return [*(log.recent_failures or []), *newest]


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
            return ending.failed(error.message or error.name or "the turn failed")
    return None
