"""Gets a session ready for a prompt, and stores the prompt."""

from __future__ import annotations

import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from beeuni_client import api, models

from ..._concurrency.tasks import Work
from ..._core import checks
from ..._core.http import retry
from ..._core.turn.draft import Draft
from ...turns import Receipt
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from . import submit

if TYPE_CHECKING:
    from ...uploads import PromptFile
    from ..transfer.progress import AsyncProgressHandler
    from ..transfer.staging import Staged


class AsyncSubmitter:
    """Submits the prompts of one session handle. A step with a `policy` rides out the failures that it accepts."""

    def __init__(self, sandbox: AsyncSandboxRef, stored: models.SessionInfo | None) -> None:
        self.sandbox = sandbox
        self._stored = stored
        """The session as it was when first read, for its model and agent."""
        self.model: str | None = None
        self.agent: str | None = None
        self._staged: dict[str, Staged] = {}
        """The files of the prompts that are on their way, by proposed message id."""

    def on_record(self, session: models.SessionInfo) -> None:
        self._stored = self._stored or session

    def forget_record(self) -> None:
        self._stored = None

    def draft(
        self,
        prompt: str,
        model: str | None,
        agent: str | None,
        key: checks.Id | None,
        files: Iterable[PromptFile] | None = None,
        on_upload_progress: AsyncProgressHandler | None = None,
    ) -> Draft:
        draft = Draft.check(prompt, self.model if model is None else model, self.agent if agent is None else agent, key)
        if files is None:
            return draft
        from ..._core.transfer.batch import Batch

        return evolve(draft, files=Batch.check(files, on_upload_progress))

    @asynccontextmanager
    async def staged(
        self,
        http: AsyncTransport,
        draft: Draft,
        ready_timeout: float,
        policy: retry.Policy = retry.never,
        newest: str | None = None,
        *,
        is_new: bool = False,
    ) -> AsyncIterator[Receipt]:
        """Yield the receipt of a prompt that is ready to `submit` within the block, with its files uploaded.

        That wakes the sandbox, unless the id of the conversation's `newest` message is given. A session that
        `is_new` has no such message.
        """

        async def find_newest() -> str | None:
            if is_new:
                await self.sandbox.ready(http, ready_timeout)
                return None
            return newest or await self._read_newest(http, ready_timeout)

        if draft.files is None:
            yield await http.retry(partial(self._address, http, draft, (), find_newest), policy)
            return
        from ..transfer.staging import staged_files

        async with staged_files(http, self.sandbox.ids[0], draft.files, lambda error: bool(error.receipt)) as staged:
            unsent = await http.retry(partial(self._address, http, draft, staged.parts, find_newest), policy)
            self._staged[unsent.message_id] = staged
            try:
                yield unsent
            finally:
                del self._staged[unsent.message_id]

    async def _address(
        self,
        http: AsyncTransport,
        draft: Draft,
        files: Sequence[models.FileInput],
        find_newest: Callable[[], Work[str | None]],
    ) -> Receipt:
        newest = await find_newest()
        if not (draft.model and draft.agent):
            self._stored = stored = self._stored or await http.send(api.get_session(*self.sandbox.ids))
            draft = draft.with_defaults(stored)
        return draft.address(*self.sandbox.ids, newest, time.time(), files)

    async def _read_newest(self, http: AsyncTransport, ready_timeout: float) -> str | None:
        page = await self.sandbox.call(
            http,
            lambda runtime: api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=1),
            ready_timeout=ready_timeout,
        )
        return page.messages[-1].info.id if page.messages else None

    async def submit(
        self, http: AsyncTransport, unsent: Receipt, policy: retry.Policy = retry.never, *, is_new: bool = False
    ) -> Receipt:
        self.sandbox.memory(http).own_turns.on_sent(unsent.request["client_message_id"], unsent.after_message_id)
        receipt = await submit.submit(http, unsent, policy, may_be_held=not is_new)
        if staged := self._staged.get(unsent.message_id):
            staged.unused = not submit.took_files(unsent, receipt)
        return receipt
