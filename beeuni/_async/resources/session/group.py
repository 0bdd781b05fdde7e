"""The base of the groups of calls that hang off a session, such as `session.reminders`."""

from ...http.transport import AsyncTransport


class AsyncGroup:
    def __init__(self, http: AsyncTransport, ids: tuple[str, str]) -> None:
        self._http = http
        self._ids = ids
