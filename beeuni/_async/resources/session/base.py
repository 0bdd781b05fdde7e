"""The state that every part of a session handle shares."""

from __future__ import annotations

from typing import TypeVar

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ...._core import checks
from ....errors import ApiError
from ...group import AsyncSessionGroup
from ...http.transport import AsyncTransport
from ...sandbox.owner import AsyncSandboxRef
from ...turn.submitter import AsyncSubmitter
from ..stopping import AsyncOwedStop
from ..woken import AsyncWokenStop

T = TypeVar("T")

SLOW_TIMEOUT = 120.0


class AsyncSessionBase(AsyncSessionGroup):
    def __init__(
        self,
        http: AsyncTransport,
        project_id: checks.Id,
        session_id: checks.Id,
        *,
        info: models.SessionInfo | None = None,
        created: bool = False,
        owed_stop: AsyncOwedStop | None = None,
    ) -> None:
        ids = checks.identifier("project_id", project_id), checks.identifier("session_id", session_id)
        self._woken_stop = AsyncWokenStop(http, owed_stop)
        super().__init__(evolve(http, visit=self._woken_stop), ids)
        self._info = info
        self._created = created
        self._owed_stop = owed_stop
        self._sandbox = AsyncSandboxRef(self._ids, http.clock.now() if created else None, self._woken_stop)
        self._submitter = AsyncSubmitter(self._sandbox, info)

    @property
    def project_id(self) -> str:
        """The session's project."""
        return self._ids[0]

    @property
    def session_id(self) -> str:
        """The session's id, which is also its branch's name."""
        return self._ids[1]

    @property
    def info(self) -> models.SessionInfo:
        """The record that `create()` or `ensure_warm()` gave with this handle. Raises `AttributeError` on others."""
        if self._info is None:
            raise AttributeError("only a handle from sessions.create() has `info`; call get() for the record")
        return self._info

    @property
    def _slow_timeout(self) -> float:
        """For a request that the server answers only when long work is done."""
        return max(self._http.timeout, SLOW_TIMEOUT)

    async def _send_awake(self, call: Call[T], *, timeout: float | None = None, long: bool = False) -> T:
        """Send a call that the server refuses while the sandbox is off. Wake it if the session has a key.

        Any other holder of the key may have stopped it, on leaving a `with` block.
        """
        async with self._http.operation() as http:
            try:
                return await http.send(call, timeout=timeout, long=long)
            except ApiError as error:
                if error.status != 409 or not (self._owed_stop and self._owed_stop.is_shared):
                    raise
                if (await http.send(api.get_session(*self._ids))).status == "running":
                    raise
            await self._sandbox.wake(http)
            return await http.send(call, timeout=timeout, long=long)
