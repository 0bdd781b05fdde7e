"""What the server needs of an agent."""

from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from .._wire import Json
from ..values import Values


class SpawnedSession(Protocol):
    """A subagent's own session."""

    id: str

    async def answer(self) -> str | None:
        """Wait for its last text, which is None if it failed. Cancelling this stops the session."""


class Surroundings(Protocol):
    """The sandbox, as its runtime sees it."""

    values: Values

    def spawn_session(self, prompt: str, *, reports: bool) -> SpawnedSession: ...
    def has_steer(self) -> bool: ...
    def take_steer(self) -> Json | None: ...
    def bill(self, step: Json, cost: float) -> None: ...
    def publish(self, frame: Json) -> None: ...
    def runtime_died(self) -> None: ...
    def runtime_returned(self) -> None: ...


class Runtime(Protocol):
    """One session's agent."""

    root: str

    async def request(self, method: str, path: str, body: Json | None = None) -> Any:
        """Return the JSON reply, or raise `Refusal`."""

    async def copy_conversation(self, root: str, messages: list[Json]) -> None:
        """Start with these messages, the saved ones of another session's root conversation."""

    async def stop(self) -> None:
        """End all work and keep the transcript."""

    async def crash(self) -> None:
        """Die without a word, and come back."""


@runtime_checkable
class Agent(Protocol):
    """What `LocalServer` takes: a `ScriptedAgent` or an `OpenCodeAgent`. Only the server calls its methods."""

    async def start(self) -> None: ...
    async def open(self, session_id: str, workspace: Path, surroundings: Surroundings) -> Runtime: ...
    async def close(self) -> None: ...
