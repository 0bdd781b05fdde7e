"""Creating a session once, and reading the server's answers about its boot."""

from __future__ import annotations

import uuid

from beeuni_client import api, models

from ..errors import ApiError, RateLimitError, RuntimeUnavailableError
from ..types import Clock, Runtime
from . import retry
from .steps import Pause, Steps, send

READY_TIMEOUT = 180.0
RECOVERY_GRACE = 10.0
LONG_POLL = 30.0
POLL_PAUSE = 1.0
CREATE_PATIENCE = 15.0
BOOTING = ("queued", "branching", "provisioning")
ASLEEP = ("stopped", "failed", "completed")


def create(
    project_id: str, session_id: str, body: models.SessionCreate, clock: Clock
) -> Steps[tuple[models.SessionInfo, bool]]:
    """Return the session, and whether this call made it. The header's key makes each repeat safe."""
    request = api.create_session(project_id, body=body, idempotency_key=str(uuid.uuid4()))
    backoff = retry.Backoff(clock, CREATE_PATIENCE)
    give_up_at = clock.now() + READY_TIMEOUT
    while clock.now() < give_up_at:
        try:
            reply = yield from send(request)
        except ApiError as error:
            if error.code == "session_already_exists":
                return (yield from send(api.get_session(project_id, session_id))), False
            # A 500 is stored under the key, and a 429 with no time is the limit on sessions.
            lasting = error.status == 500 or (isinstance(error, RateLimitError) and error.retry_after is None)
            if lasting or not retry.is_transient(error):
                raise
            yield Pause(backoff.after(error))
        else:
            if isinstance(reply, models.SessionInfo):
                return reply, True
            yield Pause(POLL_PAUSE)
    raise unavailable(session_id, None, f"was still being created after {READY_TIMEOUT:g} s")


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


def ready_runtime(start: models.StartResult, base_url: str) -> Runtime | None:
    root = start.runtime_session_id or start.opencode_session_id
    sandbox_id = start.sandbox.external_id if start.sandbox else None
    if start.stage != "ready" or not root or not sandbox_id:
        return None
    return Runtime(root, f"{base_url}/p/{sandbox_id}/8000", sandbox_id, start.capabilities)


def boot_has_failed(start: models.StartResult) -> bool:
    return start.stage == "failed" or (start.stage != "ready" and not start.retriable)


def unavailable(session_id: str, start: models.StartResult | None, problem: str) -> RuntimeUnavailableError:
    cause = start and ((start.failure and start.failure.message) or start.reason or f"it is {start.stage}")
    message = f"session {session_id} {problem}" + (f": {cause}" if cause else "")
    error = RuntimeUnavailableError(message, code="RUNTIME_UNAVAILABLE")
    error.session_id, error.start = session_id, start
    return error
