# Generated from beeuni/_async/resources/session/prompting.py by `make generate`. Do not edit.
"""Sending prompts and waiting for their answers."""

from __future__ import annotations

import math
from collections.abc import Iterable

import beeuni

from ...._core import checks, retry
from ...._core.boot import READY_TIMEOUT, RECOVERY_GRACE
from ...._core.turn.submit import Draft
from ....errors import ApiError
from ....status import TurnStatus
from ....turns import UNTYPED, OutputT, OutputType, Receipt, TurnResult
from .base import SessionBase


class PromptingCalls(SessionBase):
    def run(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.ProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.PermissionHandler | None = None,
        on_question: beeuni.QuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> TurnResult[OutputT]:
        """Submit the prompt once, and return its finished answer.

        Args:
            prompt: What the agent should do.
            files: Up to 20 to attach, of 1 byte to 50 MiB each and 100 MiB in all. Each is a path, an open binary
                file, `(name, bytes)` or an earlier upload. What this call uploads is deleted if no prompt takes it.
            on_upload_progress: Is given the bytes sent and the total, over all the files.
            model: `"provider/model"` for this prompt. Default is the handle's, and then the session's.
            agent: The agent for this prompt, with the same defaults.
            idempotency_key: Names the work. A call with the same key, from any process, joins that turn or
                returns its result, and its own prompt and files are ignored.
            output_type: A type that pydantic validates, or a JSON Schema as a dict. The model is told to answer in
                that shape, and is asked again up to twice if it does not. `result.output` is the value.
            max_cost: Abort the turn if it would go on after costing more than this, with its subagents.
            max_steps: Abort the turn if it needs more steps than this, with its subagents.
            on_permission: A function that returns `"once"`, `"always"`, `"reject"` or `Reject(reason)`; or one of
                those for every ask; or `"wait"`, to leave asks to someone else.
            on_question: A function that returns a list of answers for each question, or None to dismiss; or `"wait"`.
            timeout: Bounds the whole call. There is no limit by default. It stops the waiting, not the agent.
            ready_timeout: Bounds the boot, and any one outage after it. 180 s by default.
            recovery_grace: How long the server gets to resume a turn whose runtime died. 10 s by default.

        Raises:
            TurnError: The turn gave no finished answer; `code` says why.
            InputRequiredError: The agent asked something that has no handler.
            TurnTimeoutError: `timeout` ran out.
            ApiError: A request failed for good. If the prompt may have been stored, `receipt` is set.
            OSError: A file is missing, unreadable or a folder. Nothing was sent.
        """
        draft = self._submitter.draft(prompt, model, agent, idempotency_key, files, on_upload_progress)
        with self._turn(
            draft, output_type, max_cost, max_steps, on_permission, on_question, timeout, ready_timeout, recovery_grace
        ) as turn:
            return turn.result()

    def run_stream(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.ProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.PermissionHandler | None = None,
        on_question: beeuni.QuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> beeuni.Turn[OutputT]:
        """Like `run`, but return the turn to watch. Entering its `with` block submits the prompt."""
        draft = self._submitter.draft(prompt, model, agent, idempotency_key, files, on_upload_progress)
        return self._turn(
            draft, output_type, max_cost, max_steps, on_permission, on_question, timeout, ready_timeout, recovery_grace
        )

    def send(
        self,
        prompt: str,
        *,
        files: Iterable[beeuni.PromptFile] | None = None,
        on_upload_progress: beeuni.ProgressHandler | None = None,
        model: str | None = None,
        agent: str | None = None,
        idempotency_key: checks.Id | None = None,
        output_type: OutputType[object] = UNTYPED,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
    ) -> Receipt:
        """Store the prompt in the inbox, and return without waiting for the answer. The arguments are `run`'s.

        Raises:
            ApiError: With code `PROMPT_FAILED` if the idempotency key names a prompt that has failed. Unlike `run`,
                this does not repeat a request whose reply was lost. `session.wait(error.receipt)` does, if need be.
        """
        from ...._core.turn.terms import Terms  # loads models

        draft = self._submitter.draft(prompt, model, agent, idempotency_key, files, on_upload_progress)
        draft = Terms.check(output_type).apply_to(draft)
        ready_timeout = checks.seconds("ready_timeout", ready_timeout)
        with self._http.operation() as http:
            with self._submitter.staged(http, draft, ready_timeout) as unsent:
                receipt = self._submitter.submit(http, unsent)
            if receipt.state == "failed":
                error = ApiError("the server has given up on delivering this prompt", code="PROMPT_FAILED")
                error.receipt = receipt
                raise error
        return receipt

    def wait(
        self,
        receipt: Receipt,
        *,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.PermissionHandler | None = None,
        on_question: beeuni.QuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> TurnResult[OutputT]:
        """Return the finished answer to a prompt that any process sent. The arguments and errors are `run`'s.

        A stopped session is woken only if its saved transcript does not hold the finished turn.
        """
        receipt = self._own(receipt)
        with self._turn(
            receipt,
            output_type,
            max_cost,
            max_steps,
            on_permission,
            on_question,
            timeout,
            ready_timeout,
            recovery_grace,
        ) as turn:
            return turn.result()

    def turn(
        self,
        receipt: Receipt,
        *,
        output_type: OutputType[OutputT] = UNTYPED,
        max_cost: float | None = None,
        max_steps: int | None = None,
        on_permission: beeuni.PermissionHandler | None = None,
        on_question: beeuni.QuestionHandler | None = None,
        timeout: checks.Seconds | None = None,
        ready_timeout: checks.Seconds = READY_TIMEOUT,
        recovery_grace: checks.Seconds = RECOVERY_GRACE,
    ) -> beeuni.Turn[OutputT]:
        """Like `wait`, but return the turn to watch, from its beginning."""
        return self._turn(
            self._own(receipt),
            output_type,
            max_cost,
            max_steps,
            on_permission,
            on_question,
            timeout,
            ready_timeout,
            recovery_grace,
        )

    def poll(self, receipt: Receipt, *, output_type: OutputType[OutputT] = UNTYPED) -> TurnStatus[OutputT]:
        """Say where a prompt's turn stands now. It does not wait, answer an ask, lift a hold or wake the sandbox.

        Raises:
            ApiError: A request failed. A turn that failed is a status, and no error.
        """
        from ...._core.turn.poll import poll  # loads models
        from ...._core.turn.terms import Terms

        receipt, memory = self._own(receipt), self._http.memory_of(self.session_id.lower())
        terms = Terms.check(output_type)
        with self._http.operation(repeatable=True) as http:
            addresses = iter([(self._sandbox.address(http)).runtime, None])
            return http.retry(
                lambda: http.run(poll(receipt, next(addresses), http.base_url, http.clock, memory, terms)),
                retry.Fixed(0, when=retry.missed_runtime),
            )

    def set_model(self, model: str | None) -> None:
        """Choose `"provider/model"` for this handle's later prompts, or None for the session's. Makes no request."""
        self._submitter.model = None if model is None else checks.model_name("model", model)

    def set_agent(self, agent: str | None) -> None:
        """Choose the agent for this handle's later prompts, or None for the session's. Makes no request."""
        self._submitter.agent = checks.optional_text("agent", agent)

    def _own(self, receipt: Receipt) -> Receipt:
        if not isinstance(receipt, Receipt):
            raise checks.wrong_type("receipt", "a Receipt (see Receipt.from_dict)", receipt)
        if receipt.session_id.lower() != self.session_id.lower():
            raise ValueError(f"receipt is for session {receipt.session_id}, and this is {self.session_id}")
        return receipt

    def _turn(
        self,
        subject: Draft | Receipt,
        output_type: OutputType[OutputT],
        max_cost: float | None,
        max_steps: int | None,
        on_permission: beeuni.PermissionHandler | None,
        on_question: beeuni.QuestionHandler | None,
        timeout: checks.Seconds | None,
        ready_timeout: checks.Seconds,
        recovery_grace: checks.Seconds,
    ) -> beeuni.Turn[OutputT]:
        from ...._core.turn.terms import Terms  # loads models
        from ...turns.handlers import Handlers

        return beeuni.Turn(
            self._http,
            self._submitter,
            subject,
            Handlers(on_permission, on_question),
            Terms.check(output_type, max_cost, max_steps, on_permission),
            timeout=math.inf if timeout is None else checks.seconds("timeout", timeout),
            ready_timeout=checks.seconds("ready_timeout", ready_timeout),
            grace=checks.seconds("recovery_grace", recovery_grace),
        )
