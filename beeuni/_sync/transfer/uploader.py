# Generated from beeuni/_async/transfer/uploader.py by `make generate`. Do not edit.
"""Uploads one file for a project: begins, sends by either transport, and completes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias, TypeVar

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call, File

from ..._concurrency.deadline import Deadline, Patience
from ..._concurrency.threads import MaybeAwaitable, Work, Worker, finish, offload, resolve
from ..._core.http import retry
from ..._core.transfer import queue, upload
from ..._disk.source import Source, open_source
from ...errors import ApiError, BeeuniError
from ...uploads import LocalFile, UploadHandle
from ..http.transport import Transport
from .body import Body
from .progress import Progress

T = TypeVar("T")

UploadHandler: TypeAlias = Callable[[UploadHandle], MaybeAwaitable[object]]
"""Is given a handle that can resume the upload, after each of its steps."""


class Uploader:
    """One try at one file, until it is done, fails for good, or is stopped."""

    def __init__(self, http: Transport, project_id: str, source: Source, resume: UploadHandle | None) -> None:
        self._http = http
        self._stoppable = http.cancellable()
        self._project_id = project_id
        self._source = source
        self._signed_again = False
        self.handle = resume

    @property
    def is_stopped(self) -> bool:
        return self._stoppable.cancellation.is_cancelled

    def stop(self) -> None:
        """End the upload, from any thread."""
        self._stoppable.cancellation.cancel(partial(queue.aborted, self._source.name))

    def run(self, progress: Progress, on_upload: UploadHandler | None) -> models.Attachment:
        size = self._source.size
        body = Body(self._stoppable, self._source, 0, size, progress)

        def report(handle: UploadHandle) -> None:
            self.handle = handle
            if on_upload:
                resolve(on_upload(handle))
            progress.report(handle.received_bytes, size)

        with self._http.tracer.span("upload", {"file.size": size}):
            handle = self.handle or UploadHandle(self._retrying(self._begin))
            report(handle)
            self._require_sound(handle)
            while handle.received_bytes < size:
                advance = self._send_chunk if handle.ticket.upload.kind == "chunked" else self._send_whole
                handle = self._require_sound(advance(body, handle))
                report(handle)
            try:
                return self._complete(handle)
            except ApiError as error:
                if error.code in ("attachment_not_uploaded", "attachment_not_ready"):
                    report(evolve(handle, received_bytes=0))
                raise

    def _begin(self) -> models.UploadTicket:
        """This request is never cut short, as only its reply names the upload that must then be deleted."""
        self._stoppable.check()
        return self._http.send(self._create(None))

    def _send_chunk(self, body: Body, handle: UploadHandle) -> UploadHandle:
        start, step = handle.received_bytes, handle.ticket.upload.chunk_size or 1
        end = min(start + step, body.end)

        def build(file: File) -> Call[models.ChunkReceipt]:
            return api.put_upload_chunk(self._project_id, handle.attachment_id, start // step, body=file)

        receipt = self._retrying(partial(evolve(body, start=start, end=end).send, build))
        # After a resume from an older handle, the server may have more.
        if receipt.size != body.end or not isinstance(receipt.received_bytes, int) or receipt.received_bytes < end:
            raise self._unexpected(f"it has {receipt.received_bytes} of {receipt.size} bytes, after {end} were sent")
        return evolve(handle, received_bytes=receipt.received_bytes)

    def _send_whole(self, body: Body, handle: UploadHandle) -> UploadHandle:
        """Return the handle with all received, or with a new target."""
        target = handle.ticket.upload
        if not target.url:  # a stored handle has none
            return self._sign(handle)
        if self._signed_again or not (target.expires_at and upload.has_passed(target.expires_at - upload.URL_MARGIN)):
            try:
                self._retrying(partial(body.put, target.url, target.headers or {}))
                return evolve(handle, received_bytes=body.end)
            except ApiError as error:
                if error.status == 409:  # an earlier try stored it
                    return evolve(handle, received_bytes=body.end)
                if error.status not in (400, 401, 403) or self._signed_again:
                    raise
                retry.log_retry(error, 0)
        self._signed_again = True
        return self._sign(handle)

    def _sign(self, handle: UploadHandle) -> UploadHandle:
        try:
            ticket = self._retrying(partial(self._stoppable.send, self._create(handle.attachment_id)))
        except ApiError as error:
            if error.code != "attachment_not_uploading":
                raise
            return evolve(handle, received_bytes=self._source.size)  # completion says what became of it
        if ticket.attachment_id != handle.attachment_id or (ticket.upload.kind == "direct" and not ticket.upload.url):
            raise self._unexpected("it gave no new URL for the same upload")
        return evolve(handle, ticket=ticket)

    def _complete(self, handle: UploadHandle) -> models.Attachment:
        http = self._stoppable
        call = api.complete_upload(self._project_id, handle.attachment_id, body={})
        timeout = max(http.timeout, http.clock.real_seconds(upload.COMPLETION_TIMEOUT))
        attachment = self._retrying(lambda: http.send(call, timeout=timeout, long=True))
        if attachment.size != self._source.size:
            raise self._unexpected(f"it stored {attachment.size} bytes")
        return attachment

    def _create(self, attachment_id: str | None) -> Call[models.UploadTicket]:
        source = self._source
        file = models.UploadCreate(
            filename=source.name, mime=source.mime, size=source.size, attachment_id=attachment_id
        )
        return api.create_upload(self._project_id, body=file)

    def _retrying(self, request: Callable[[], Work[T]]) -> T:
        """Repeat a request through failures, and for longer while the server says that it is at work on the file."""
        http = self._stoppable
        processing = retry.Backoff(
            http.clock, upload.PROCESSING_SECONDS, when=upload.is_processing, first=0.5, longest=8
        )
        return http.retry(lambda: http.retry(request, upload.backoff(http.clock)), processing)

    def _require_sound(self, handle: UploadHandle) -> UploadHandle:
        if handle.ticket.size != self._source.size or not upload.is_sound(handle):
            raise self._unexpected("its target or its count of bytes makes no sense")
        return handle

    def _unexpected(self, problem: str) -> ApiError:
        return ApiError(f"unexpected reply to the upload of {self._source.name!r}: {problem}", code="INVALID_RESPONSE")


@contextmanager
def opened(file: LocalFile, *, is_attachment: bool) -> Iterator[Source]:
    source = offload(partial(open_source, file, is_attachment=is_attachment))
    try:
        yield source
    finally:
        finish(lambda: offload(source.close))


def for_clean_up(http: Transport) -> Transport:
    """Return a transport with a short deadline of its own, as the work's may be what ended it."""
    return evolve(http, deadline=Patience(upload.CLEAN_UP_SECONDS), on_error=None)


def delete_unused(http: Transport, project_id: str, attachment_id: str) -> None:
    """Never raises. The server refuses if a prompt holds the upload, and one that is left behind expires."""
    http = for_clean_up(http)
    policy = retry.Backoff(
        http.clock, upload.CLEAN_UP_SECONDS, when=lambda error: retry.is_transient(error) or upload.is_processing(error)
    )
    try:
        http.retry(partial(http.send, api.delete_upload(project_id, attachment_id)), policy)
    except BeeuniError as error:
        retry.log.info("left the upload %s in place: %r", attachment_id, error.message)


def join_all(workers: Iterable[Worker], seconds: float) -> None:
    deadline = Deadline(seconds)
    for worker in workers:
        worker.join(deadline.left)
