"""Reading a list of public links."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import UTC, datetime

from beeuni_client import models


def find_active_transcript_share(shares: Iterable[models.Share], now: datetime | None = None) -> models.Share | None:
    """Return the newest link to the transcript that works at `now`, or None. A naive `now` raises `ValueError`."""
    now = now or datetime.now(UTC)
    if now.utcoffset() is None:
        raise ValueError("now needs a time zone, such as tzinfo=datetime.UTC")
    live = (
        share
        for share in shares
        if share.resource_type == "transcript"
        and not share.revoked_at
        and not (share.expires_at and share.expires_at <= now)
    )
    return max(live, key=lambda share: share.created_at, default=None)
