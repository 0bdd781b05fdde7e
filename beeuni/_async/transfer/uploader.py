"""Carries out the upload policy with real requests."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, cast

from attrs import evolve

from beeuni_client import api, models

from ..._concurrency.tasks import MaybeAwaitable, Worker, resolve
from ..._core.deadline import Deadline
from ..._core.steps import Pause
from ..._core.transfer import upload
from ..._disk.source import Source
from ...errors import ApiError, BeeuniError
from ...uploads import UploadHandle
from ..http.transport import AsyncTransport
from .body import AsyncBody, AsyncStop
from .progress import AsyncProgress

AsyncUploadHandler: TypeAlias = Callable[[UploadHandle], MaybeAwaitable[object]]


class AsyncUploader:
    """One try at one file, until it is done, fails for good, or `stop` is set."""

    def __init__(self, http: AsyncTransport, project_id: str, source: Source, resume: UploadHandle | None) -> None:
        self._http = http
        self._project_id = project_id
        self._source = source
        self.handle = resume
        self.stop = AsyncStop()

    async def run(self, progress: AsyncProgress, on_upload: AsyncUploadHandler | None) -> models.Attachment:
        source = self._source
        body = AsyncBody(self._http, source, 0, source.size, progress, self.stop)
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
                    await resolve(on_upload(step))
                await progress.report(step.received_bytes, source.size)
                continue
            body.require_wanted()
            try:
                resume = partial(steps.send, await self._perform(step, body))
            except ApiError as error:
                resume = partial(steps.throw, error)

    async def _perform(self, step: upload.Step, body: AsyncBody) -> Any:
        http = self._http
        match step:
            case Pause(seconds):
                await self.stop.wait(http.deadline.cap(http.clock.real_seconds(seconds)))
            case upload.Put(url, headers):
                await body.put(url, headers)
            case upload.Chunk(attachment_id, number, start, end):
                return await evolve(body, start=start, end=end).send(
                    lambda file: api.put_upload_chunk(self._project_id, attachment_id, number, body=file)
                )
            case upload.Complete(call):
                timeout = max(http.timeout, http.clock.real_seconds(upload.COMPLETION_TIMEOUT))
                return await http.send(call, timeout=timeout, long=True)
            case _ if not isinstance(step, UploadHandle):
                return await http.send(step)


def for_clean_up(http: AsyncTransport) -> AsyncTransport:
    """Return a transport with a short deadline of its own, as the work's may be what ended it."""
    return evolve(http, deadline=Deadline(upload.CLEAN_UP_SECONDS), on_error=None)


async def delete_unused(http: AsyncTransport, project_id: str, attachment_id: str) -> None:
    with suppress(BeeuniError):  # the client is closed
        await for_clean_up(http).run(upload.delete_unused(project_id, attachment_id, http.clock))


async def join_all(workers: Iterable[Worker], seconds: float) -> None:
    deadline = Deadline(seconds)
    for worker in workers:
        await worker.join(deadline.left)
