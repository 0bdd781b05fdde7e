# Generated from beeuni/_async/resources/session/group.py by `make generate`. Do not edit.
"""The base of the groups of calls that hang off a session, such as `session.reminders`."""

from ...http.transport import Transport


class Group:
    def __init__(self, http: Transport, ids: tuple[str, str]) -> None:
        self._http = http
        self._ids = ids
