"""The files that the server keeps outside the workspaces: uploads, and sessions' attachments."""

from __future__ import annotations

import functools
import hashlib
import hmac
import os
import re
import secrets
import shutil
import tempfile
import time
import uuid
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import Factory, define

from .._wire import Json, Refusal, timestamp

if TYPE_CHECKING:
    from .platform import Platform

MOST_FILE_BYTES = 50 * 2**20
LONGEST_NAME = 215
STORAGE_PATH = "/storage/{attachment_id}"


def refusal(status: int, code: str, message: str) -> Refusal:
    return Refusal(status, message, code=f"attachment_{code}")


def safe_name(name: str) -> str:
    name = re.sub(r"[/\\\x00-\x1f\x7f]", "_", name).strip()
    return "upload" if name in ("", ".", "..") else shorten(name, LONGEST_NAME)


def shorten(name: str, most_bytes: int, suffix: str = "") -> str:
    """Put `suffix` before the extension, and cut the stem to fit."""
    stem, extension = os.path.splitext(name)
    if len(extension.encode(errors="replace")) > 32:
        stem, extension = name, ""
    room = most_bytes - len((suffix + extension).encode(errors="replace"))
    return stem.encode(errors="replace")[:room].decode(errors="ignore") + suffix + extension


def plain_mime(mime: str) -> str:
    mime = mime.partition(";")[0].strip().lower() or "application/octet-stream"
    if not re.fullmatch(r"[\w!#$&^.+-]+/[\w!#$&^.+-]+", mime, re.ASCII):
        raise refusal(400, "mime_invalid", "the media type is malformed")
    return mime


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@define(eq=False)
class Blob:
    filename: str
    mime: str
    size: int
    path: Path
    sha256: str | None = None

    def describe(self, attachment_id: str) -> Json:
        return {"attachment_id": attachment_id, "filename": self.filename, "mime": self.mime, "size": self.size}


@define(eq=False)
class Upload:
    id: str
    blob: Blob
    chunk_size: int | None
    expires: float
    state: str = "uploading"
    sessions: set[str] = Factory(set)
    """Those with a prompt that holds it."""

    @property
    def received(self) -> int:
        return self.blob.path.stat().st_size if self.blob.path.exists() else 0

    @property
    def expired(self) -> bool:
        return not self.sessions and self.expires <= time.time()

    def to_json(self) -> Json:
        return {**self.blob.describe(self.id), "expires_at": timestamp(self.expires - time.time())}


class Store:
    def __init__(self) -> None:
        self.origin = ""
        self.chunk_size: int | None = None
        self.lifetime = 24 * 3600.0
        self.url_lifetime = 3600.0
        self.uploads: dict[str, Upload] = {}
        self.attachments: dict[tuple[str, str], Blob] = {}
        """By session and id."""
        self.expire_urls()

    @functools.cached_property
    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="beeuni-storage-"))

    def close(self) -> None:
        if "folder" in vars(self):
            shutil.rmtree(self.folder, ignore_errors=True)

    def new_path(self) -> Path:
        return self.folder / uuid.uuid4().hex

    def renew(self, upload: Upload) -> None:
        upload.expires = time.time() + self.lifetime

    def find(self, attachment_id: object) -> Upload:
        upload = self.uploads.get(str(attachment_id))
        if upload is None:
            raise refusal(404, "not_found", "attachment not found")
        if upload.expired:
            raise refusal(400, "expired", "the attachment has expired")
        return upload

    def target(self, upload: Upload) -> Json:
        if upload.chunk_size:
            return {"kind": "chunked", "chunk_size": upload.chunk_size}
        token = self._token(upload.id, str(int(time.time() + self.url_lifetime)))
        return {
            "kind": "direct",
            "url": f"{self.origin}{STORAGE_PATH.format(attachment_id=upload.id)}?token={token}",
            "method": "PUT",
            "headers": {"content-type": upload.blob.mime, "cache-control": "max-age=3600", "x-upsert": "false"},
            "expires_at": timestamp(self.url_lifetime),
        }

    def is_signed(self, attachment_id: str, token: str) -> bool:
        expires = token.partition(".")[0]
        return hmac.compare_digest(token.encode(), self._token(attachment_id, expires).encode()) and (
            int(expires) > time.time()
        )

    def expire_urls(self) -> None:
        self._secret = secrets.token_bytes(32)

    def _token(self, attachment_id: str, expires: str) -> str:
        return f"{expires}.{hmac.digest(self._secret, f'{attachment_id}.{expires}'.encode(), 'sha256').hex()}"


_stores: weakref.WeakKeyDictionary[Platform, Store] = weakref.WeakKeyDictionary()


def store_of(platform: Platform) -> Store:
    return _stores.get(platform) or _stores.setdefault(platform, Store())


def attachment_url(project_id: str, session_id: str, attachment_id: str) -> str:
    return f"beeuni-attachment://{project_id}/{session_id}/{attachment_id}"
