"""The session's files and attachments."""

from .base import AsyncSessionBase


class AsyncFileCalls(AsyncSessionBase):
    pass
