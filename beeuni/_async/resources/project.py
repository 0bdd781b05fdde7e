"""The project handle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from beeuni_client import api, models

from ..._core import checks
from ..http.transport import AsyncTransport
from .sessions import AsyncSessions

if TYPE_CHECKING:
    from .attachments import AsyncProjectAttachments


class AsyncProject:
    """A handle on one project: a repository and its settings. Get one from `client.project()`."""

    project_id: str
    """The project's id."""
    sessions: AsyncSessions
    """The project's sessions."""

    def __init__(self, http: AsyncTransport, project_id: checks.Id) -> None:
        self.project_id = checks.identifier("project_id", project_id)
        self.sessions = AsyncSessions(http, self.project_id)
        self._http = http

    @property
    def attachments(self) -> AsyncProjectAttachments:
        """Uploads for prompts. They need no session."""
        from .attachments import AsyncProjectAttachments

        return AsyncProjectAttachments(self._http, self.project_id)

    async def get(self) -> models.ProjectInfo:
        """Read the project's record. Raises `NotFoundError` if there is none that the key may see."""
        return await self._http.send(api.get_project(self.project_id))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(project_id={self.project_id!r})"


class AsyncProjects:
    """The projects that the key may see."""

    def __init__(self, http: AsyncTransport) -> None:
        self._http = http

    async def list(self, *, account_id: checks.Id | None = None) -> list[models.ProjectInfo]:
        """List the active projects of one account, the caller's by default, last updated first. Raises `ApiError`."""
        account = None if account_id is None else checks.identifier("account_id", account_id)
        return await self._http.send(api.list_projects(account_id=account))
