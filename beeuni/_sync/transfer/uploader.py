# Generated from beeuni/_async/transfer/uploader.py by `make generate`. Do not edit.
"""Carries out the upload policy with real requests."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.threads import MaybeAwaitable, Worker, finish, offload, resolve
from ..._core.deadline import Deadline
from ..._core.transfer import queue, upload
from ..._disk.source import Source, open_source
from ...errors import BeeuniError
from ...uploads import LocalFile, UploadHandle
from ..http.steps import drive
from ..http.transport import Transport
from .body import Body
from .progress import Progress

UploadHandler: TypeAlias = Callable[[UploadHandle], MaybeAwaitable[object]]
"""Is given a handle that can resume the upload, after each of its steps."""


class Uploader:
    """One try at one file, until it is done, fails for good, or is stopped."""

    def __init__(self, http: Transport, project_id: str, source: Source, resume: UploadHandle | None) -> None:
        self._http = http
        self._stoppable = http.cancellable()
        self._project_id = project_id
        self._source = source
        self.handle = resume

    @property
    def is_stopped(self) -> bool:
        return self._stoppable.cancellation.is_cancelled

    def stop(self) -> None:
        """End the upload, from any thread."""
        self._stoppable.cancellation.cancel(partial(queue.aborted, self._source.name))

    def run(self, progress: Progress, on_upload: UploadHandler | None) -> models.Attachment:
        source = self._source
        file = models.UploadCreate(filename=source.name, mime=source.mime, size=source.size)
        steps = upload.Upload(self._project_id, file, self._http.clock).steps(self.handle)
        body = Body(self._stoppable, source, 0, source.size, progress)
        with self._http.tracer.span("upload", {"file.size": source.size}):
            return drive(steps, partial(self._perform, body, on_upload))

    def _perform(self, body: Body, on_upload: UploadHandler | None, step: Any) -> Any:
        http = self._stoppable
        match step:
            case UploadHandle():
                self.handle = step
                if on_upload:
                    resolve(on_upload(step))
                body.progress.report(step.received_bytes, body.end)
            case upload.Put(url, headers):
                body.put(url, headers)
            case upload.Chunk(attachment_id, number, start, end):
                return evolve(body, start=start, end=end).send(
                    lambda file: api.put_upload_chunk(self._project_id, attachment_id, number, body=file)
                )
            case upload.Complete(call):
                timeout = max(http.timeout, http.clock.real_seconds(upload.COMPLETION_TIMEOUT))
                return http.send(call, timeout=timeout, long=True)
            case Call() if self.handle is None:
                # The first request is never cut short, as only its reply names the upload that must then be deleted.
                http.check()
                return self._http.send(step)
            case _:
                return http.perform(step)


@contextmanager
def opened(file: LocalFile, *, is_attachment: bool) -> Iterator[Source]:
    source = offload(partial(open_source, file, is_attachment=is_attachment))
    try:
        yield source
    finally:
        finish(lambda: offload(source.close))


def for_clean_up(http: Transport) -> Transport:
    """Return a transport with a short deadline of its own, as the work's may be what ended it."""
    return evolve(http, deadline=Deadline(upload.CLEAN_UP_SECONDS), on_error=None)


def delete_unused(http: Transport, project_id: str, attachment_id: str) -> None:
    with suppress(BeeuniError):  # the client is closed
        for_clean_up(http).run(upload.delete_unused(project_id, attachment_id, http.clock))


def join_all(workers: Iterable[Worker], seconds: float) -> None:
    deadline = Deadline(seconds)
    for worker in workers:
        worker.join(deadline.left)
