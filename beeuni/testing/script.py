"""What the scripted agent does with a prompt.

A script is a list of steps, or a function from a `Prompt` to steps. A generator is sent the outcome of each
`Tool`, `Question`, `Subagent`, `Parallel` and `Report`::

    def script(prompt):
        yield Think("They want the tests run.")
        yield Tool("bash", {"command": "pytest"}, output="1 failed", ask=True)
        answers = yield Question("Shall I fix it?", ["Yes", "No"])
        yield Say("Fixed." if answers == ["Yes"] else "Left alone.")

A script runs on the server's event loop, so it must not block; wait with a `Gate`.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from attrs import field, frozen


class Gate:
    """Holds whatever reaches it until your test opens it. It is an action, a chunk of text, or a fault's delay."""

    def __init__(self) -> None:
        self._reached = threading.Event()
        self._opened: Future[None] = Future()

    def open(self) -> None:
        """Let everything through, now and later."""
        with suppress(InvalidStateError):
            self._opened.set_result(None)

    def wait_until_reached(self, timeout: float = 30) -> None:
        """Block until something waits at the gate. Raises `TimeoutError` after `timeout` seconds."""
        if not self._reached.wait(timeout):
            raise TimeoutError(f"nothing reached the gate within {timeout:g} s")

    async def pass_through(self) -> None:
        """Wait until the gate is open."""
        self._reached.set()
        await asyncio.shield(asyncio.wrap_future(self._opened))


async def wait_for(wait: float | Gate) -> None:
    """Wait for some seconds, or until a gate opens."""
    await (wait.pass_through() if isinstance(wait, Gate) else asyncio.sleep(wait))


@frozen(init=False)
class Say:
    """Stream text, one delta for each chunk."""

    chunks: tuple[str | Gate, ...]

    def __init__(self, *chunks: str | Gate) -> None:
        object.__setattr__(self, "chunks", chunks)


class Think(Say):
    """Stream reasoning, one delta for each chunk."""


@frozen(init=False)
class Tool:
    """Pretend to call a tool. The outcome is its output, or None if it failed or was refused."""

    name: str
    input: Mapping[str, Any]
    output: str
    error: str | None
    """Fail with this text in place of `output`."""
    ask: bool
    """Ask for permission first. A refusal without a reason ends the turn, except on pi."""
    meanwhile: Sequence[Step]
    """On the newer service, the rest of a turn in which the ask parks. Default is one line that says it waits.

    The script itself goes on in the turn that the late answer starts.
    """

    # Written out, as the hints of one that attrs makes could not name `Step`, which is defined below.
    def __init__(
        self,
        name: str,
        input: Mapping[str, Any] | None = None,
        *,
        output: str = "",
        error: str | None = None,
        ask: bool = False,
        meanwhile: Sequence[Step] = (),
    ) -> None:
        self.__attrs_init__(name, input or {}, output, error, ask, meanwhile)


@frozen(init=False)
class Question:
    """Ask the user. The outcome is the list of answers; a dismissal ends the turn, except on pi."""

    text: str
    options: Sequence[str]
    meanwhile: Sequence[Step]
    """As for a `Tool`."""

    def __init__(self, text: str, options: Sequence[str] = (), *, meanwhile: Sequence[Step] = ()) -> None:
        self.__attrs_init__(text, options, meanwhile)


@frozen(init=False)
class Subagent:
    """Play actions as a subagent. The outcome is their last text, or None if they failed."""

    prompt: str
    steps: Iterable[Step]
    background: bool
    """Go on at once, with None as the outcome. A later `Report` waits for the subagent."""
    separate: bool
    """On pi, give it a session of its own, as a background subagent always has there."""

    def __init__(self, prompt: str, steps: Iterable[Step], *, background: bool = False, separate: bool = False) -> None:
        self.__attrs_init__(prompt, steps, background, separate)


@frozen
class Report:
    """Go idle until a background subagent reports. The outcome is its last text, or None if it failed."""


@frozen(init=False)
class Parallel:
    """Make several calls in one step. The outcome is the list of theirs. On pi they run one after another."""

    calls: tuple[Tool | Question | Subagent, ...]

    def __init__(self, *calls: Tool | Question | Subagent) -> None:
        if not calls or not all(isinstance(call, Tool | Question | Subagent) for call in calls):
            raise TypeError("Parallel takes one or more actions, each a Tool, a Question or a Subagent")
        object.__setattr__(self, "calls", calls)


@frozen(kw_only=True)
class Spend:
    """Set the tokens and cost of the model's reply that is under way. A call ends a reply, so put this before it.

    A bare `Spend()` is a provider that reports no usage.
    """

    input: int = 0
    output: int = 0
    reasoning: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cost: float = 0


@frozen
class Fail:
    """End the turn with an error from the model's provider.

    After a status of 408, 429, or 500 and up, the runtime first retries in vain. Except on pi, the server then
    resumes the turn: the script goes on, or fails again if it has no more actions.
    """

    message: str = "Unauthorized"
    status: int = 401


@frozen
class Retry:
    """Abandon the text just said, as when the model's stream is cut, and call the model again."""

    message: str = "The stream was cut."
    wait: float | Gate = field(default=0, kw_only=True)
    """The pause before that call, in seconds or until a gate opens. A spent quota can make it a day."""
    keep_text: bool = field(default=False, kw_only=True)
    """Leave the abandoned text in the transcript, as pi always does."""


@frozen
class Cut:
    """End the model's reply with no reason given. The next may continue its text, or start over.

    On pi this is a `Retry`, so the next reply must start over.
    """


@frozen
class Empty:
    """End the turn with nothing more from the model. After a call, or alone, that is an empty step."""


@frozen
class Truncate:
    """End the turn at the model's output limit."""

    short: bool = field(default=False, kw_only=True)
    """The reply stopped short of the model's maximum, as in a full context. pi then compacts and tries once more."""


@frozen
class Compact:
    """Summarise the conversation, as when the context is full, and go on. On pi, text just said is abandoned."""

    summary: str = "A summary of the conversation so far."


@frozen
class Nudge:
    """The answer is finished, but the runtime compacts and tells the model to go on. On pi the turn ends here."""


@frozen
class FollowThrough:
    """The answer is finished, but the newer service calls the model again, unasked. Elsewhere the turn ends here."""

    wait: float | Gate = 0.02
    """For how long the stream says idle in between, in seconds or until a gate opens."""


@frozen
class Placeholder:
    """On pi, send the next reply's parts before its message. Until it ends, that has no time and no parent."""


@frozen
class Prompt:
    """What a script is given."""

    text: str
    session_id: str
    workspace: Path
    """The session's folder, which the API calls `/workspace`."""
    model: str | None
    agent: str | None


Step: TypeAlias = (
    Say
    | Tool
    | Question
    | Subagent
    | Report
    | Parallel
    | Spend
    | Fail
    | Retry
    | Cut
    | Empty
    | Truncate
    | Compact
    | Nudge
    | FollowThrough
    | Placeholder
    | Gate
)
Script: TypeAlias = Sequence[Step] | Callable[[Prompt], Iterable[Step]]
