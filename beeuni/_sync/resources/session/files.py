# Generated from beeuni/_async/resources/session/files.py by `make generate`. Do not edit.
"""The session's files and attachments."""

from __future__ import annotations

import beeuni

from .base import SessionBase


class FileCalls(SessionBase):
    @property
    def files(self) -> beeuni.Files:
        """The files in the sandbox: list, read, search, upload and download them."""
        return beeuni.Files(self._http, self._sandbox)

    @property
    def attachments(self) -> beeuni.SessionAttachments:
        """The files that are stored with the session, outside its sandbox."""
        return beeuni.SessionAttachments(self._http, self._ids)
