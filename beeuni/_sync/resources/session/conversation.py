# Generated from beeuni/_async/resources/session/conversation.py by `make generate`. Do not edit.
"""The runtime's conversation: its messages, events and asks."""

from __future__ import annotations

import beeuni
from beeuni_client import api, models

from ...._core import checks, history
from ...._core.answers import Reply, to_permission, to_question
from ....errors import NotFoundError
from ....turns import Answers, PermissionDecision
from ....types import Pending
from ...http.transport import Transport
from .base import SessionBase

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
        child = checks.optional_identifier("child", child)
        return self._sandbox.call(
            self._http,
            lambda runtime: api.list_messages(
                runtime.sandbox_id, child or runtime.runtime_session_id, limit=limit, before=before
            ),
        )

    def pending(self) -> Pending:
        """Read what the agent and its subagents are doing, and what they wait for."""
        return Pending(
            self._sandbox.call(self._http, lambda runtime: api.get_statuses(runtime.sandbox_id)),
            self._sandbox.call(self._http, lambda runtime: api.list_permissions(runtime.sandbox_id)),
            self._sandbox.call(self._http, lambda runtime: api.list_questions(runtime.sandbox_id)),
        )

    def answer_permission(self, ask_id: str, decision: PermissionDecision) -> bool:
        """Answer `"once"`, `"always"`, `"reject"` or `Reject(reason)`. Returns False if it was settled already."""
        return self._answer(ask_id, to_permission(ask_id, decision))

    def answer_question(self, ask_id: str, answers: Answers | None) -> bool:
        """Give a list of answers for each question, or None to dismiss. Returns False if it was settled already."""
        return self._answer(ask_id, to_question(ask_id, answers))

    def abort(self) -> None:
        """Abort whatever turn is running. The next prompt in the inbox then starts; see also `Turn.abort()`."""
        from ...._core.turn import harness, subagents  # the rules of a turn load on first use

        with self._http.operation() as http:
            self._sandbox.call(
                http, lambda runtime: api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id)
            )
            if harness.harness_of(self._sandbox.ready(http)).subagents_have_sessions:
                stopped = http.run(subagents.stop_sessions(*self._ids))
                http.run(subagents.withdraw_reports(*self._ids, stopped))

    def history(self, *, child: str | None = None) -> list[models.Message]:
        """Read the whole conversation, or the subagent `child`'s, oldest first and with tool output uncut.

        Raises:
            ApiError: A request failed, or the runtime repeated a cursor (code `CURSOR_LOOP`).
        """
        child = checks.optional_identifier("child", child)
        with self._http.operation() as http:
            return self._history(http, child)

    def sync_controller(self, *, child: str | None = None) -> beeuni.SyncController:
        """Return a view of the conversation, or of the subagent `child`'s, that polls and needs no stream."""
        return beeuni.SyncController(self._http, self._sandbox, checks.optional_identifier("child", child))

    def compact(self, *, model: str | None = None) -> str:
        """Summarise the conversation to free the model's context. Once that is done, return the model that did it.

        Args:
            model: `"provider/model"`. Default is the handle's, then the session's, and then the runtime's.
                pi ignores it.

        Raises:
            ApiError: With code `SESSION_BUSY` during a turn, `MODEL_REQUIRED` if no model is set anywhere,
                `COMPACTION_FAILED`, or `feature_not_supported` without the capability `session.compact`.
        """
        from ...._core import compaction

        name = self._submitter.model if model is None else checks.model_name("model", model)
        with self._http.operation() as http:
            chosen, newest = self._sandbox.use(
                http, lambda runtime: http.run(compaction.prepare(self._ids, runtime, name))
            )
            self._sandbox.call(
                http,
                lambda runtime: api.compact_conversation(runtime.sandbox_id, runtime.runtime_session_id, body=chosen),
                timeout=self._slow_timeout,
                long=True,
            )
            writer = http.run(compaction.await_summary(self._sandbox.ready(http), newest, http.clock))
        return writer or f"{chosen.provider_id}/{chosen.model_id}"

    def rewind(self, message_id: str) -> models.Conversation:
        """Go back to before a prompt, and roll back the edits since. The next prompt makes that final.

        Raises:
            ApiError: With status 409 during a turn, code `MESSAGE_NOT_FOUND` for an unknown message, or
                `feature_not_supported` without the capability `session.rewind`.
        """
        message_id = checks.identifier("message_id", message_id)
        body = models.Rewind(message_id=message_id)
        with self._http.operation() as http:
            conversation = self._sandbox.call(
                http, lambda runtime: api.rewind_conversation(runtime.sandbox_id, runtime.runtime_session_id, body=body)
            )
            # The runtime answers an unknown id with whatever was staged before, and an answer's id with its prompt's.
            staged = conversation.revert and conversation.revert.message_id
            if staged != message_id and (
                not staged or all(message.info.id != message_id for message in self._history(http, None))
            ):
                raise NotFoundError(f"the conversation has no message {message_id!r}", code="MESSAGE_NOT_FOUND")
        return conversation

    def restore_rewind(self) -> models.Conversation:
        """Undo a rewind that no prompt has made final. Harmless if there is none."""
        return self._sandbox.call(
            self._http, lambda runtime: api.restore_conversation(runtime.sandbox_id, runtime.runtime_session_id)
        )

    def stream(self, *, coalesce: bool = True, silence_timeout: checks.Seconds = 60) -> beeuni.EventStream:
        """Return the events of the whole sandbox, subagents' included. It misses nothing sent after its `with`.

        Args:
            coalesce: Deliver in batches 16 ms apart, with adjacent deltas of one part merged.
            silence_timeout: Reconnect after this long without an event or heartbeat, 60 s by default.
        """
        silence = checks.seconds("silence_timeout", silence_timeout)
        return beeuni.EventStream(self._http, self._sandbox, coalesce=coalesce, silence=silence)

    def _history(self, http: Transport, child: str | None) -> list[models.Message]:
        newest = self._sandbox.call(http, lambda runtime: history.page(runtime, child, None))
        return http.run(history.whole(self._sandbox.ready(http), child, newest))

    def _answer(self, ask_id: str, reply: Reply) -> bool:
        from ...._core.turn import replies

        with self._http.operation() as http:
            memory = http.memory_of(self.session_id.lower())
            return self._sandbox.use(http, lambda runtime: http.run(replies.answer(runtime, ask_id, reply, memory)))
