"""Gets a session ready for a prompt, and stores the prompt."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from beeuni_client import api, models

from ..._core import checks
from ..._core.http import retry
from ..._core.turn.draft import Draft
from ...turns import Receipt
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef

if TYPE_CHECKING:
    from ...uploads import PromptFile
    from ..transfer.progress import AsyncProgressHandler
    from .outgoing import AsyncOutgoing, Known


class AsyncSubmitter:
    """Submits the prompts of one session handle."""

    def __init__(self, sandbox: AsyncSandboxRef, stored: models.SessionInfo | None) -> None:
        self.sandbox = sandbox
        self._stored = stored
        """The session as it was when first read, for its model and agent."""
        self.model: str | None = None
        self.agent: str | None = None

    def on_record(self, session: models.SessionInfo) -> None:
        self._stored = self._stored or session

    def forget_record(self) -> None:
        self._stored = None

    def draft(
        self,
        prompt: str,
        model: str | None,
        agent: str | None,
        variant: str | None,
        key: checks.Id | None,
        files: Iterable[PromptFile] | None = None,
        on_upload_progress: AsyncProgressHandler | None = None,
    ) -> Draft:
        model = self.model if model is None else model
        agent = self.agent if agent is None else agent
        draft = Draft.check(prompt, model, agent, variant, key)
        if files is None:
            return draft
        from ..._core.transfer.batch import Batch

        return evolve(draft, files=Batch.check(files, on_upload_progress))

    async def send(self, http: AsyncTransport, draft: Draft, ready_timeout: float) -> Receipt:
        """Store a prompt with no retry, and no wait for another turn."""
        from .admission import AsyncAdmission  # these load the rules of a turn
        from .outgoing import Known

        async with self.staged(http, draft, ready_timeout, lambda: retry.never, Known()) as outgoing:
            address, submit = partial(outgoing.address, http), partial(outgoing.submit, http)
            if not await outgoing.would_steer(http):
                return await submit(await address())
            admission = AsyncAdmission(
                self.sandbox, address, submit, lambda: retry.never, may_be_stored=bool(draft.key)
            )
            return await admission.store_now(http)

    @asynccontextmanager
    async def staged(
        self,
        http: AsyncTransport,
        draft: Draft,
        ready_timeout: float,
        make_policy: Callable[[], retry.Policy],
        known: Known,
    ) -> AsyncIterator[AsyncOutgoing]:
        """Yield a prompt that is to be stored within the block, with its files uploaded."""
        from .outgoing import AsyncOutgoing

        complete = partial(self._with_defaults, http, draft)
        if draft.files is None:
            yield AsyncOutgoing(self.sandbox, complete, None, known, ready_timeout, make_policy)
            return
        from ..transfer.staging import staged_files

        async with staged_files(http, self.sandbox.ids[0], draft.files, lambda error: bool(error.receipt)) as staged:
            yield AsyncOutgoing(self.sandbox, complete, staged, known, ready_timeout, make_policy)

    async def _with_defaults(self, http: AsyncTransport, draft: Draft) -> Draft:
        if draft.model and draft.agent:
            return draft
        self._stored = stored = self._stored or await http.send(api.get_session(*self.sandbox.ids))
        return draft.with_defaults(stored)
