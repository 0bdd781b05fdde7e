"""Files that the server keeps outside any sandbox: a project's uploads, and a session's attachments."""

from __future__ import annotations

import os
import uuid
from pathlib import Path

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call, File

from ..._concurrency.tasks import MaybeAwaitable, finish, offload
from ..._core import checks
from ..._core.transfer import upload
from ...attachments import AttachmentReference
from ...uploads import LocalFile, UploadHandle
from ..group import AsyncProjectGroup, AsyncSessionGroup
from ..http.transport import AsyncTransport
from ..transfer.body import AsyncBody
from ..transfer.controller import AsyncUploadController
from ..transfer.download import AsyncRemoteFile, count_bytes
from ..transfer.progress import AsyncProgress, AsyncProgressHandler
from ..transfer.uploader import AsyncUploader, AsyncUploadHandler, delete_unused, opened


class AsyncProjectAttachments(AsyncProjectGroup):
    """Uploads for prompts. Each is private to you and the project, and expires after 24 hours if no prompt uses it."""

    async def upload(
        self,
        file: LocalFile,
        *,
        on_progress: AsyncProgressHandler | None = None,
        on_upload: AsyncUploadHandler | None = None,
        resume: UploadHandle | None = None,
    ) -> models.Attachment:
        """Upload a file of 1 byte to 50 MiB, and return its record, which a prompt's `files=` takes.

        Each request rides out timeouts, network errors, 429 and 5xx for 60 s from its first failure.

        The server chooses how it travels. One PUT to a signed URL is resumed by sending the file again, and that URL is
        signed anew once if it has expired or is refused. Chunks through the API are resumed at the next one. Storage
        never gets your API key. While the server is processing the upload, this asks again for 5 minutes. If the reply
        that begins an upload is lost, that empty upload stays until it expires.

        A handle's JSON holds no signed URL. It holds the file's SHA-256, so that other content cannot resume it.

        Args:
            file: A path, an open binary file or `(name, bytes)`.
            on_progress: Is given the bytes sent and the total.
            on_upload: Is given a new handle after each step. Without it or `resume`, a failed upload is deleted.
            resume: The last handle of an unfinished upload of the same file.

        Raises:
            ApiError: The upload failed for good. The code is `FILE_CHANGED` if the file did meanwhile.
            ValueError: The file is empty or too large, or is not the one that `resume` began with.
            OSError: The path is missing, unreadable or a folder.
        """
        progress = AsyncProgress(on_progress)
        checks.optional_function("on_upload", on_upload)
        resumable = on_upload is not None or resume is not None
        async with opened(file, is_attachment=True) as source, self._http.operation(repeatable=True) as http:
            sha256 = await offload(source.sha256) if resumable else None
            if resume is not None:
                upload.check_resume(resume, source.name, source.size, sha256)

            def report(handle: UploadHandle) -> MaybeAwaitable[object]:
                return on_upload(evolve(handle, sha256=sha256)) if on_upload else None

            uploader = AsyncUploader(http, self._project_id, source, resume)
            try:
                return await uploader.run(progress, report)
            except BaseException:
                if (begun := uploader.handle) and not resumable:
                    await finish(lambda: delete_unused(http, self._project_id, begun.attachment_id))
                raise

    async def delete(self, attachment_id: checks.Id) -> None:
        """Delete an upload. Safe to repeat. Raises `ApiError` with code `attachment_in_use` once a prompt has it."""
        await self._http.send(api.delete_upload(self._project_id, checks.identifier("attachment_id", attachment_id)))

    def create_controller(self, *, concurrency: int = 2) -> AsyncUploadController:
        """Return a controller that uploads in the background, 1 to 20 files at a time and 2 by default."""
        return AsyncUploadController(self._http, self._project_id, concurrency)


class AsyncSessionAttachments(AsyncSessionGroup):
    """The files that are stored with a session. No call here needs or wakes its sandbox."""

    async def upload(
        self,
        file: LocalFile,
        *,
        attachment_id: checks.Id | None = None,
        on_progress: AsyncProgressHandler | None = None,
    ) -> models.SessionAttachment:
        """Store a file of 1 byte to 50 MiB, and return its record, which a prompt's `files=` takes.

        `attachment_id` is a UUID, random by default. Repeating one is safe with the same bytes, and otherwise a 409.
        It retries and raises as `project.attachments.upload` does.
        """
        chosen = checks.identifier("attachment_id", uuid.uuid4() if attachment_id is None else attachment_id)
        progress = AsyncProgress(on_progress)

        def build(content: File) -> Call[models.SessionAttachment]:
            form = models.SessionAttachmentCreate(attachment_id=chosen, file=content)
            return api.create_session_attachment(*self._ids, body=form)

        async with opened(file, is_attachment=True) as source, self._http.operation() as http:
            body = AsyncBody(http, source, 0, source.size, progress)
            return await http.retry(lambda: body.send(build), upload.backoff(http.clock))

    async def read(self, attachment_id: checks.Id) -> bytes:
        """Return a stored file's bytes. Raises `NotFoundError` if the session has no such file."""
        async with self._http.operation() as http:
            return await self._remote_file(http, attachment_id).read()

    async def download(
        self,
        attachment: checks.Id | AttachmentReference | models.SessionAttachment,
        to: str | os.PathLike[str] = ".",
        *,
        overwrite: bool = False,
        on_progress: AsyncProgressHandler | None = None,
    ) -> Path:
        """Stream a stored file to disk, as `session.files.download` does. In a folder it takes its name, or its id."""
        progress = AsyncProgress(on_progress)
        async with self._http.operation() as http:
            return await self._remote_file(http, attachment).download(to, overwrite, progress)

    def _remote_file(
        self, http: AsyncTransport, attachment: checks.Id | AttachmentReference | models.SessionAttachment
    ) -> AsyncRemoteFile:
        name, size = None, attachment.size if isinstance(attachment, models.SessionAttachment) else None
        if isinstance(attachment, AttachmentReference | models.SessionAttachment):
            name, attachment = attachment.filename, attachment.attachment_id
        call = api.read_session_attachment(*self._ids, checks.identifier("attachment_id", attachment))

        async def measure() -> int:
            """No route gives a stored file's size, so without its record a second reading must agree."""
            return size or await count_bytes(http, call)

        return AsyncRemoteFile(http, name or str(attachment), lambda send: send(call), measure)
