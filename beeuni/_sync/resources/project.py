# Generated from beeuni/_async/resources/project.py by `make generate`. Do not edit.
"""The project handle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from beeuni_client import api, models

from ..._core import checks
from ..http.transport import Transport
from .sessions import Sessions

if TYPE_CHECKING:
    from .attachments import ProjectAttachments


class Project:
    """A handle on one project: a repository and its settings. Get one from `client.project()`."""

    project_id: str
    """The project's id."""
    sessions: Sessions
    """The project's sessions."""

    def __init__(self, http: Transport, project_id: checks.Id) -> None:
        self.project_id = checks.identifier("project_id", project_id)
        self.sessions = Sessions(http, self.project_id)
        self._http = http

    @property
    def attachments(self) -> ProjectAttachments:
        """Uploads for prompts. They need no session."""
        from .attachments import ProjectAttachments

        return ProjectAttachments(self._http, self.project_id)

    def get(self) -> models.ProjectInfo:
        """Read the project's record. Raises `NotFoundError` if there is none that the key may see."""
        return self._http.send(api.get_project(self.project_id))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(project_id={self.project_id!r})"


class Projects:
    """The projects that the key may see."""

    def __init__(self, http: Transport) -> None:
        self._http = http

    def list(self, *, account_id: checks.Id | None = None) -> list[models.ProjectInfo]:
        """List the active projects of one account, the caller's by default, last updated first. Raises `ApiError`."""
        account = None if account_id is None else checks.identifier("account_id", account_id)
        return self._http.send(api.list_projects(account_id=account))
