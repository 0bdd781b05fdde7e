"""One prompt between its draft and its receipt."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from beeuni_client import api

from ..._concurrency.tasks import Work
from ..._core.http import retry
from ..._core.turn.draft import Draft
from ..._core.turn.harness import harness_of
from ...turns import Receipt
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from . import records, submit

if TYPE_CHECKING:
    from ..transfer.staging import Staged


@frozen(kw_only=True)
class Known:
    """What the caller knows of the conversation, which saves reading its newest message."""

    is_new: bool = False
    """It has no message."""
    newest_saved: str | None = None
    """The id of the newest, in a sandbox that is off and is to stay so."""


class AsyncOutgoing:
    """Its steps ride out the failures that a policy from `make_policy` accepts."""

    def __init__(
        self,
        sandbox: AsyncSandboxRef,
        complete: Callable[[], Work[Draft]],
        staged: Staged | None,
        known: Known,
        ready_timeout: float,
        make_policy: Callable[[], retry.Policy],
    ) -> None:
        self._sandbox = sandbox
        self._complete = complete
        self._staged = staged
        self._known = known
        self._ready_timeout = ready_timeout
        self._make_policy = make_policy

    @property
    def leaves_sandbox_off(self) -> bool:
        return self._known.newest_saved is not None

    async def would_steer(self, http: AsyncTransport) -> bool:
        """Whether the prompt would be fed into a turn that is under way. A sandbox that is off lists no capability."""
        if self.leaves_sandbox_off:
            return records.come_from_log(http)
        runtime = await http.retry(lambda: self._sandbox.ready(http, self._ready_timeout), self._make_policy())
        return harness_of(runtime).steers

    async def address(self, http: AsyncTransport) -> Receipt:
        """Return the receipt as it stands before the server has answered."""

        async def attempt() -> Receipt:
            newest = await self._find_newest(http)
            files = self._staged.parts if self._staged else ()
            return (await self._complete()).address(*self._sandbox.ids, newest, time.time(), files)

        return await http.retry(attempt, self._make_policy())

    async def submit(self, http: AsyncTransport, unsent: Receipt) -> Receipt:
        self._sandbox.memory(http).own_turns.on_sent(unsent.request["client_message_id"], unsent.after_message_id)
        receipt = await submit.submit(http, unsent, self._make_policy(), may_be_held=not self._known.is_new)
        if self._staged:
            self._staged.unused = not submit.took_files(unsent, receipt)
        return receipt

    def on_other_turn(self) -> None:
        """Another turn has come first, so what was known of the conversation is out of date."""
        self._known = Known()

    async def _find_newest(self, http: AsyncTransport) -> str | None:
        if self._known.newest_saved:
            return self._known.newest_saved
        if self._known.is_new:
            await self._sandbox.ready(http, self._ready_timeout)
            return None
        page = await self._sandbox.call(
            http,
            lambda runtime: api.list_messages(runtime.sandbox_id, runtime.runtime_session_id, limit=1),
            ready_timeout=self._ready_timeout,
        )
        return page.messages[-1].info.id if page.messages else None
