"""The runtime's conversation: its messages, events and asks."""

from __future__ import annotations

import beeuni
from beeuni_client import api, models

from ...._core import checks, history
from ...._core.answers import Reply, to_permission, to_question
from ....errors import NotFoundError
from ....turns import Answers, PermissionDecision
from ....types import Pending
from ...http.transport import AsyncTransport
from .base import AsyncSessionBase

LARGEST_PAGE = 200


class AsyncConversationCalls(AsyncSessionBase):
    """Each of these calls starts the sandbox if need be, and so may raise `RuntimeUnavailableError`."""

    async def messages(
        self, *, limit: int = 20, before: str | None = None, child: str | None = None
    ) -> models.MessagePage:
        """Read the newest messages, oldest first.

        Args:
            limit: How many, from 1 to 200.
            before: A message's id, to read those before it.
            child: A subagent's conversation id, to read its messages instead.
        """
        checks.count("limit", limit, LARGEST_PAGE)
        checks.optional_text("before", before)
        child = checks.optional_identifier("child", child)
        return await self._sandbox.call(
            self._http,
            lambda runtime: api.list_messages(
                runtime.sandbox_id, child or runtime.runtime_session_id, limit=limit, before=before
            ),
        )

    async def pending(self) -> Pending:
        """Read what the agent and its subagents are doing, and what they wait for."""
        return Pending(
            await self._sandbox.call(self._http, lambda runtime: api.get_statuses(runtime.sandbox_id)),
            await self._sandbox.call(self._http, lambda runtime: api.list_permissions(runtime.sandbox_id)),
            await self._sandbox.call(self._http, lambda runtime: api.list_questions(runtime.sandbox_id)),
        )

    async def answer_permission(self, ask_id: str, decision: PermissionDecision) -> bool:
        """Answer `"once"`, `"always"`, `"reject"` or `Reject(reason)`. Returns False if it was settled already."""
        return await self._answer(ask_id, to_permission(ask_id, decision))

    async def answer_question(self, ask_id: str, answers: Answers | None) -> bool:
        """Give a list of answers for each question, or None to dismiss. Returns False if it was settled already."""
        return await self._answer(ask_id, to_question(ask_id, answers))

    async def abort(self) -> None:
        """Abort whatever turn is running. The next prompt in the inbox then starts; see also `Turn.abort()`."""
        from ...._core.turn import harness, subagents  # the rules of a turn load on first use

        async with self._http.operation() as http:
            await self._sandbox.call(
                http, lambda runtime: api.abort_conversation(runtime.sandbox_id, runtime.runtime_session_id)
            )
            if harness.harness_of(await self._sandbox.ready(http)).subagents_have_sessions:
                stopped = await http.run(subagents.stop_sessions(*self._ids))
                await http.run(subagents.withdraw_reports(*self._ids, stopped))

    async def history(self, *, child: str | None = None) -> list[models.Message]:
        """Read the whole conversation, or the subagent `child`'s, oldest first and with tool output uncut.

        Raises:
            ApiError: A request failed, or the runtime repeated a cursor (code `CURSOR_LOOP`).
        """
        child = checks.optional_identifier("child", child)
        async with self._http.operation() as http:
            return await self._history(http, child)

    def sync_controller(self, *, child: str | None = None) -> beeuni.AsyncSyncController:
        """Return a view of the conversation, or of the subagent `child`'s, that polls and needs no stream."""
        return beeuni.AsyncSyncController(self._http, self._sandbox, checks.optional_identifier("child", child))

    async def compact(self, *, model: str | None = None) -> str:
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
        async with self._http.operation() as http:
            chosen, newest = await self._sandbox.use(
                http, lambda runtime: http.run(compaction.prepare(self._ids, runtime, name))
            )
            await self._sandbox.call(
                http,
                lambda runtime: api.compact_conversation(runtime.sandbox_id, runtime.runtime_session_id, body=chosen),
                timeout=self._slow_timeout,
                long=True,
            )
            writer = await http.run(compaction.await_summary(await self._sandbox.ready(http), newest, http.clock))
        return writer or f"{chosen.provider_id}/{chosen.model_id}"

    async def rewind(self, message_id: str) -> models.Conversation:
        """Go back to before a prompt, and roll back the edits since. The next prompt makes that final.

        Raises:
            ApiError: With status 409 during a turn, code `MESSAGE_NOT_FOUND` for an unknown message, or
                `feature_not_supported` without the capability `session.rewind`.
        """
        message_id = checks.identifier("message_id", message_id)
        body = models.Rewind(message_id=message_id)
        async with self._http.operation() as http:
            conversation = await self._sandbox.call(
                http, lambda runtime: api.rewind_conversation(runtime.sandbox_id, runtime.runtime_session_id, body=body)
            )
            # The runtime answers an unknown id with whatever was staged before, and an answer's id with its prompt's.
            staged = conversation.revert and conversation.revert.message_id
            if staged != message_id and (
                not staged or all(message.info.id != message_id for message in await self._history(http, None))
            ):
                raise NotFoundError(f"the conversation has no message {message_id!r}", code="MESSAGE_NOT_FOUND")
        return conversation

    async def restore_rewind(self) -> models.Conversation:
        """Undo a rewind that no prompt has made final. Harmless if there is none."""
        return await self._sandbox.call(
            self._http, lambda runtime: api.restore_conversation(runtime.sandbox_id, runtime.runtime_session_id)
        )

    def stream(self, *, coalesce: bool = True, silence_timeout: checks.Seconds = 60) -> beeuni.AsyncEventStream:
        """Return the events of the whole sandbox, subagents' included. It misses nothing sent after its `with`.

        Args:
            coalesce: Deliver in batches 16 ms apart, with adjacent deltas of one part merged.
            silence_timeout: Reconnect after this long without an event or heartbeat, 60 s by default.
        """
        silence = checks.seconds("silence_timeout", silence_timeout)
        return beeuni.AsyncEventStream(self._http, self._sandbox, coalesce=coalesce, silence=silence)

    async def _history(self, http: AsyncTransport, child: str | None) -> list[models.Message]:
        newest = await self._sandbox.call(http, lambda runtime: history.page(runtime, child, None))
        return await http.run(history.whole(await self._sandbox.ready(http), child, newest))

    async def _answer(self, ask_id: str, reply: Reply) -> bool:
        from ...._core.turn import replies

        async with self._http.operation() as http:
            memory = http.memory_of(self.session_id.lower())
            return await self._sandbox.use(
                http, lambda runtime: http.run(replies.answer(runtime, ask_id, reply, memory))
            )
