"""The values that `project.run` and `project.map` take and give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypedDict, TypeVar
from uuid import UUID

from attrs import field, frozen

from beeuni_client import models

from .turns import Usage
from .uploads import PromptFile

TaskT = TypeVar("TaskT", covariant=True)
ValueT = TypeVar("ValueT", covariant=True)


class SessionOptions(TypedDict, total=False):
    """The arguments of `sessions.create`, but for `idempotency_key`."""

    name: str | None
    labels: Iterable[str] | None
    metadata: Mapping[str, Any] | None
    model: str | None
    agent: str | None
    base_ref: str | None
    initial_prompt: str | None
    variant: str | None
    files: Iterable[PromptFile] | None
    on_upload_progress: Callable[[int, int], Any] | None
    secrets: Iterable[str] | None
    connector_bindings: Mapping[str, str | UUID | models.ConnectorBinding | Mapping[str, str | UUID]] | None
    inherit_unbound: bool | None
    provider_secret_pools: Mapping[str, Iterable[str | UUID]] | None
    runtime_context: Mapping[str, str | float | bool | None] | None
    sandbox_slug: str | None
    provider: str | None


@frozen
class Outcome(Generic[TaskT, ValueT]):
    """How one task of a map ended."""

    task: TaskT
    """The task, as `work` was given it."""
    value: ValueT | None = None
    """What `work` returned. None if there is an `error`."""
    error: Exception | None = None
    """What `work` raised, or what kept it from starting."""
    session_id: str | None = None
    """The task's session, or None if it got none."""
    usage: Usage = field(factory=Usage)
    """That of the turns that `work` waited for, whether or not they ended with an answer."""
