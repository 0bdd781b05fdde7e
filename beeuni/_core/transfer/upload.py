"""The policy of a project upload: when to try again, and when a handle can be resumed."""

from __future__ import annotations

import datetime

from ...errors import ApiError
from ...types import Clock
from ...uploads import UploadHandle
from .. import checks
from ..http import retry

RETRY_SECONDS = 60.0
PROCESSING_SECONDS = 300.0
COMPLETION_TIMEOUT = 120.0
CLEAN_UP_SECONDS = 3.0
URL_MARGIN = datetime.timedelta(seconds=60)
# After these the server keeps nothing that a resume could use.
BEYOND_RESUMING = (
    "attachment_size_mismatch",
    "attachment_failed",
    "attachment_integrity_failed",
    "attachment_not_found",
)


def backoff(clock: Clock) -> retry.Backoff:
    """Return the retry policy of one request of a transfer."""
    return retry.Backoff(clock, RETRY_SECONDS, when=_is_worth_repeating, first=0.5, longest=8)


def _is_worth_repeating(error: ApiError) -> bool:
    return retry.is_transient(error) and error.code != "attachment_budget_exceeded"


def is_processing(error: ApiError) -> bool:
    return error.code == "attachment_processing"


def has_passed(moment: datetime.datetime) -> bool:
    return moment <= datetime.datetime.now(datetime.UTC)


def check_resume(handle: UploadHandle, name: str, size: int, sha256: str | None) -> None:
    if not isinstance(handle, UploadHandle):
        raise checks.wrong_type("resume", "an UploadHandle (see UploadHandle.from_dict)", handle)
    if handle.ticket.size != size or handle.sha256 not in (None, sha256):
        raise ValueError(f"{name!r} is not the file that this upload began with, or it has changed since")
    if not is_sound(handle):
        raise ValueError("resume is not a handle that an upload gave: its target or received_bytes is wrong")


def read_storage_error(error: ApiError) -> None:
    """Take the status from the body, where storage puts the real one, and drop the body, which may quote the URL."""
    stated = str(error.body.get("statusCode")) if isinstance(error.body, dict) else ""
    if len(stated) == 3 and stated.isdecimal() and int(stated) >= 400:
        error.status, error.code = int(stated), stated
    error.body = error.detail = None


def is_sound(handle: UploadHandle) -> bool:
    target, size, received = handle.ticket.upload, handle.ticket.size, handle.received_bytes
    if target.kind == "chunked":
        step = target.chunk_size
        return (
            isinstance(step, int) and step > 0 and 0 <= received <= size and (received == size or not received % step)
        )
    is_web = target.url is None or str(target.url).startswith(("http://", "https://"))
    return target.kind == "direct" and is_web and target.method in (None, "PUT") and received in (0, size)
