# Generated from beeuni/_async/resources/shares.py by `make generate`. Do not edit.
"""A session's public links."""

from __future__ import annotations

import builtins
import os
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import PurePath
from typing import Literal

from beeuni_client import api, models

from ..._concurrency.threads import finish
from ..._core import checks
from ..._core.http import failures, retry
from ..._core.http.redaction import redacting
from ..._core.sessions import older
from ..._core.transfer import paths
from ...errors import ApiError, NotFoundError
from ..group import SessionGroup
from ..http.transport import Transport

LIFETIME = timedelta(days=7)
REVOKE_SECONDS = 15
ROUNDING = timedelta(seconds=1)


class PublicShares(SessionGroup):
    """Links that anyone can open. A link's id, token and URL are secrets, which no repr or error shows."""

    def list(self) -> builtins.list[models.Share]:
        """List the links, newest first, with those that are revoked or expired. Raises `ApiError`."""
        return (self._http.send(api.list_shares(*self._ids))).shares

    def create(
        self,
        *,
        transcript: bool = False,
        file: str | os.PathLike[str] | None = None,
        port: int | None = None,
        preview_id: str | None = None,
        path: str | None = None,
        interactive: bool = False,
        label: str | None = None,
        expires_at: datetime | timedelta | Literal["never"] | None = None,
    ) -> models.Share:
        """Publish exactly one of `transcript`, `file`, `port` and `preview_id`.

        Args:
            transcript: The conversation, read-only. If it has a live link that expires in time, that one is returned.
            file: A file's path in the sandbox.
            port: A port of the sandbox.
            preview_id: The `id` of one of `session.previews()`.
            path: With `port`, the page to open.
            interactive: With `port` or `preview_id`, let visitors write to it too.
            label: A display name.
            expires_at: A datetime with a time zone, a `timedelta` from now, or `"never"`. Default is in 7 days.

        Raises:
            ApiError: With status 403 unless you own the session, or 400 for a reserved port. With code
                `SERVER_TOO_OLD` if the server published something else; that link is revoked at once. With code
                `SHARE_EXISTS` if the transcript has a link that lasts longer than was asked, or expires
                though you asked for `"never"`.
            NotFoundError: There is no such `preview_id`.
        """
        if checks.flag("transcript", transcript) + sum(each is not None for each in (file, port, preview_id)) != 1:
            raise ValueError("give exactly one of transcript=True, file, port and preview_id")
        if path is not None and port is None:
            raise ValueError("path needs port; to share a file, pass file")
        if checks.flag("interactive", interactive) and port is None and preview_id is None:
            raise ValueError("interactive needs port or preview_id")
        body = models.ShareCreate(
            transcript=transcript or None,
            preview_id=checks.optional_text("preview_id", preview_id),
            label=checks.optional_text("label", label),
            expires_at=_expiry(expires_at),
            mode="interactive" if interactive else None if transcript else "view",
        )
        if file is not None:
            name = PurePath(file).as_posix() if isinstance(file, os.PathLike) else file
            body.file = models.SharedFile(path=checks.text("file", name))
        if port is not None:
            body.preview = models.SharedPreview(
                port=checks.count("port", port, 65_535), path=checks.optional_text("path", path)
            )
        with self._http.operation() as http:
            if preview_id is not None:
                port = _port_of(http, self._ids, preview_id)
            call = api.create_share(*self._ids, body=body)
            response = http.exchange(call)
            share = failures.parse(call, response).share
            if response.status_code == 200 and share.resource_type == "transcript" and not _will_do(share, body):
                raise _exists(share)  # someone may depend on that link, so it is not this call's to revoke
            if ignored := _ignored_argument(share, body, port):
                with redacting(share.share_id):
                    outcome = finish(partial(_withdraw, http, self._ids, share))
                raise older.too_old(ignored, outcome)
        return share

    def revoke(self, share_id: checks.Id) -> models.Share:
        """Make a link stop working, for good. Raises `NotFoundError` if there is no such link."""
        secret = checks.identifier("share_id", share_id)
        with self._http.operation() as http:
            call = api.revoke_share(*self._ids, secret)
            with redacting(secret):
                return (http.send(call)).share


def _expiry(expires_at: datetime | timedelta | Literal["never"] | None) -> datetime | None:
    if expires_at == "never":
        return None
    now = datetime.now(UTC)
    wanted = LIFETIME if expires_at is None else expires_at
    moment = now + wanted if isinstance(wanted, timedelta) else checks.moment("expires_at", wanted)
    if moment <= now:
        raise ValueError("expires_at must be in the future")
    return moment


def _lasts_too_long(share: models.Share, asked: models.ShareCreate) -> bool:
    if asked.expires_at is None:
        return False
    return share.expires_at is None or share.expires_at > asked.expires_at + ROUNDING


def _will_do(existing: models.Share, asked: models.ShareCreate) -> bool:
    return not _lasts_too_long(existing, asked) if asked.expires_at else existing.expires_at is None


def _exists(share: models.Share) -> ApiError:
    lasts = f"until {share.expires_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if share.expires_at else "for good"
    advice = "find it with `list()`, and use it or revoke it"
    return ApiError(
        f"the transcript's one link lasts {lasts}, which is not what was asked: {advice}", code="SHARE_EXISTS"
    )


def _port_of(http: Transport, ids: tuple[str, str], preview_id: str) -> int:
    """Look a preview up. The server would take an id that it does not know to mean port 3000."""
    ports = {each.id: each.port for each in (http.send(api.list_previews(*ids))).candidates}
    if preview_id not in ports:
        message = f"the session has no preview {preview_id!r}; it has {', '.join(map(repr, ports))}"
        raise NotFoundError(message, code="PREVIEW_NOT_FOUND")
    return ports[preview_id]


def _ignored_argument(share: models.Share, asked: models.ShareCreate, port: int | None) -> str | None:
    """Return the argument that the server did not follow, if it published anything else or more than was asked."""
    if asked.transcript:
        if share.resource_type != "transcript":
            return "transcript=True"
    elif asked.file:
        published = share.file_path and paths.absolute("file", share.file_path)
        if share.resource_type != "file" or published != paths.absolute("file", asked.file.path):
            return f"file={asked.file.path!r}"
    elif (share.resource_type, share.port) != ("preview", port):
        return f"a link to port {port}"
    if _lasts_too_long(share, asked):
        return 'a link that expires (expires_at="never" asks for one that does not)'
    return "a read-only link" if share.mode == "interactive" != asked.mode else None


def _withdraw(http: Transport, ids: tuple[str, str], share: models.Share) -> str:
    """Revoke a link that nobody asked for, and say what became of it."""
    target = f"port {share.port}" if share.resource_type == "preview" else repr(share.file_path or share.resource_type)
    try:
        http.retry(
            partial(http.send, api.revoke_share(*ids, share.share_id)), retry.Backoff(http.clock, REVOKE_SECONDS)
        )
    except ApiError:
        return f"it published {target}, and that link is still live: find it with `list()`, and revoke it"
    return f"it published {target}, and that link was revoked"
