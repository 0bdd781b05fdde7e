"""What must hold before a link is published, and after."""

from __future__ import annotations

from functools import partial

from beeuni_client import api, models

from ..errors import ApiError, NotFoundError
from ..types import Clock
from . import retry
from .steps import Steps, send
from .transfer import paths

REVOKE_SECONDS = 15


def port_of(ids: tuple[str, str], preview_id: str) -> Steps[int]:
    """Look a preview up. The server would take an id that it does not know to mean port 3000."""
    ports = {each.id: each.port for each in (yield from send(api.list_previews(*ids))).candidates}
    if preview_id not in ports:
        message = f"the session has no preview {preview_id!r}; it has {', '.join(map(repr, ports))}"
        raise NotFoundError(message, code="PREVIEW_NOT_FOUND")
    return ports[preview_id]


def ignored_argument(share: models.Share, asked: models.ShareCreate, port: int | None) -> str | None:
    """Return the argument that the server did not follow, if it published anything else or more than was asked."""
    if asked.transcript:  # a live link to it comes back as it is
        return None if share.resource_type == "transcript" else "transcript=True"
    if asked.file:
        published = share.file_path and paths.absolute("file", share.file_path)
        if share.resource_type != "file" or published != paths.absolute("file", asked.file.path):
            return f"file={asked.file.path!r}"
    elif (share.resource_type, share.port) != ("preview", port):
        return f"a link to port {port}"
    if asked.expires_at and not share.expires_at:
        return "expires_at="
    return "a read-only link" if share.mode == "interactive" != asked.mode else None


def withdraw(ids: tuple[str, str], share: models.Share, clock: Clock) -> Steps[str]:
    """Revoke a link that nobody asked for, and say what became of it."""
    target = f"port {share.port}" if share.resource_type == "preview" else repr(share.file_path or share.resource_type)
    try:
        yield from retry.retrying(
            partial(send, api.revoke_share(*ids, share.share_id)), retry.Backoff(clock, REVOKE_SECONDS)
        )
    except ApiError:
        return f"it published {target}, and that link is still live: find it with `list()`, and revoke it"
    return f"it published {target}, and that link was revoked"
