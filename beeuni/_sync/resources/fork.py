# Generated from beeuni/_async/resources/fork.py by `make generate`. Do not edit.
"""What a fork of a session is created with, and whether the server made one."""

from __future__ import annotations

from beeuni_client import api, models

from ..._core.http import failures
from ..._core.sessions import scope
from ...errors import ApiError
from ..http.transport import Transport

UNSUPPORTED = "this deployment cannot fork a session"


def request(http: Transport, ids: tuple[str, str], session_id: str, name: str | None) -> models.SessionCreate:
    """The server copies only the conversation. By default a fork could use secrets that its source cannot."""
    source = http.send(api.get_session(*ids))
    allowed = http.send(api.get_scope(*ids))
    body = models.SessionCreate(
        session_id=session_id,
        fork_from_session_id=source.session_id,
        name=name,
        agent_name=source.agent_name,
        model=source.metadata.get("model") or source.metadata.get("opencode_model"),
        base_ref=source.base_ref,
        secrets=allowed.secrets_allowlist,
    )
    if allowed.connector_bindings_configured:
        body.connector_bindings = scope.bindings(allowed.connector_bindings)
        body.inherit_unbound = bool(allowed.connector_bindings_inherit_unbound)
    return body


def is_unknown_field(error: ApiError) -> bool:
    return error.status == 400 and "fork_from_session_id" in str(error.body)


def confirm(http: Transport, made: models.SessionInfo) -> None:
    """An older server may ignore the field, and make an empty session."""
    if "forkedFromSessionId" not in made.metadata:
        unsupported = failures.unsupported(UNSUPPORTED)
        try:
            http.send(api.delete_session(made.project_id, made.session_id))
        except ApiError as error:
            unsupported.add_note(f"it made the empty session {made.session_id}, which may still be running: {error}")
        raise unsupported
