# Generated from beeuni/_async/resources/session/files.py by `make generate`. Do not edit.
"""The session's files and attachments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import SessionBase

if TYPE_CHECKING:
    from ..attachments import SessionAttachments
    from ..files import Files


class FileCalls(SessionBase):
    @property
    def files(self) -> Files:
        """The files in the sandbox: list, read, search, upload and download them."""
        from ..files import Files

        return Files(self._http, self._link)

    @property
    def attachments(self) -> SessionAttachments:
        """The files that are stored with the session, outside its sandbox."""
        from ..attachments import SessionAttachments

        return SessionAttachments(self._http, *self._ids)
