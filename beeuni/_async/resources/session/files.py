"""The session's files and attachments."""

from __future__ import annotations

import beeuni

from .base import AsyncSessionBase


class AsyncFileCalls(AsyncSessionBase):
    @property
    def files(self) -> beeuni.AsyncFiles:
        """The files in the sandbox: list, read, search, upload and download them."""
        return beeuni.AsyncFiles(self._http, self._sandbox)

    @property
    def attachments(self) -> beeuni.AsyncSessionAttachments:
        """The files that are stored with the session, outside its sandbox."""
        return beeuni.AsyncSessionAttachments(self._http, self._ids)
