"""The server's rules for resuming a failed turn. Nothing on the wire says that a resume is due."""

from __future__ import annotations

import re

from beeuni_client import models

from . import timing
from .messages import is_recovery

PASSING_CAUSE = re.compile(
    "bad gateway|connection (closed|error|reset)|econnrefused|econnreset|empty completion|etimedout|fetch failed"
    "|gateway.?time.?out|internal server error|json pars(e|ing)|network error|other side closed|overloaded"
    "|premature close|(service|temporarily) unavailable|socket hang ?up|stream (closed|disconnected|error)"
    "|stream ended (before|without)|terminated|timed out|unable to parse json|upstream idle timeout"
    "|upstream_stream_error",
    re.IGNORECASE,
)


def may_be_resumed(step: models.Message) -> bool:
    if (error := step.info.error) is None or error.name == "ProviderAuthError":
        return False
    if error.name == "MessageAbortedError":
        return not step.parts  # before the model was reached, the runtime may have aborted it by a fault of its own
    data = error.data or models.AgentErrorData()
    if isinstance(status := data.status_code, int) and status >= 400:
        return status in (408, 429) or status >= 500
    return data.is_retryable is True or bool(PASSING_CAUSE.search(str(data.message)))


def is_before_window(failed: models.Message, message: models.Message) -> bool:
    """Whether the message is too old to count towards the server's resumes after this failure."""
    since = (failed.info.time.completed or 0) - timing.RESUME_WINDOW * 1000
    return (message.info.time.completed or message.info.time.created or 0) < since


def longest_wait(failed: models.Message, transcript: list[models.Message]) -> float:
    """Return the seconds after the failure within which a resume must show. Zero if the server has none left."""
    recent = [message for message in transcript if not is_before_window(failed, message)]
    delays = timing.RESUME_DELAYS
    # A resume that a new prompt cancelled counts as well, so each failure may have lengthened the wait.
    failures = [index for index, step in enumerate(recent) if may_be_resumed(step) and step.info.id != failed.info.id]
    if sum(any(map(is_recovery, recent[index + 1 : index + 2])) for index in failures) >= len(delays):
        return 0
    is_abort = failed.info.error and failed.info.error.name == "MessageAbortedError"
    delay = timing.RESUME_DELAY_AFTER_ABORT if is_abort else delays[min(len(failures), len(delays) - 1)]
    return delay + min(4 * delay, timing.LONGEST_RESUME_LAG)
