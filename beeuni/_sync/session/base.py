# Generated from beeuni/_async/session/base.py by `make generate`. Do not edit.
"""The state that every part of a session handle shares."""

from __future__ import annotations

from beeuni_client import models

from ..._core import checks
from ..link import Link
from ..sender import Sender
from ..transport import Transport


class SessionBase:
    project_id: str
    """The session's project."""
    session_id: str
    """The session's id, which is also its branch's name."""

    def __init__(
        self,
        http: Transport,
        project_id: checks.Id,
        session_id: checks.Id,
        *,
        info: models.SessionInfo | None = None,
        created: bool = False,
    ) -> None:
        self.project_id = checks.identifier("project_id", project_id)
        self.session_id = checks.identifier("session_id", session_id)
        self._ids = self.project_id, self.session_id
        self._http = http
        self._info = info
        self._created = created
        self._link = Link(*self._ids, created_at=http.clock.now() if created else None)
        self._sender = Sender(self._link, info)

    @property
    def info(self) -> models.SessionInfo:
        """The record that `sessions.create()` made this handle with. Raises `AttributeError` on other handles."""
        if self._info is None:
            raise AttributeError("only a handle from sessions.create() has `info`; call get() for the record")
        return self._info

    def __repr__(self) -> str:
        return f"{type(self).__name__}(project_id={self.project_id!r}, session_id={self.session_id!r})"
