"""Talking to the agent: prompts and their answers, asks, and the conversation itself."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import beeuni
from beeuni_client import api, models

from ...._core import checks
from ...._core.http import failures
from ...._core.http.priority import Priority
from ...._core.sessions.boot import READY_TIMEOUT, RECOVERY_GRACE
from ...._core.turn.draft import Draft
from ...._core.turn.reply import Reply, to_permission, to_question
from ....errors import ApiError, NotFoundError
from ....status import TurnStatus
from ....turns import UNTYPED, Answers, OutputT, OutputType, PermissionDecision, Receipt, TurnResult
from ....types import Pending, runtime_supports
from ...http.transport import AsyncTransport
from ...sandbox.awake import use_if_awake
from .. import history
from ..inbox import AsyncPrompts
from ..reminders import AsyncReminders
from .base import AsyncSessionBase

if TYPE_CHECKING:
    from ...turn.options import AsyncTurnOptions

LARGEST_PAGE = 200


class AsyncConversationCalls(AsyncSessionBase):
    """A call that needs the runtime starts the sandbox if need be, and so may raise `RuntimeUnavailableError`."""

    async def run(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.AsyncProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        variant: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | beeuni.Budget | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.AsyncPermissionHandler | None = None,
        on_question: beeuni.AsyncQuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> TurnResult[OutputT]:
        """Submit the prompt once, and return its finished answer.

        Where the server would feed it into a turn under way, the prompt is held back until the session is idle.

        Args:
            prompt: What the agent should do.
            files: Up to 20 to attach, of 1 byte to 50 MiB each and 100 MiB in all. Each is a path, an open binary
                file, `(name, bytes)` or an earlier upload. What this call uploads is deleted if no prompt takes it.
            on_upload_progress: Is given the bytes sent and the total, over all the files.
            model: `"provider/model"` for this prompt. Default is the handle's, and then the session's.
            agent: The agent for this prompt, with the same defaults.
            variant: A preset of the model for this prompt, such as a reasoning effort.
            idempotency_key: Names the work. A call with the same key, from any process, joins that turn or
                returns its result, and its own files are ignored. Its prompt must have the same text.
            output_type: A type that pydantic validates, or a JSON Schema as a dict. The model is told to answer in
                that shape, and is asked again up to twice if it does not. `result.output` is the value.
            max_cost: Abort the turn if it would go on after costing more than this, with its subagents. A `Budget` is
                one limit for many turns. If this call leaves early, as on Ctrl-C, it aborts the turn, unless that has
                an `idempotency_key` or waits at an ask. The same goes for `max_steps`.
            max_steps: Abort the turn if it needs more steps than this, with its subagents.
            on_permission: A function that returns `"once"`, `"always"`, `"reject"` or `Reject(reason)`; or one of
                those for every ask; or `"wait"`, to leave asks to someone else.
            on_question: A function that returns a list of answers for each question, or None to dismiss; or `"wait"`.
            timeout: Bounds the whole call. There is no limit by default. It stops the waiting, not the agent, unless
                the turn has a budget.
            ready_timeout: Bounds the boot, and any one outage after it. 180 s by default.
            recovery_grace: How long the server gets to resume a turn whose runtime died. 10 s by default.

        Raises:
            TurnError: The turn gave no finished answer; `code` says why.
            InputRequiredError: The agent asked something that has no handler.
            TurnTimeoutError: `timeout` ran out.
            ApiError: A request failed for good. If the prompt may have been stored, `receipt` is set. With code
                `IDEMPOTENCY_KEY_REUSED`, the key was first used for another text, and `receipt` is that prompt's.
            OSError: A file is missing, unreadable or a folder. Nothing was sent.
        """
        from ...turn.options import AsyncTurnOptions  # loads models

        options = AsyncTurnOptions.check(
            output_type=output_type,
            max_cost=max_cost,
            max_steps=max_steps,
            on_permission=on_permission,
            on_question=on_question,
            timeout=timeout,
            ready_timeout=ready_timeout,
            recovery_grace=recovery_grace,
        )
        draft = self._submitter.draft(prompt, model, agent, variant, idempotency_key, files, on_upload_progress)
        async with self._turn(draft, options) as turn:
            return await turn.result()

    def run_stream(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.AsyncProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        variant: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | beeuni.Budget | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.AsyncPermissionHandler | None = None,
        on_question: beeuni.AsyncQuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> beeuni.AsyncTurn[OutputT]:
        """Like `run`, but return the turn to watch. Entering its `with` block submits the prompt."""
        from ...turn.options import AsyncTurnOptions  # loads models

        options = AsyncTurnOptions.check(
            output_type=output_type,
            max_cost=max_cost,
            max_steps=max_steps,
            on_permission=on_permission,
            on_question=on_question,
            timeout=timeout,
            ready_timeout=ready_timeout,
            recovery_grace=recovery_grace,
        )
        draft = self._submitter.draft(prompt, model, agent, variant, idempotency_key, files, on_upload_progress)
        return self._turn(draft, options)

    async def send(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.AsyncProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        variant: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[object] = UNTYPED,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
    ) -> Receipt:
        """Store the prompt in the inbox, and return without waiting for the answer. The arguments are `run`'s.

        Raises:
            ApiError: With code `PROMPT_FAILED` if the idempotency key names a prompt that has failed. Unlike `run`,
                this does not repeat a request whose reply was lost. `session.wait(error.receipt)` does, if need be.
                With code `SESSION_BUSY`, and nothing stored, if the server would feed it into a turn under way.
        """
        from ...._core.turn.terms import Terms  # loads models

        draft = self._submitter.draft(prompt, model, agent, variant, idempotency_key, files, on_upload_progress)
        draft = Terms.check(output_type).apply_to(draft)
        return await self._store(draft, checks.seconds("ready_timeout", ready_timeout))

    async def _store(self, draft: Draft, ready_timeout: float) -> Receipt:
        from ...turn.keys import check_delivered  # loads models

        async with self._http.operation() as http:
            receipt = await self._submitter.send(http, draft, ready_timeout)
            await check_delivered(http, receipt, self._sandbox.runtime)
            if receipt.state == "failed":
                error = ApiError("the server has given up on delivering this prompt", code="PROMPT_FAILED")
                error.receipt = receipt
                raise error
        return receipt

    async def wait(
        self,
        receipt: Receipt,
        *,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | beeuni.Budget | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.AsyncPermissionHandler | None = None,
        on_question: beeuni.AsyncQuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> TurnResult[OutputT]:
        """Return the finished answer to a prompt that any process sent. The arguments and errors are `run`'s.

        A stopped session is woken only if its saved transcript does not hold the finished turn.
        """
        from ...turn.options import AsyncTurnOptions  # loads models

        options = AsyncTurnOptions.check(
            output_type=output_type,
            max_cost=max_cost,
            max_steps=max_steps,
            on_permission=on_permission,
            on_question=on_question,
            timeout=timeout,
            ready_timeout=ready_timeout,
            recovery_grace=recovery_grace,
        )
        async with self._turn(self._own(receipt), options) as turn:
            return await turn.result()

    def turn(
        self,
        receipt: Receipt,
        *,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | beeuni.Budget | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.AsyncPermissionHandler | None = None,
        on_question: beeuni.AsyncQuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> beeuni.AsyncTurn[OutputT]:
        """Like `wait`, but return the turn to watch, from its beginning."""
        from ...turn.options import AsyncTurnOptions  # loads models

        options = AsyncTurnOptions.check(
            output_type=output_type,
            max_cost=max_cost,
            max_steps=max_steps,
            on_permission=on_permission,
            on_question=on_question,
            timeout=timeout,
            ready_timeout=ready_timeout,
            recovery_grace=recovery_grace,
        )
        return self._turn(self._own(receipt), options)

    async def poll(self, receipt: Receipt, *, output_type: OutputType[OutputT] = UNTYPED) -> TurnStatus[OutputT]:
        """Say where a prompt's turn stands now. It does not wait, answer an ask, lift a hold or wake the sandbox.

        Raises:
            ApiError: A request failed. A turn that failed is a status, and no error.
        """
        from ...._core.turn.terms import Terms  # loads models
        from ...turn.poll import poll

        receipt, terms = self._own(receipt), Terms.check(output_type)
        async with self._http.operation(repeatable=True) as http:
            return await poll(http, await self._sandbox.address(http), receipt, self._sandbox.memory(http), terms)

    async def current_receipt(self) -> Receipt | None:
        """Return a receipt for the turn that is running, whoever sent its prompt, or None. It wakes nothing.

        It holds neither the prompt nor its key. So if the runtime dies and the server delivers the prompt again,
        only the sender's own receipt follows that.
        """
        from ...turn.current import current_receipt  # loads models

        async with self._http.operation(repeatable=True) as http:
            return await current_receipt(http, self._ids)

    def set_model(self, model: str | None) -> None:
        """Choose `"provider/model"` for this handle's later prompts, or None for the session's. Makes no request."""
        self._submitter.model = None if model is None else checks.model_name("model", model)

    def set_agent(self, agent: str | None) -> None:
        """Choose the agent for this handle's later prompts, or None for the session's. Makes no request."""
        self._submitter.agent = checks.optional_text("agent", agent)

    def _turn(self, subject: Draft | Receipt, options: AsyncTurnOptions) -> beeuni.AsyncTurn[Any]:
        """Every wait for a turn begins here, and every other prompt in `_store`. A map's sessions add to both."""
        return beeuni.AsyncTurn(self._http, self._submitter, subject, options)

    def _own(self, receipt: Receipt) -> Receipt:
        if not isinstance(receipt, Receipt):
            raise checks.wrong_type("receipt", "a Receipt (see Receipt.from_dict)", receipt)
        if receipt.session_id.lower() != self.session_id.lower():
            raise ValueError(f"receipt is for session {receipt.session_id}, and this is {self.session_id}")
        return receipt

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
        """Read what the agent and its subagents are doing, and what they wait for. It wakes no stopped sandbox."""
        from ...turn.leftovers import read_pending
        from ...turn.parked import add_to_pending

        async with self._http.operation() as http:
            memory = await self._sandbox.recall(http)
            live = await use_if_awake(http, self._sandbox, partial(read_pending, http, memory))
            runtime = self._sandbox.runtime if live else None
            return await add_to_pending(http, self._ids, memory, live or Pending({}, [], []), runtime)

    async def answer_permission(self, ask_id: str, decision: PermissionDecision) -> bool:
        """Answer `"once"`, `"always"`, `"reject"` or `Reject(reason)`. Returns False if no turn waits for it.

        To `"reject"` an ask that the server has parked starts a turn, so this waits up to 15 s to abort that.
        """
        return await self._answer(ask_id, to_permission(ask_id, decision))

    async def answer_question(self, ask_id: str, answers: Answers | None) -> bool:
        """Give a list of answers for each question, or None to dismiss. Returns False if no turn waits for it."""
        return await self._answer(ask_id, to_question(ask_id, answers))

    async def abort(self) -> None:
        """Abort whatever turn is running, and close its asks. It wakes no stopped sandbox.

        The next prompt in the inbox then starts; see also `Turn.abort()`.
        """
        from ...turn.abort import abort_whatever_runs  # the rules of a turn load on first use
        from ...turn.parked import close_after_abort
        from ...turn.subagents import stop_after_abort
        from ..stopping import stop_for_good

        async with self._http.with_priority(Priority.STOP).operation() as http:
            memory = await self._sandbox.recall(http)
            abort = partial(abort_whatever_runs, http, self._ids, memory)
            runtime = await use_if_awake(http, self._sandbox, abort, writes=True)
            if runtime is None and await stop_after_abort(http, self._ids, memory, None):
                await stop_for_good(http, self._sandbox, unless_busy=True)
            await close_after_abort(http, self._ids, memory, runtime)  # parked asks outlast a stop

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
        from .. import compaction

        name = self._submitter.model if model is None else checks.model_name("model", model)
        async with self._http.operation() as http:
            chosen, newest = await self._sandbox.use(
                http, lambda runtime: compaction.prepare(http, self._ids, runtime, name)
            )
            await self._sandbox.call(
                http,
                lambda runtime: api.compact_conversation(runtime.sandbox_id, runtime.runtime_session_id, body=chosen),
                timeout=self._slow_timeout,
                long=True,
            )
            writer = await compaction.await_summary(http, await self._sandbox.ready(http), newest)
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
        return await history.whole(http, await self._sandbox.ready(http), child, newest)

    async def _answer(self, ask_id: str, reply: Reply) -> bool:
        from ...turn import replies

        async with self._http.with_priority(Priority.STOP).operation() as http:
            memory = await self._sandbox.recall(http)
            if ask_id in memory.aborted_asks:
                return False
            answer = partial(replies.answer, http, self.project_id, memory, ask_id, reply)
            was_live = await use_if_awake(http, self._sandbox, answer, writes=True)
            runtime = None if was_live is None else self._sandbox.runtime
            return was_live or await replies.answer_late(http, self._sandbox, ask_id, reply, runtime)

    async def todos(self) -> list[models.Todo]:
        """Read the agent's to-do list. The `pi` harness has none."""
        missing = failures.unsupported("this session's runtime has no to-do list")
        async with self._http.operation() as http:
            if not runtime_supports((await self._sandbox.ready(http)).capabilities, "session.todo"):
                raise missing
            try:
                return await self._sandbox.call(
                    http, lambda runtime: api.list_todos(runtime.sandbox_id, runtime.runtime_session_id)
                )
            except ApiError as error:
                if failures.lacks_route(error):
                    raise missing from error
                raise

    @property
    def prompts(self) -> AsyncPrompts:
        """The inbox: the prompts that wait for their turn."""
        return AsyncPrompts(self._http, self._sandbox)

    @property
    def reminders(self) -> AsyncReminders:
        """The prompts that are scheduled for later."""
        return AsyncReminders(self._http, self._ids)
