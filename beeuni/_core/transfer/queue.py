"""The states of an upload controller's items, and the moves between them."""

from __future__ import annotations

import math
import uuid
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from attrs import define, evolve

from beeuni_client import models

from ...errors import AbortError, ApiError
from ...uploads import LocalFile, UploadHandle, UploadItem, UploadSnapshot
from . import limits, upload

ACTIVE = ("uploading", "processing")
PROGRESS_INTERVAL = 0.1


class Described(Protocol):
    name: str
    mime: str
    size: int


@define(eq=False)
class Entry:
    item: UploadItem
    handle: UploadHandle | None = None
    submitted: bool = False
    reported_at: float = -math.inf

    def change(self, **changes: Any) -> None:
        self.item = evolve(self.item, **changes)

    def progress(self, sent: int, now: float) -> bool:
        """Return whether it is worth a snapshot: a new whole percent, and ten a second at most."""
        size = self.item.size
        if sent * 100 // size <= self.item.received_bytes * 100 // size or now < self.reported_at + PROGRESS_INTERVAL:
            return False
        self.reported_at = now
        self.change(received_bytes=sent)
        return True

    def checkpoint(self, handle: UploadHandle) -> None:
        self.handle = handle
        if handle.received_bytes == self.item.size:
            self.change(status="processing", received_bytes=self.item.size)

    def succeed(self, attachment: models.Attachment) -> None:
        self.change(status="ready", attachment=attachment)

    def fail(self, error: Exception) -> None:
        if getattr(error, "code", None) in upload.BEYOND_RESUMING:
            self.handle = None
        self.change(status="error", error=error, attachment=None)

    def abort(self) -> None:
        if self.item.status in ("pending", *ACTIVE):
            self.change(status="aborted", error=aborted(self.item.filename))

    def retry(self) -> ApiError | None:
        """Return the error to raise if the upload has expired."""
        if self.item.status not in ("error", "aborted"):
            return None
        refused = getattr(self.item.error, "code", None) == "attachment_expired"
        if refused or (self.handle and upload.has_passed(self.handle.ticket.expires_at)):
            return self.expire()
        self.change(status="pending", error=None, received_bytes=self.handle.received_bytes if self.handle else 0)
        return None

    def expire(self) -> ApiError:
        error = ApiError(f"the upload of {self.item.filename!r} has expired; add it again", code="attachment_expired")
        self.fail(error)
        return error


class Queue:
    def __init__(self, concurrency: int, others: Sequence[tuple[str, int]]) -> None:
        """`others` are the names and sizes of the message's files that are uploaded already."""
        self._concurrency = concurrency
        self._others = others
        self.entries: dict[str, Entry] = {}

    @property
    def listed(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.submitted]

    def snapshot(self) -> UploadSnapshot:
        return UploadSnapshot(tuple(entry.item for entry in self.listed))

    def add(self, files: Sequence[LocalFile], sources: Sequence[Described]) -> list[str]:
        items = [
            UploadItem(id=uuid.uuid4().hex, file=file, filename=source.name, mime=source.mime, size=source.size)
            for file, source in zip(files, sources, strict=True)
        ]
        whole = [*(entry.item for entry in self.listed), *items]
        limits.check_message([*self._others, *((item.filename, item.size) for item in whole)])
        self.entries.update((item.id, Entry(item)) for item in items)
        return [item.id for item in items]

    def known(self, ids: Iterable[str]) -> list[Entry]:
        return [self.entries[item_id] for item_id in dict.fromkeys(ids) if item_id in self.entries]

    def abort_all(self) -> None:
        for entry in self.entries.values():
            entry.abort()

    def advance(self) -> list[Entry]:
        """Mark what has expired, and return the entries that get a free slot."""
        for entry in self.listed:
            if entry.item.attachment and upload.has_passed(entry.item.attachment.expires_at):
                entry.expire()
        free = self._concurrency - sum(entry.item.status in ACTIVE for entry in self.entries.values())
        starting = [entry for entry in self.entries.values() if entry.item.status == "pending"][:free]
        for entry in starting:
            entry.change(status="uploading")
        return starting

    def awaited(self, ids: Sequence[str]) -> list[UploadItem]:
        """Return the items, or raise why one of them will never be ready."""
        if any(item_id not in self.entries for item_id in ids):
            raise AbortError("the upload was removed", code="ABORTED")
        items = [self.entries[item_id].item for item_id in ids]
        if error := next((item.error for item in items if item.error), None):
            raise error
        return items


def aborted(name: str) -> AbortError:
    return AbortError(f"the upload of {name!r} was aborted", code="ABORTED")
