# Generated from beeuni/_async/resources/attachments.py by `make generate`. Do not edit.
"""Files that the server keeps outside any sandbox: a project's uploads, and a session's attachments."""

from __future__ import annotations

import os
import uuid
from pathlib import Path

from attrs import evolve

from beeuni_client import api, models
from beeuni_client.types import Call, File

from ..._concurrency.threads import MaybeAwaitable, finish, offload
from ..._core import checks
from ..._core.transfer import upload
from ...attachments import AttachmentReference
from ...uploads import LocalFile, UploadHandle
from ..group import ProjectGroup, SessionGroup
from ..http.transport import Transport
from ..transfer.body import Body
from ..transfer.controller import UploadController
from ..transfer.download import RemoteFile, count_bytes
from ..transfer.progress import Progress, ProgressHandler
from ..transfer.uploader import Uploader, UploadHandler, delete_unused, opened


class ProjectAttachments(ProjectGroup):
    """Uploads for prompts. Each is private to you and the project, and expires after 24 hours if no prompt uses it."""

    def upload(
        self,
        file: LocalFile,
        *,
        on_progress: ProgressHandler | None = None,
        on_upload: UploadHandler | None = None,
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
        progress = Progress(on_progress)
        checks.optional_function("on_upload", on_upload)
        resumable = on_upload is not None or resume is not None
        with opened(file, is_attachment=True) as source, self._http.operation(repeatable=True) as http:
            sha256 = offload(source.sha256) if resumable else None
            if resume is not None:
                upload.check_resume(resume, source.name, source.size, sha256)

            def report(handle: UploadHandle) -> MaybeAwaitable[object]:
                return on_upload(evolve(handle, sha256=sha256)) if on_upload else None

            uploader = Uploader(http, self._project_id, source, resume)
            try:
                return uploader.run(progress, report)
            except BaseException:
                if (begun := uploader.handle) and not resumable:
                    finish(lambda: delete_unused(http, self._project_id, begun.attachment_id))
                raise

    def delete(self, attachment_id: checks.Id) -> None:
        """Delete an upload. Safe to repeat. Raises `ApiError` with code `attachment_in_use` once a prompt has it."""
        self._http.send(api.delete_upload(self._project_id, checks.identifier("attachment_id", attachment_id)))

    def create_controller(self, *, concurrency: int = 2) -> UploadController:
        """Return a controller that uploads in the background, 1 to 20 files at a time and 2 by default."""
        return UploadController(self._http, self._project_id, concurrency)


class SessionAttachments(SessionGroup):
    """The files that are stored with a session. No call here needs or wakes its sandbox."""

    def upload(
        self,
        file: LocalFile,
        *,
        attachment_id: checks.Id | None = None,
        on_progress: ProgressHandler | None = None,
    ) -> models.SessionAttachment:
        """Store a file of 1 byte to 50 MiB, and return its record, which a prompt's `files=` takes.

        `attachment_id` is a UUID, random by default. Repeating one is safe with the same bytes, and otherwise a 409.
        It retries and raises as `project.attachments.upload` does.
        """
        chosen = checks.identifier("attachment_id", uuid.uuid4() if attachment_id is None else attachment_id)
        progress = Progress(on_progress)

        def build(content: File) -> Call[models.SessionAttachment]:
            form = models.SessionAttachmentCreate(attachment_id=chosen, file=content)
            return api.create_session_attachment(*self._ids, body=form)

        with opened(file, is_attachment=True) as source, self._http.operation() as http:
            body = Body(http, source, 0, source.size, progress)
            return http.retry(lambda: body.send(build), upload.backoff(http.clock))

    def read(self, attachment_id: checks.Id) -> bytes:
        """Return a stored file's bytes. Raises `NotFoundError` if the session has no such file."""
        with self._http.operation() as http:
            return self._remote_file(http, attachment_id).read()

    def download(
        self,
        attachment: checks.Id | AttachmentReference | models.SessionAttachment,
        to: str | os.PathLike[str] = ".",
        *,
        overwrite: bool = False,
        on_progress: ProgressHandler | None = None,
    ) -> Path:
        """Stream a stored file to disk, as `session.files.download` does. In a folder it takes its name, or its id."""
        progress = Progress(on_progress)
        with self._http.operation() as http:
            return self._remote_file(http, attachment).download(to, overwrite, progress)

    def _remote_file(
        self, http: Transport, attachment: checks.Id | AttachmentReference | models.SessionAttachment
    ) -> RemoteFile:
        name, size = None, attachment.size if isinstance(attachment, models.SessionAttachment) else None
        if isinstance(attachment, AttachmentReference | models.SessionAttachment):
            name, attachment = attachment.filename, attachment.attachment_id
        call = api.read_session_attachment(*self._ids, checks.identifier("attachment_id", attachment))

        def measure() -> int:
            """No route gives a stored file's size, so without its record a second reading must agree."""
            return size or count_bytes(http, call)

        return RemoteFile(http, name or str(attachment), lambda send: send(call), measure)
