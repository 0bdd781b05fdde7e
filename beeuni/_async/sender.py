"""Gets a session ready for a prompt, and stores the prompt."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from beeuni_client import api, models

from .._core import checks, retry
from .._core.turn import submit
from ..errors import ApiError
from ..turns import Receipt
from .link import AsyncLink
from .transport import AsyncTransport


class AsyncSender:
    """With a `backoff`, each step rides out transient failures."""

    def __init__(self, link: AsyncLink, stored: models.SessionInfo | None) -> None:
        self.link = link
        self.stored = stored
        """The session as it was when first read, for its model and agent."""
        self.model: str | None = None
        self.agent: str | None = None

    def draft(self, prompt: str, model: str | None, agent: str | None, key: checks.Id | None) -> submit.Draft:
        return submit.Draft.check(
            prompt, self.model if model is None else model, self.agent if agent is None else agent, key
        )

    @asynccontextmanager
    async def staged(
        self, http: AsyncTransport, draft: submit.Draft, ready_timeout: float, backoff: retry.Backoff | None = None
    ) -> AsyncIterator[Receipt]:
        """Yield the receipt of a prompt that is ready to `submit` within the block."""
        yield await self._address(http, draft, ready_timeout, backoff)

    async def _address(
        self,
        http: AsyncTransport,
        draft: submit.Draft,
        ready_timeout: float,
        backoff: retry.Backoff | None = None,
    ) -> Receipt:
        while True:
            try:
                page = await self.link.call(
                    http,
                    lambda runtime: api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=1),
                    ready_timeout=ready_timeout,
                )
                if not (draft.model and draft.agent):
                    self.stored = stored = self.stored or await http.send(api.get_session(*self.link.ids))
                    draft = draft.with_defaults(stored)
                return draft.address(*self.link.ids, page.messages[-1].info.id if page.messages else None)
            except ApiError as error:
                if backoff is None or not (retry.is_transient(error) or retry.has_moved(error)):
                    raise
                await http.pause(backoff.after(error))

    async def submit(self, http: AsyncTransport, unsent: Receipt, backoff: retry.Backoff | None = None) -> Receipt:
        if backoff:
            backoff.reset()
        return await http.run(submit.submit(unsent, backoff))
