"""Creating a session once, and stopping it."""

from __future__ import annotations

import uuid

from beeuni_client import api, models

from ..errors import ApiError, NotFoundError, RateLimitError
from ..types import Clock
from . import boot, retry
from .steps import Pause, Steps, send

CREATE_PATIENCE = 15.0
STOPPING_POLLS = 60
BOOTING = ("queued", "branching", "provisioning")


class Creation:
    """One call to create a session. Its requests share a key, which makes each repeat safe."""

    def __init__(self, project_id: str, session_id: str, body: models.SessionCreate, clock: Clock) -> None:
        self.ids = project_id, session_id
        self._request = api.create_session(project_id, body=body, idempotency_key=str(uuid.uuid4()))
        self._clock = clock
        self.may_exist = False
        """Whether a request may have made the session."""
        self.is_pending = False
        """Whether the server has said that it is still making the session."""

    def steps(self) -> Steps[tuple[models.SessionInfo, bool]]:
        """Return the session, and whether this call made it."""
        policy = retry.Backoff(self._clock, CREATE_PATIENCE, when=_may_be_mended)
        give_up_at = self._clock.now() + boot.READY_TIMEOUT
        try:
            while not isinstance(reply := (yield from retry.retrying(self._post, policy)), models.SessionInfo):
                self.is_pending = True
                if self._clock.now() >= give_up_at:
                    raise boot.unavailable(self.ids[1], None, f"was still being created after {boot.READY_TIMEOUT:g} s")
                yield Pause(boot.POLL_PAUSE)
        except ApiError as error:
            # Some servers answer 500 where the id is taken, so only a look tells that from a failure.
            if error.code != "session_already_exists" and error.status != 500:
                raise
            try:
                return (yield from send(api.get_session(*self.ids))), False
            except NotFoundError:
                if error.status != 500:
                    raise
                self.may_exist = False
                raise error from None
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


def wait_until_visible(project_id: str, session_id: str, clock: Clock, patience: float) -> Steps[None]:
    """Wait for a session that is new, or on its way. Raises `NotFoundError` if it does not appear in time."""
    policy = retry.Backoff(clock, patience, when=lambda error: error.status == 404, longest=boot.POLL_PAUSE)
    yield from retry.retrying(lambda: send(api.get_session(project_id, session_id)), policy)


def stop(project_id: str, session_id: str) -> Steps[bool]:
    """Stop the sandbox, and wait until it is off. Return False if it is booting, which the server won't interrupt."""
    try:
        reply = yield from send(api.stop_session(project_id, session_id, body={}))
    except ApiError as error:
        if error.status == 404:  # no sandbox yet, or no session
            return (yield from send(api.get_session(project_id, session_id))).status not in BOOTING
        status = error.body.get("status") if error.status == 409 and isinstance(error.body, dict) else None
        if status not in ("provisioning", "stopped", "error", "archived"):
            raise
        return bool(status != "provisioning")
    if reply.status == "stopping":
        yield from _wait_until_off(project_id, session_id)
    return True


def _wait_until_off(project_id: str, session_id: str) -> Steps[None]:
    for _ in range(STOPPING_POLLS):
        yield Pause(boot.POLL_PAUSE)
        session = yield from send(api.get_session(project_id, session_id))
        if (session.runtime_status or session.status) not in ("active", "running", "stopping"):
            return
    raise boot.unavailable(session_id, None, f"was still stopping after {STOPPING_POLLS * boot.POLL_PAUSE:g} s")
