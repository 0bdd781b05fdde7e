"""What the server keeps about a session: transcripts, costs and the audit log."""

from __future__ import annotations

from typing import Literal

from beeuni_client import api, models

from ..._core import checks
from ..._core.calls import then
from .base import AsyncSessionBase

LARGEST_WINDOW = 500


class AsyncRecordCalls(AsyncSessionBase):
    """None of these calls starts the sandbox."""

    async def transcript(
        self, *, limit: int = 40, chars: int | None = None, detail: Literal["compact", "full"] = "compact"
    ) -> models.Transcript:
        """Read the newest messages in brief, oldest first, without starting the sandbox.

        Args:
            limit: How many, from 1 to 500.
            chars: Where each text is cut, from 80 to 5,000. Default is 700, or 16,000 with `detail="full"`.
            detail: `"full"` keeps line breaks, and adds the input and output of tools.
        """
        call = api.get_transcript(
            *self._ids,
            limit=checks.count("limit", limit, LARGEST_WINDOW),
            chars=None if chars is None else checks.count("chars", chars, 5000, least=80),
            detail=checks.choice("detail", detail, "compact", "full"),
        )
        return await self._http.send(then(call, models.Transcript.from_dict))

    async def transcript_sync(
        self, *, limit: int = 40, before: str | None = None, child: str | None = None
    ) -> models.SavedTranscript:
        """Read the newest saved messages, whole, without starting the sandbox. A running turn is not saved yet.

        Args:
            limit: How many, from 1 to 500. A window also ends at 1,000,000 characters of JSON.
            before: A window's `next_cursor`, to read the one before it.
            child: A subagent's conversation id, to read its messages instead.
        """
        call = api.get_transcript(
            *self._ids,
            shape="sync",
            limit=checks.count("limit", limit, LARGEST_WINDOW),
            before=checks.optional_text("before", before),
            child=checks.optional_identifier("child", child),
        )
        return await self._http.send(then(call, models.SavedTranscript.from_dict))
