"""Carries out the upload policy with real requests."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call

from ..._concurrency.tasks import MaybeAwaitable, Worker, finish, offload, resolve
from ..._core.deadline import Deadline
from ..._core.transfer import queue, upload
from ..._disk.source import Source, open_source
from ...errors import BeeuniError
from ...uploads import LocalFile, UploadHandle
from ..http.steps import drive
from ..http.transport import AsyncTransport
from .body import AsyncBody
from .progress import AsyncProgress

AsyncUploadHandler: TypeAlias = Callable[[UploadHandle], MaybeAwaitable[object]]
"""Is given a handle that can resume the upload, after each of its steps."""


class AsyncUploader:
    """One try at one file, until it is done, fails for good, or is stopped."""

    def __init__(self, http: AsyncTransport, project_id: str, source: Source, resume: UploadHandle | None) -> None:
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

    async def run(self, progress: AsyncProgress, on_upload: AsyncUploadHandler | None) -> models.Attachment:
        source = self._source
        file = models.UploadCreate(filename=source.name, mime=source.mime, size=source.size)
        steps = upload.Upload(self._project_id, file, self._http.clock).steps(self.handle)
        body = AsyncBody(self._stoppable, source, 0, source.size, progress)
        with self._http.tracer.span("upload", {"file.size": source.size}):
            return await drive(steps, partial(self._perform, body, on_upload))

    async def _perform(self, body: AsyncBody, on_upload: AsyncUploadHandler | None, step: Any) -> Any:
        http = self._stoppable
        match step:
            case UploadHandle():
                self.handle = step
                if on_upload:
                    await resolve(on_upload(step))
                await body.progress.report(step.received_bytes, body.end)
            case upload.Put(url, headers):
                await body.put(url, headers)
            case upload.Chunk(attachment_id, number, start, end):
                return await evolve(body, start=start, end=end).send(
                    lambda file: api.put_upload_chunk(self._project_id, attachment_id, number, body=file)
                )
            case upload.Complete(call):
                timeout = max(http.timeout, http.clock.real_seconds(upload.COMPLETION_TIMEOUT))
                return await http.send(call, timeout=timeout, long=True)
            case Call() if self.handle is None:
                # The first request is never cut short, as only its reply names the upload that must then be deleted.
                http.check()
                return await self._http.send(step)
            case _:
                return await http.perform(step)


@asynccontextmanager
async def opened(file: LocalFile, *, is_attachment: bool) -> AsyncIterator[Source]:
    source = await offload(partial(open_source, file, is_attachment=is_attachment))
    try:
        yield source
    finally:
        await finish(lambda: offload(source.close))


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
