# Generated from beeuni/_async/transfer/uploader.py by `make generate`. Do not edit.
"""Carries out the upload policy with real requests."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, cast

from attrs import evolve

from beeuni_client import api, models

from ..._concurrency.threads import MaybeAwaitable, Worker, resolve
from ..._core.deadline import Deadline
from ..._core.steps import Pause
from ..._core.transfer import upload
from ..._disk.source import Source
from ...errors import ApiError, BeeuniError
from ...uploads import UploadHandle
from ..http.transport import Transport
from .body import Body, Stop
from .progress import Progress

UploadHandler: TypeAlias = Callable[[UploadHandle], MaybeAwaitable[object]]


class Uploader:
    """One try at one file, until it is done, fails for good, or `stop` is set."""

    def __init__(self, http: Transport, project_id: str, source: Source, resume: UploadHandle | None) -> None:
        self._http = http
        self._project_id = project_id
        self._source = source
        self.handle = resume
        self.stop = Stop()

    def run(self, progress: Progress, on_upload: UploadHandler | None) -> models.Attachment:
        source = self._source
        body = Body(self._http, source, 0, source.size, progress, self.stop)
        file = models.UploadCreate(filename=source.name, mime=source.mime, size=source.size)
        steps = upload.Upload(self._project_id, file, self._http.clock).steps(self.handle)
        resume: Callable[[], upload.Step] = partial(next, steps)
        while True:
            try:
                step = resume()
            except StopIteration as finished:
                return cast("models.Attachment", finished.value)
            if isinstance(step, UploadHandle):
                self.handle, resume = step, partial(next, steps)
                if on_upload:
                    resolve(on_upload(step))
                progress.report(step.received_bytes, source.size)
                continue
            body.require_wanted()
            try:
                resume = partial(steps.send, self._perform(step, body))
            except ApiError as error:
                resume = partial(steps.throw, error)

    def _perform(self, step: upload.Step, body: Body) -> Any:
        http = self._http
        match step:
            case Pause(seconds):
                self.stop.wait(http.deadline.cap(http.clock.real_seconds(seconds)))
            case upload.Put(url, headers):
                body.put(url, headers)
            case upload.Chunk(attachment_id, number, start, end):
                return evolve(body, start=start, end=end).send(
                    lambda file: api.put_upload_chunk(self._project_id, attachment_id, number, body=file)
                )
            case upload.Complete(call):
                timeout = max(http.timeout, http.clock.real_seconds(upload.COMPLETION_TIMEOUT))
                return http.send(call, timeout=timeout, long=True)
            case _ if not isinstance(step, UploadHandle):
                return http.send(step)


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
