# Generated from beeuni/_async/group.py by `make generate`. Do not edit.
"""The bases of the handles, and of the groups of calls that hang off them, such as `session.reminders`."""

from .http.transport import Transport


class Group:
    """Calls about the whole deployment, or about the project or session that `ids` name."""

    def __init__(self, http: Transport, *ids: str) -> None:
        self._http = http
        self._names = dict(zip(("project_id", "session_id"), ids, strict=False))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._names.items())})"


class ProjectGroup(Group):
    def __init__(self, http: Transport, project_id: str) -> None:
        super().__init__(http, project_id)
        self._project_id = project_id


class SessionGroup(Group):
    def __init__(self, http: Transport, ids: tuple[str, str]) -> None:
        super().__init__(http, *ids)
        self._ids = ids
