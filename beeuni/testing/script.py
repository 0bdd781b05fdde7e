"""What the scripted agent does with a prompt.

A script is a list of steps, or a function from a `Prompt` to steps. A generator is sent the outcome of each
`Tool`, `Question` and `Subagent`::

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
    """Holds whatever reaches it until your test opens it. It is a step, a chunk of text, or a fault's delay."""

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


@frozen(init=False)
class Say:
    """Stream text, one delta for each chunk."""

    chunks: tuple[str | Gate, ...]

    def __init__(self, *chunks: str | Gate) -> None:
        object.__setattr__(self, "chunks", chunks)


class Think(Say):
    """Stream reasoning, one delta for each chunk."""


@frozen
class Tool:
    """Pretend to call a tool. The outcome is its output, or None if it failed or was refused with a reason."""

    name: str
    input: Mapping[str, Any] = field(factory=dict)
    output: str = field(default="", kw_only=True)
    error: str | None = field(default=None, kw_only=True)
    """Fail with this text in place of `output`."""
    ask: bool = field(default=False, kw_only=True)
    """Ask for permission first. A refusal without a reason ends the turn."""


@frozen
class Question:
    """Ask the user. The outcome is the list of answers; a dismissal ends the turn."""

    text: str
    options: Sequence[str] = ()


@frozen
class Subagent:
    """Play steps in a conversation of their own. The outcome is their last text."""

    prompt: str
    steps: Iterable[Step]


@frozen
class Fail:
    """End the turn with an error from the model's provider."""

    message: str = "Unauthorized"
    status: int = 401


@frozen
class Retry:
    """Abandon the text just said, as when the model's stream is cut, and call the model again."""


@frozen
class Truncate:
    """End the turn at the model's output limit."""


@frozen
class Compact:
    """Summarise the conversation, as when the context is full, and go on."""

    summary: str = "A summary of the conversation so far."


@frozen
class Prompt:
    """What a script is given."""

    text: str
    session_id: str
    workspace: Path
    """The session's folder, which the API calls `/workspace`."""
    model: str | None
    agent: str | None


Step: TypeAlias = Say | Tool | Question | Subagent | Fail | Retry | Truncate | Compact | Gate
Script: TypeAlias = Sequence[Step] | Callable[[Prompt], Iterable[Step]]
