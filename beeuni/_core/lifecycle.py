"""Creating a session once, and stopping it."""

from __future__ import annotations

import uuid

from beeuni_client import api, models

from ..errors import ApiError, RateLimitError
from ..types import Clock
from . import boot, retry
from .steps import Pause, Steps, send

CREATE_PATIENCE = 15.0
BOOTING = ("queued", "branching", "provisioning")


class Creation:
    """One call to create a session. Its requests share a key, which makes each repeat safe."""

    def __init__(self, project_id: str, session_id: str, body: models.SessionCreate, clock: Clock) -> None:
        self._ids = project_id, session_id
        self._request = api.create_session(project_id, body=body, idempotency_key=str(uuid.uuid4()))
        self._clock = clock
        self.may_exist = False
        """Whether a request may have made the session."""

    def steps(self) -> Steps[tuple[models.SessionInfo, bool]]:
        """Return the session, and whether this call made it."""
        policy = retry.Backoff(self._clock, CREATE_PATIENCE, when=_may_be_mended)
        give_up_at = self._clock.now() + boot.READY_TIMEOUT
        try:
            while not isinstance(reply := (yield from retry.retrying(self._post, policy)), models.SessionInfo):
                if self._clock.now() >= give_up_at:
                    raise boot.unavailable(
                        self._ids[1], None, f"was still being created after {boot.READY_TIMEOUT:g} s"
                    )
                yield Pause(boot.POLL_PAUSE)
        except ApiError as error:
            if error.code != "session_already_exists":
                raise
            return (yield from send(api.get_session(*self._ids))), False
        return reply, True

    def _post(self) -> Steps[object]:
        earlier, self.may_exist = self.may_exist, True
        try:
            return (yield from send(self._request))
        except ApiError as error:
            self.may_exist = earlier or retry.may_have_acted(error)
            raise


def _may_be_mended(error: ApiError) -> bool:
    # A 500 is stored under the key, and a 429 with no time is the limit on sessions.
    lasting = error.status == 500 or (isinstance(error, RateLimitError) and error.retry_after is None)
    return retry.is_transient(error) and not lasting


def stop(project_id: str, session_id: str) -> Steps[bool]:
    """Return False if the sandbox is booting, which the server will not interrupt."""
    try:
        yield api.stop_session(project_id, session_id, body={})
    except ApiError as error:
        if error.status == 404:  # no sandbox yet, or no session
            return (yield from send(api.get_session(project_id, session_id))).status not in BOOTING
        status = error.body.get("status") if error.status == 409 and isinstance(error.body, dict) else None
        if status not in ("provisioning", "stopped", "error", "archived"):
            raise
        return bool(status != "provisioning")
    return True
