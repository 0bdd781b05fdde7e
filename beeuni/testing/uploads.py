"""The local server's uploads, for a test to steer and inspect."""

from __future__ import annotations

from ._server.host import Host
from ._server.store import Upload, store_of


class Uploads:
    """Reach it as `server.uploads`. To `server.faults`, the PUT to storage is the operation `put_storage_object`."""

    def __init__(self, host: Host) -> None:
        self._store = store_of(host.platform)

    def use_direct(self) -> None:
        """Have new uploads go to storage in one PUT, which is the default."""
        self._store.chunk_size = None

    def use_chunked(self, chunk_size: int = 65_536) -> None:
        """Have new uploads go through the API, in chunks of this many bytes. Raises `ValueError` if under 1."""
        if chunk_size < 1:
            raise ValueError(f"chunk_size must be 1 or more, not {chunk_size}")
        self._store.chunk_size = chunk_size

    def set_lifetimes(self, *, upload: float = 24 * 3600, url: float = 3600) -> None:
        """Set the seconds that an unused upload and a signed URL last from now on: a day and an hour by default."""
        self._store.lifetime, self._store.url_lifetime = upload, url

    def expire_urls(self) -> None:
        """Make storage refuse every URL that was signed so far."""
        self._store.expire_urls()

    def expire(self, attachment_id: str) -> None:
        """Make an unused upload expire now. Raises `ValueError` for an unknown id."""
        self._find(attachment_id).expires = 0

    def ids(self, *, unused: bool = False) -> list[str]:
        """Return the ids of the uploads, finished or not, oldest first. With `unused`, those that no prompt holds."""
        return [upload.id for upload in list(self._store.uploads.values()) if not (unused and upload.sessions)]

    def read(self, attachment_id: str) -> bytes:
        """Return the bytes that have arrived for an upload. Raises `ValueError` for an unknown id."""
        upload = self._find(attachment_id)
        return upload.blob.path.read_bytes() if upload.received else b""

    def _find(self, attachment_id: str) -> Upload:
        if attachment_id not in self._store.uploads:
            raise ValueError(f"the local server has no upload {attachment_id!r}")
        return self._store.uploads[attachment_id]
