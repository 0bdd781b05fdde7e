"""The `files=` of one prompt."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from attrs import frozen

from beeuni_client import models

from ...uploads import LocalFile, PromptFile
from .. import checks
from . import limits


@frozen
class Batch:
    """Checked as far as can be without the disk."""

    files: tuple[PromptFile, ...]
    on_progress: Callable[[int, int], Any] | None

    @classmethod
    def check(cls, files: Iterable[PromptFile] | None, on_progress: Callable[[int, int], Any] | None) -> Batch | None:
        checks.optional_function("on_upload_progress", on_progress)
        listed = () if files is None else limits.file_list(files)
        ids = [part.attachment_id for part in map(as_part, listed) if part and part.attachment_id]
        if len(set(ids)) < len(ids):
            raise ValueError(f"files names the attachment {max(ids, key=ids.count)} twice")
        return cls(listed, on_progress) if listed else None

    @property
    def local(self) -> list[LocalFile]:
        files: Iterable[Any] = self.files
        return [file for file in files if not as_part(file)]

    @property
    def uploaded(self) -> list[tuple[str, int]]:
        """Names and sizes. A bare part does not give its size."""
        return [(part.filename or "", getattr(file, "size", 0)) for file in self.files if (part := as_part(file))]

    def parts(self, fresh: Iterable[models.FileInput]) -> list[models.FileInput]:
        """Put the parts for the `local` files in their places."""
        remaining = iter(fresh)
        return [as_part(file) or next(remaining) for file in self.files]


def as_part(file: object) -> models.FileInput | None:
    if isinstance(file, models.Attachment):
        return models.FileInput(attachment_id=file.attachment_id, filename=file.filename, mime=file.mime)
    if isinstance(file, models.SessionAttachment):
        return models.FileInput(url=file.url, filename=file.filename, mime=file.mime)
    return file if isinstance(file, models.FileInput) else None
