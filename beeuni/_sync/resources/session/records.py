# Generated from beeuni/_async/resources/session/records.py by `make generate`. Do not edit.
"""What the server keeps about a session: transcripts, costs and the audit log."""

from __future__ import annotations

from functools import partial
from typing import Literal

from beeuni_client import api, models

from ...._core import checks, older
from ...._core.calls import then
from .base import SessionBase

LARGEST_WINDOW = 500


class RecordCalls(SessionBase):
    """None of these calls starts the sandbox."""

    def transcript(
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
        return self._http.send(then(call, partial(older.transcript, detail=detail)))

    def transcript_sync(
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
        return self._http.send(then(call, partial(older.saved_transcript, before=before, child=child)))

    def voice_transcript(self, *, cursor: int = 0, limit: int = 200) -> models.VoiceTranscript:
        """Read up to `limit` entries (500 at most) of the voice call, after an earlier `cursor`. Empty with no call."""
        checks.count("cursor", cursor, 2**53, least=0)
        checks.count("limit", limit, LARGEST_WINDOW)
        return self._http.send(api.get_voice_transcript(*self._ids, cursor=cursor, limit=limit))

    def audit(self, limit: int = 200, *, cursor: str | None = None, include_events: bool = True) -> models.Audit:
        """Read up to `limit` entries (1,000 at most) of the log of the agent's actions. `cursor` pages `events`."""
        call = api.get_audit(
            *self._ids,
            limit=checks.count("limit", limit, 1000),
            cursor=checks.optional_text("cursor", cursor),
            include_events=checks.flag("include_events", include_events),
        )
        return self._http.send(call)

    def cost(self) -> models.SessionCost:
        """Read the settled cost of models and compute, in US dollars, with tokens and each charge."""
        return self._http.send(api.get_cost(self.session_id, project_id=self.project_id))

    def model_usage(self) -> models.ModelUsage:
        """Read which models really answered each prompt. A transcript names the model that was asked for."""
        return self._http.send(api.get_model_usage(*self._ids))
