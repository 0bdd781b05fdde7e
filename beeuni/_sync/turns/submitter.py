# Generated from beeuni/_async/turns/submitter.py by `make generate`. Do not edit.
"""Gets a session ready for a prompt, and stores the prompt."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from attrs import evolve

from beeuni_client import api, models

from ..._core import checks, retry
from ..._core.turn import submit
from ...errors import ApiError
from ...turns import Receipt
from ..http.transport import Transport
from ..sandbox.address import Link

if TYPE_CHECKING:
    from ...uploads import PromptFile
    from ..transfer.progress import ProgressHandler
    from ..transfer.staging import Staged


class Sender:
    """With a `backoff`, each step rides out transient failures."""

    def __init__(self, link: Link, stored: models.SessionInfo | None) -> None:
        self.link = link
        self.stored = stored
        """The session as it was when first read, for its model and agent."""
        self.model: str | None = None
        self.agent: str | None = None
        self._staged: dict[str, Staged] = {}
        """The files of the prompts that are on their way, by proposed message id."""

    def draft(
        self,
        prompt: str,
        model: str | None,
        agent: str | None,
        key: checks.Id | None,
        files: Iterable[PromptFile] | None = None,
        on_upload_progress: ProgressHandler | None = None,
    ) -> submit.Draft:
        draft = submit.Draft.check(
            prompt, self.model if model is None else model, self.agent if agent is None else agent, key
        )
        if files is None:
            return draft
        from ..._core.transfer.batch import Batch

        return evolve(draft, files=Batch.check(files, on_upload_progress))

    @contextmanager
    def staged(
        self, http: Transport, draft: submit.Draft, ready_timeout: float, backoff: retry.Backoff | None = None
    ) -> Iterator[Receipt]:
        """Yield the receipt of a prompt that is ready to `submit` within the block, with its files uploaded."""
        if draft.files is None:
            yield self._address(http, draft, (), ready_timeout, backoff)
            return
        from ..transfer.staging import staged_files

        with staged_files(http, self.link.ids[0], draft.files, lambda error: bool(error.receipt)) as staged:
            unsent = self._address(http, draft, staged.parts, ready_timeout, backoff)
            self._staged[unsent.message_id] = staged
            try:
                yield unsent
            finally:
                del self._staged[unsent.message_id]

    def _address(
        self,
        http: Transport,
        draft: submit.Draft,
        files: Sequence[models.FileInput],
        ready_timeout: float,
        backoff: retry.Backoff | None = None,
    ) -> Receipt:
        while True:
            try:
                page = self.link.call(
                    http,
                    lambda runtime: api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=1),
                    ready_timeout=ready_timeout,
                )
                if not (draft.model and draft.agent):
                    self.stored = stored = self.stored or http.send(api.get_session(*self.link.ids))
                    draft = draft.with_defaults(stored)
                return draft.address(*self.link.ids, page.messages[-1].info.id if page.messages else None, files)
            except ApiError as error:
                if backoff is None or not (retry.is_transient(error) or retry.has_moved(error)):
                    raise
                http.pause(backoff.after(error))

    def submit(self, http: Transport, unsent: Receipt, backoff: retry.Backoff | None = None) -> Receipt:
        if backoff:
            backoff.reset()
        receipt = http.run(submit.submit(unsent, backoff))
        if staged := self._staged.get(unsent.message_id):
            staged.unused = not submit.took_files(unsent, receipt)
        return receipt
