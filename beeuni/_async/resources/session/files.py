"""The session's files and attachments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import AsyncSessionBase

if TYPE_CHECKING:
    from ..attachments import AsyncSessionAttachments
    from ..files import AsyncFiles


class AsyncFileCalls(AsyncSessionBase):
    @property
    def files(self) -> AsyncFiles:
        """The files in the sandbox: list, read, search, upload and download them."""
        from ..files import AsyncFiles

        return AsyncFiles(self._http, self._sandbox)

    @property
    def attachments(self) -> AsyncSessionAttachments:
        """The files that are stored with the session, outside its sandbox."""
        from ..attachments import AsyncSessionAttachments

        return AsyncSessionAttachments(self._http, *self._ids)
