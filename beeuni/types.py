"""The small values that calls take and give."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection
from typing import Any, Generic, Literal, Self, TypeVar

from attrs import evolve, frozen

from beeuni_client import models

from ._values import Value

T = TypeVar("T")


@frozen
class Page(Value, Generic[T]):
    """One page of a longer list."""

    items: list[T]
    """What this page holds."""
    next_cursor: str | None
    """Asks for the next page. None on the last."""

    def _with_argument(self, read: Callable[[Any], Any]) -> Self:
        return evolve(self, items=[read(item) for item in self.items])


@frozen
class Runtime(Value):
    """A sandbox that is ready for prompts."""

    runtime_session_id: str
    """The id of the session's main conversation. Events name it in `properties.session_id`."""
    runtime_url: str
    """The runtime's address behind the proxy."""
    sandbox_id: str
    """The id that the proxy knows the sandbox by."""
    capabilities: list[str] | None
    """What the runtime supports, if the server said."""


@frozen
class Pending(Value):
    """What the agents in a sandbox are doing, and what they wait for."""

    statuses: dict[str, models.Status]
    """By conversation id. A conversation that is missing is idle."""
    permissions: list[models.PermissionAsk]
    """The permission asks that a turn waits at."""
    questions: list[models.QuestionAsk]
    """The questions that a turn waits at."""


@frozen
class HealthReport(Value):
    """What came of asking a runtime about its health."""

    status: int
    """The HTTP status, or 0 if there is no runtime or no reply came."""
    ok: bool
    """Whether the status is 2xx. A runtime that still boots answers so too; see `health.runtime_ready`."""
    health: models.Health | None
    """The runtime's report, if it gave one."""
    body: str
    """The reply's text."""


@frozen
class ExecResult(Value):
    """How a command ended, and what it wrote."""

    exit_code: int
    """As in a shell: 127 if the program was not found, and 128 plus the number of a signal that ended it."""
    stdout: str
    """Its output, read as UTF-8."""
    stderr: str
    """Its error output, likewise."""
    truncated: bool
    """Whether a part of either is missing: its start if it was over 2,000,000 bytes, or its end on a full disk."""


@frozen
class OutputChunk(Value):
    """What a running command has written to one stream since the last chunk."""

    stream: Literal["stdout", "stderr"]
    """Which stream it is from."""
    text: str
    """The output, read as UTF-8. It may end in the middle of a line."""
    skipped: int = 0
    """How many bytes are missing before `text`, since the command got 16 MB ahead or the sandbox's disk was full.

    If a SIGKILL in the sandbox has cut the stream, the last chunk counts at least 1.
    """


@frozen
class RawFrame:
    """One server-sent event, as `client.raw.stream()` gives it."""

    data: str
    """Its text, which this API fills with JSON."""
    event: str
    """Its name, or `"message"` if it has none."""
    id: str | None
    """Its id, if it has one."""


def runtime_supports(capabilities: Collection[str] | None, capability: str) -> bool:
    """Whether a runtime has a capability, such as `"session.compact"`. True if it lists no `session.*` at all."""
    if isinstance(capabilities, str):
        raise TypeError("capabilities must be a list of strings, not str")
    if "." not in capability:
        raise ValueError(f'capability must be a full name, such as "session.compact", not {capability!r}')
    listed = capabilities or ()
    return capability in listed or not any(name.startswith("session.") for name in listed)


class Clock:
    """Times the SDK's pauses, polls, backoffs and grace periods. Tests may pass a faster one.

    The timeouts that you set always run on real time.
    """

    def now(self) -> float:
        """Return seconds since an arbitrary start. Never goes back."""
        return time.monotonic()

    def real_seconds(self, seconds: float) -> float:
        """Return how long a wait of `seconds` on this clock really takes."""
        return seconds
