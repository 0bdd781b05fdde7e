"""Checks of replies. A server that is older than the SDK ignores what it does not know, and reports success."""

from __future__ import annotations

from typing import Any

from beeuni_client import models

from ...errors import ApiError


def too_old(feature: str, outcome: str = "") -> ApiError:
    """`feature` is what the caller asked for, in the words of the call."""
    return ApiError(f"the server is too old for {feature}{outcome and '; '}{outcome}", code="SERVER_TOO_OLD")


def transcript(reply: dict[str, Any], detail: str) -> models.Transcript:
    result = models.Transcript.from_dict(reply)
    finished = [tool for message in result.messages for tool in message.tools or () if tool.status == "completed"]
    if detail == "full" and finished and all(tool.input is None and tool.output is None for tool in finished):
        raise too_old('detail="full"', "it sent the compact transcript")
    return result


def saved_transcript(reply: dict[str, Any], before: str | None, child: str | None) -> models.SavedTranscript:
    if any(isinstance(message, dict) and "role" in message for message in reply["messages"]):
        raise too_old("saved transcripts", "it sent the compact one")
    result = models.SavedTranscript.from_dict(reply)
    if child and result.messages and all(message.info.session_id != child for message in result.messages):
        raise too_old("child=", "it sent another conversation")
    if before and result.next_cursor == before:
        raise too_old("before=", "it sent the same window again")
    return result


def warm_session(reply: models.WarmSession, asked: models.WarmRequest) -> models.WarmSession:
    if reply.session.session_id == asked.exclude_session_id:
        raise too_old("exclude_session_id=", "it offered that very session")
    return reply


def scope(reply: models.Scope, change: models.ScopeChange) -> models.Scope:
    """A scope must not be wider than what was asked for."""
    allowed = reply.secrets_allowlist
    if isinstance(change.secrets, list) and (allowed is None or not set(allowed) <= set(change.secrets)):
        raise too_old("secrets=", "the session can still use others")
    if isinstance(change.connector_bindings, dict) and not reply.connector_bindings_configured:
        raise too_old("connector_bindings=", "the session still has the project's connections")
    return reply


def ignored_secret_limit(secret: models.Secret, asked: models.SecretCreate) -> str | None:
    """Return the argument that should have limited who can use a new secret, if it did not."""
    if asked.project_id and not secret.project_id:
        return "project_id="
    return "user_ids=" if asked.access_mode == "members" and secret.access_mode != "members" else None
