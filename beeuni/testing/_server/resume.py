"""Which failed turns the default harness's daemon resumes, and when."""

import re
import time

from .._wire import RECOVERY_MARK, Json
from ..values import Values

WINDOW_SECONDS = 15 * 60
FINAL_ERRORS = ("MessageAbortedError", "ProviderAuthError")
PASSING_FAULTS = re.compile(
    r"bad gateway|connection (closed|error|reset)|econnrefused|econnreset|empty completion|etimedout|fetch failed"
    r"|gateway.?time.?out|internal server error|json pars(e|ing)|network error|other side closed|overloaded"
    r"|premature close|(service|temporarily) unavailable|socket hang ?up|stream (closed|disconnected|error)"
    r"|stream ended (before|without)|terminated|timed out|unable to parse json|upstream idle timeout"
    r"|upstream_stream_error",
    re.IGNORECASE,
)


class Resumes:
    """One session's budget of resumes."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._times: list[float] = []

    def plan(self, error: Json) -> tuple[float, str] | None:
        """Return the delay and the prompt of the resume after this error, if there is to be one."""
        now, delays = time.monotonic(), self._values.resume_delays
        self._times = [earlier for earlier in self._times if now - earlier < WINDOW_SECONDS]
        if self._values.harness == "pi" or not _is_passing(error) or len(self._times) >= len(delays):
            return None
        self._times.append(now)
        cause = str(error.get("data", {}).get("message") or error["name"])[:200]
        # The service's own opening words, which a client may look for.
        opening = f"{RECOVERY_MARK} Your previous response was interrupted by a transient provider error ({cause})."
        return delays[len(self._times) - 1], f"{opening} Go on from where you stopped."


def _is_passing(error: Json) -> bool:
    data = error.get("data", {})
    if error["name"] in FINAL_ERRORS:
        return False
    if (status := data.get("statusCode") or 0) >= 400:
        return status in (408, 429) or status >= 500
    return data.get("isRetryable") is True or bool(PASSING_FAULTS.search(str(data.get("message", ""))))
