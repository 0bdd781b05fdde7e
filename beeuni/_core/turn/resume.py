"""The server's rules for resuming a failed turn. Nothing on the wire says that a resume is due."""

from __future__ import annotations

import re

from beeuni_client import models

from ...types import Runtime
from ..steps import Steps
from .messages import is_recovery
from .transcript import read_back

DELAYS = (5.0, 15.0, 45.0)
"""The waits before the first, second and third resume within `WINDOW_MS`. There is no fourth."""
WINDOW_MS = 15 * 60_000
DELAY_AFTER_ABORT = 0.5
LONGEST_ALLOWANCE = 10.0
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


def longest_wait(runtime: Runtime, failed: models.Message) -> Steps[float]:
    """Return the seconds after the failure within which a resume must show. Zero if the server has none left."""
    since = (failed.info.time.completed or 0) - WINDOW_MS

    def is_old(message: models.Message) -> bool:
        return (message.info.time.completed or message.info.time.created or 0) < since

    recent = [message for message in (yield from read_back(runtime, is_old)) if not is_old(message)]
    # A resume that a new prompt cancelled counts as well, so each failure may have lengthened the wait.
    failures = [index for index, step in enumerate(recent) if may_be_resumed(step) and step.info.id != failed.info.id]
    if sum(any(map(is_recovery, recent[index + 1 : index + 2])) for index in failures) >= len(DELAYS):
        return 0
    is_abort = failed.info.error and failed.info.error.name == "MessageAbortedError"
    delay = DELAY_AFTER_ABORT if is_abort else DELAYS[min(len(failures), len(DELAYS) - 1)]
    return delay + min(4 * delay, LONGEST_ALLOWANCE)
