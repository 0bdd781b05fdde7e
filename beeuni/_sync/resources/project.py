# Generated from beeuni/_async/resources/project.py by `make generate`. Do not edit.
"""The project handle."""

from __future__ import annotations

import beeuni
from beeuni_client import api, models

from ..._core import checks
from ..group import Group, ProjectGroup
from ..http.transport import Transport
from .sessions import Sessions


class Project(ProjectGroup):
    """A handle on one project: a repository and its settings. Get one from `client.project()`."""

    def __init__(self, http: Transport, project_id: checks.Id) -> None:
        super().__init__(http, checks.identifier("project_id", project_id))

    @property
    def project_id(self) -> str:
        """The project's id."""
        return self._project_id

    @property
    def sessions(self) -> Sessions:
        """The project's sessions."""
        return Sessions(self._http, self.project_id)

    @property
    def attachments(self) -> beeuni.ProjectAttachments:
        """Uploads for prompts. They need no session."""
        return beeuni.ProjectAttachments(self._http, self.project_id)

    @property
    def change_requests(self) -> beeuni.ChangeRequests:
        """Proposals to merge a session's branch: list, read, merge and close them."""
        return beeuni.ChangeRequests(self._http, self.project_id)

    def get(self) -> models.ProjectInfo:
        """Read the project's record. Raises `NotFoundError` if there is none that the API key may see."""
        return self._http.send(api.get_project(self.project_id))


class Projects(Group):
    """The projects that the API key may see."""

    def list(self, *, account_id: checks.Id | None = None) -> list[models.ProjectInfo]:
        """List the active projects of one account, the caller's by default, last updated first. Raises `ApiError`."""
        account = None if account_id is None else checks.identifier("account_id", account_id)
        return self._http.send(api.list_projects(account_id=account))
