# Generated from beeuni/_async/sandbox/lifecycle.py by `make generate`. Do not edit.
"""Creating a session once, and stopping it."""

from __future__ import annotations

import uuid
from contextlib import suppress
from functools import partial

from attrs import evolve

from beeuni_client import api, models

from ..._core.http import retry, token_waits
from ..._core.http.priority import Priority
from ..._core.sessions import boot
from ..._core.sessions.listing import LARGEST_PAGE
from ...errors import ApiError, NotFoundError, RateLimitError
from ..http.transport import Transport

CREATE_PATIENCE = 15.0
STOPPING_PAUSES = (1, 2, 3, 4, *[5] * 10)
"""Between the reads of a sandbox that is powering off. They grow, as every job of a fleet pays for them."""


class Creation:
    """One call to create a session. Its requests share a key, which makes each repeat safe."""

    def __init__(self, project_id: str, session_id: str, body: models.SessionCreate) -> None:
        self.ids = project_id, session_id
        self._request = api.create_session(project_id, body=body, idempotency_key=str(uuid.uuid4()))
        self.may_exist = False
        """Whether a request may have made the session."""
        self.is_pending = False
        """Whether the server has said that it is still making the session."""

    def run(self, http: Transport) -> tuple[models.SessionInfo, bool]:
        """Return the session, and whether this call made it."""
        policy = retry.Backoff(http.clock, CREATE_PATIENCE, when=_may_be_mended)
        give_up_at = token_waits.now_without(http.clock) + boot.READY_TIMEOUT
        try:
            while not isinstance(reply := http.retry(partial(self._post, http), policy), models.SessionInfo):
                self.is_pending = True
                if token_waits.now_without(http.clock) >= give_up_at:
                    raise boot.unavailable(self.ids[1], None, f"was still being created after {boot.READY_TIMEOUT:g} s")
                http.pause(boot.POLL_PAUSE)
        except ApiError as error:
            # Some servers answer 500 where the id is taken, so only a look tells that from a failure.
            if error.code != "session_already_exists" and error.status != 500:
                raise
            return self._join(http, error), False
        return reply, True

    def _join(self, http: Transport, refusal: ApiError) -> models.SessionInfo:
        """Return the session that has this id. A deleted one keeps its id, and can no longer be read."""
        with suppress(NotFoundError):
            return http.send(api.get_session(*self.ids))
        if not _is_listed_as_deleted(http, self.ids):
            if refusal.status == 500:
                self.may_exist = False
                raise refusal from None
            with suppress(NotFoundError):  # the id is taken for certain, perhaps by a session that is too new to read
                return wait_until_visible(http, self.ids, boot.VISIBLE_WITHIN)
        self.may_exist = False
        message = f"the idempotency key names session {self.ids[1]}, which was deleted; use a new key"
        raise ApiError(message, status=409, code="IDEMPOTENCY_KEY_SESSION_DELETED") from None

    def _post(self, http: Transport) -> object:
        earlier = self.may_exist

        def on_send() -> None:  # a request that still waits for the rate limit has made nothing to stop
            self.may_exist = True

        try:
            return evolve(http, on_send=on_send).send(self._request)
        except ApiError as error:
            self.may_exist = earlier or (self.may_exist and retry.may_have_acted(error))
            raise


def _may_be_mended(error: ApiError) -> bool:
    # A 500 is stored under the key, and a 429 with no time is the limit on sessions.
    lasting = error.status == 500 or (isinstance(error, RateLimitError) and error.retry_after is None)
    return retry.is_transient(error) and not lasting


def _is_listed_as_deleted(http: Transport, ids: tuple[str, str]) -> bool:
    """Only a project's manager can list deleted sessions."""
    project_id, session_id = ids
    try:
        listed = http.send(api.list_sessions(project_id, scope="project", q=session_id, limit=LARGEST_PAGE))
    except ApiError as error:
        if retry.is_transient(error):
            raise
        return False
    return any(each.session_id == session_id and (each.deleted_at or "deletedAt" in each.metadata) for each in listed)


def wait_until_visible(http: Transport, ids: tuple[str, str], patience: float) -> models.SessionInfo:
    """Wait for a session that is new, or on its way. Raises `NotFoundError` if it does not appear in time."""
    policy = retry.Backoff(http.clock, patience, when=lambda error: error.status == 404, longest=boot.POLL_PAUSE)
    return http.retry(partial(http.send, api.get_session(*ids)), policy)


def stop(http: Transport, ids: tuple[str, str]) -> bool:
    """Stop the sandbox, and wait until it is off. Return False if it is booting, which the server won't interrupt."""
    try:
        reply = http.send(api.stop_session(*ids, body={}))
    except ApiError as error:
        if error.status == 404:  # no sandbox yet, or no session
            return (http.send(api.get_session(*ids))).status not in boot.BOOTING
        status = error.body.get("status") if error.status == 409 and isinstance(error.body, dict) else None
        if status not in ("provisioning", "stopped", "error", "archived"):
            raise
        return bool(status != "provisioning")
    if reply.status == "stopping":
        _wait_until_off(http, ids)
    return True


def _wait_until_off(http: Transport, ids: tuple[str, str]) -> None:
    http = http.with_priority(Priority.FINISH)  # the stop has been made, and other stops matter more
    for pause in STOPPING_PAUSES:
        http.pause(pause)
        session = http.send(api.get_session(*ids))
        if (session.runtime_status or session.status) not in ("active", "running", "stopping"):
            return
    raise boot.unavailable(ids[1], None, f"was still stopping after {sum(STOPPING_PAUSES)} s")
