# Generated from beeuni/_async/session/conversation.py by `make generate`. Do not edit.
"""The runtime's conversation: its messages, events and asks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from beeuni_client import api, models

from ..._core import checks
from ..._core.answers import Reply, to_permission, to_question, was_settled
from ...errors import ApiError
from ...runtime import Pending
from ...turns import Answers, PermissionDecision
from .base import SessionBase

if TYPE_CHECKING:
    from ..stream import EventStream

LARGEST_PAGE = 200


class ConversationCalls(SessionBase):
    """Each of these calls starts the sandbox if need be, and so may raise `RuntimeUnavailableError`."""

    def messages(self, *, limit: int = 20, before: str | None = None, child: str | None = None) -> models.MessagePage:
        """Read the newest messages, oldest first.

        Args:
            limit: How many, from 1 to 200.
            before: A message's id, to read those before it.
            child: A subagent's conversation id, to read its messages instead.
        """
        checks.count("limit", limit, LARGEST_PAGE)
        checks.optional_text("before", before)
        child = None if child is None else checks.identifier("child", child)
        return self._link.call(
            self._http,
            lambda runtime: api.list_messages(
                runtime.sandbox_id, child or runtime.runtime_session_id, limit=limit, before=before
            ),
        )

    def pending(self) -> Pending:
        """Read what the agent and its subagents are doing, and what they wait for."""
        return Pending(
            self._link.call(self._http, lambda runtime: api.get_statuses(runtime.sandbox_id)),
            self._link.call(self._http, lambda runtime: api.list_permissions(runtime.sandbox_id)),
            self._link.call(self._http, lambda runtime: api.list_questions(runtime.sandbox_id)),
        )

    def answer_permission(self, ask_id: str, decision: PermissionDecision) -> bool:
        """Answer `"once"`, `"always"`, `"reject"` or `Reject(reason)`. Returns False if it was settled already."""
        return self._answer(to_permission(ask_id, decision))

    def answer_question(self, ask_id: str, answers: Answers | None) -> bool:
        """Give a list of answers for each question, or None to dismiss. Returns False if it was settled already."""
        return self._answer(to_question(ask_id, answers))

    def abort(self) -> None:
        """Abort whatever turn is running. The next prompt in the inbox then starts; see also `Turn.abort()`."""
        self._link.call(
            self._http, lambda runtime: api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id)
        )

    def stream(self, *, coalesce: bool = True, silence_timeout: checks.Seconds = 60) -> EventStream:
        """Return the events of the whole sandbox, subagents' included. It misses nothing sent after its `with`.

        Args:
            coalesce: Deliver in batches 16 ms apart, with adjacent deltas of one part merged.
            silence_timeout: Reconnect after this long without an event or heartbeat, 60 s by default.
        """
        from ..stream import EventStream  # loads every event's model

        silence = checks.seconds("silence_timeout", silence_timeout)
        return EventStream(self._http, self._link, coalesce=coalesce, silence=silence)

    def _answer(self, reply: Reply) -> bool:
        with self._http.operation() as http:
            self._link.ready(http)
            try:
                self._link.call(http, reply)
            except ApiError as error:
                if not was_settled(error):
                    raise
                return False
        return True
