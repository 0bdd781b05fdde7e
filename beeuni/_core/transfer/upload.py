"""The policy of a project upload: begin, send by either transport, complete, and when to try again."""

from __future__ import annotations

import datetime
from typing import Any, NamedTuple

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ...errors import ApiError
from ...types import Clock
from ...uploads import UploadHandle
from .. import checks, retry
from ..steps import Steps, do, send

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


class Put(NamedTuple):
    """Send the whole file to storage."""

    url: str
    headers: dict[str, str]


class Chunk(NamedTuple):
    """Send these bytes through the API, and return its receipt."""

    attachment_id: str
    number: int
    start: int
    end: int


class Complete(NamedTuple):
    """A call that may take `COMPLETION_TIMEOUT`."""

    call: Call[models.Attachment]


def backoff(clock: Clock) -> retry.Backoff:
    """Return the retry policy of one request of a transfer."""
    return retry.Backoff(clock, RETRY_SECONDS, when=_is_worth_repeating, first=0.5, longest=8)


def _is_worth_repeating(error: ApiError) -> bool:
    return retry.is_transient(error) and error.code != "attachment_budget_exceeded"


def _is_processing(error: ApiError) -> bool:
    return error.code == "attachment_processing"


def has_passed(moment: datetime.datetime) -> bool:
    return moment <= datetime.datetime.now(datetime.UTC)


def check_resume(handle: UploadHandle, name: str, size: int, sha256: str | None) -> None:
    if not isinstance(handle, UploadHandle):
        raise checks.wrong_type("resume", "an UploadHandle (see UploadHandle.from_dict)", handle)
    if handle.ticket.size != size or handle.sha256 not in (None, sha256):
        raise ValueError(f"{name!r} is not the file that this upload began with, or it has changed since")
    if not _is_sound(handle):
        raise ValueError("resume is not a handle that an upload gave: its target or received_bytes is wrong")


class Upload:
    def __init__(self, project_id: str, file: models.UploadCreate, clock: Clock) -> None:
        self._project_id = project_id
        self._file = file
        self._clock = clock
        self._signed_again = False

    def steps(self, resume: UploadHandle | None) -> Steps[models.Attachment]:
        """Besides calls and the steps above, this yields each new handle, to report it."""
        handle = resume or UploadHandle((yield from self._retrying(self._create(None))))
        yield handle
        self._require_sound(handle)
        while handle.received_bytes < self._file.size:
            advance = self._send_chunk if handle.ticket.upload.kind == "chunked" else self._send_whole
            handle = self._require_sound((yield from advance(handle)))
            yield handle
        try:
            call = api.complete_upload(self._project_id, handle.attachment_id, body={})
            attachment: models.Attachment = yield from self._retrying(Complete(call))
        except ApiError as error:
            if error.code in ("attachment_not_uploaded", "attachment_not_ready"):
                yield evolve(handle, received_bytes=0)
            raise
        if attachment.size != self._file.size:
            raise self._unexpected(f"it stored {attachment.size} bytes")
        return attachment

    def _send_chunk(self, handle: UploadHandle) -> Steps[UploadHandle]:
        start, step = handle.received_bytes, handle.ticket.upload.chunk_size or 1
        end = min(start + step, self._file.size)
        receipt = yield from self._retrying(Chunk(handle.attachment_id, start // step, start, end))
        # After a resume from an older handle, the server may have more.
        if (
            receipt.size != self._file.size
            or not isinstance(receipt.received_bytes, int)
            or receipt.received_bytes < end
        ):
            raise self._unexpected(f"it has {receipt.received_bytes} of {receipt.size} bytes, after {end} were sent")
        return evolve(handle, received_bytes=receipt.received_bytes)

    def _send_whole(self, handle: UploadHandle) -> Steps[UploadHandle]:
        """Return the handle with all received, or with a new target."""
        target = handle.ticket.upload
        if not target.url:  # a stored handle has none
            return (yield from self._sign(handle))
        if self._signed_again or not (target.expires_at and has_passed(target.expires_at - URL_MARGIN)):
            try:
                yield from self._retrying(Put(target.url, target.headers or {}))
                return evolve(handle, received_bytes=self._file.size)
            except ApiError as error:
                if error.status == 409:  # an earlier try stored it
                    return evolve(handle, received_bytes=self._file.size)
                if error.status not in (400, 401, 403) or self._signed_again:
                    raise
                retry.log_retry(error, 0)
        self._signed_again = True
        return (yield from self._sign(handle))

    def _sign(self, handle: UploadHandle) -> Steps[UploadHandle]:
        try:
            ticket = yield from self._retrying(self._create(handle.attachment_id))
        except ApiError as error:
            if error.code != "attachment_not_uploading":
                raise
            return evolve(handle, received_bytes=self._file.size)  # completion says what became of it
        if ticket.attachment_id != handle.attachment_id or (ticket.upload.kind == "direct" and not ticket.upload.url):
            raise self._unexpected("it gave no new URL for the same upload")
        return evolve(handle, ticket=ticket)

    def _create(self, attachment_id: str | None) -> Call[models.UploadTicket]:
        return api.create_upload(self._project_id, body=evolve(self._file, attachment_id=attachment_id))

    def _retrying(self, step: object) -> Steps[Any]:
        """Repeat a step through failures, and for longer while the server says that it is at work on the file."""
        processing = retry.Backoff(self._clock, PROCESSING_SECONDS, when=_is_processing, first=0.5, longest=8)
        return retry.retrying(lambda: retry.retrying(lambda: do(step), backoff(self._clock)), processing)

    def _require_sound(self, handle: UploadHandle) -> UploadHandle:
        if handle.ticket.size != self._file.size or not _is_sound(handle):
            raise self._unexpected("its target or its count of bytes makes no sense")
        return handle

    def _unexpected(self, problem: str) -> ApiError:
        return ApiError(
            f"unexpected reply to the upload of {self._file.filename!r}: {problem}", code="INVALID_RESPONSE"
        )


def delete_unused(project_id: str, attachment_id: str, clock: Clock) -> Steps[None]:
    """Never raises. The server refuses if a prompt holds the upload, and one that is left behind expires."""
    policy = retry.Backoff(clock, CLEAN_UP_SECONDS, when=lambda e: retry.is_transient(e) or _is_processing(e))
    try:
        yield from retry.retrying(lambda: send(api.delete_upload(project_id, attachment_id)), policy)
    except ApiError as error:
        retry.log.info("left the upload %s in place: %r", attachment_id, error.message)


def read_storage_error(error: ApiError) -> None:
    """Take the status from the body, where storage puts the real one, and drop the body, which may quote the URL."""
    stated = str(error.body.get("statusCode")) if isinstance(error.body, dict) else ""
    if len(stated) == 3 and stated.isdecimal() and int(stated) >= 400:
        error.status, error.code = int(stated), stated
    error.body = error.detail = None


def _is_sound(handle: UploadHandle) -> bool:
    target, size, received = handle.ticket.upload, handle.ticket.size, handle.received_bytes
    if target.kind == "chunked":
        step = target.chunk_size
        return (
            isinstance(step, int) and step > 0 and 0 <= received <= size and (received == size or not received % step)
        )
    is_web = target.url is None or str(target.url).startswith(("http://", "https://"))
    return target.kind == "direct" and is_web and target.method in (None, "PUT") and received in (0, size)
