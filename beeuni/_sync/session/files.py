# Generated from beeuni/_async/session/files.py by `make generate`. Do not edit.
"""The session's files and attachments."""

from .base import SessionBase


class FileCalls(SessionBase):
    pass
