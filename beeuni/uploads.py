"""The values that uploads take and give."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from typing import IO, Any, Literal, Self, TypeAlias

from attrs import field, frozen

from beeuni_client import models

LocalFile: TypeAlias = str | os.PathLike[str] | IO[bytes] | io.BufferedIOBase | tuple[str, bytes]
"""A path, a file that is open in binary mode (read from its present position), or `(name, bytes)`."""
PromptFile: TypeAlias = LocalFile | models.Attachment | models.SessionAttachment | models.FileInput
"""What `files=` takes: a local file, or one that is uploaded already."""
PromptPart: TypeAlias = str | models.PromptInput | Mapping[str, Any]
"""One of the `parts` of `session.prompts.create`."""
UploadStatus: TypeAlias = Literal["pending", "uploading", "processing", "ready", "error", "aborted"]

HANDLE_VERSION = 1


@frozen
class UploadHandle:
    """How far an upload got. Pass the latest one as `resume=` to go on under the same id."""

    ticket: models.UploadTicket
    """The upload's record, and where its bytes go."""
    received_bytes: int = 0
    """The bytes that the server has confirmed."""
    sha256: str | None = field(default=None, repr=False)
    """The file's hash, so that no other file can finish this upload."""

    @property
    def attachment_id(self) -> str:
        """The upload's id."""
        return self.ticket.attachment_id

    def to_dict(self) -> dict[str, Any]:
        """Return a form for JSON. It leaves out the signed URL, which a resume asks for anew."""
        target = models.UploadTarget(kind=self.ticket.upload.kind, chunk_size=self.ticket.upload.chunk_size)
        ticket = self.ticket.to_dict() | {"upload": target.to_dict()}
        return {
            "version": HANDLE_VERSION,
            "ticket": ticket,
            "received_bytes": self.received_bytes,
            "sha256": self.sha256,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict` gave. Raises `ValueError` for anything else."""
        try:
            if data["version"] != HANDLE_VERSION:
                raise ValueError(f"it has version {data['version']!r}, and this SDK reads {HANDLE_VERSION}")
            return cls(models.UploadTicket.from_dict(data["ticket"]), int(data["received_bytes"]), data["sha256"])
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise ValueError(f"this is no upload handle: {error!r}") from None


@frozen(kw_only=True)
class UploadItem:
    """One file in an upload controller, at one moment."""

    id: str
    """Names the item to its controller. It is not the attachment's id."""
    file: LocalFile = field(repr=False)
    """What was added."""
    filename: str
    """Its name."""
    mime: str
    """Its media type, by its extension."""
    size: int
    """Its size in bytes."""
    status: UploadStatus = "pending"
    """`processing` means that all is sent and the server is checking it."""
    received_bytes: int = 0
    """The bytes sent so far."""
    attachment: models.Attachment | None = None
    """The finished upload, once `ready`."""
    error: Exception | None = None
    """Why it is `error` or `aborted`."""


@frozen
class UploadSnapshot:
    """An upload controller's state at one moment."""

    attachments: tuple[UploadItem, ...]
    """The items that are not submitted, in the order they were added."""
