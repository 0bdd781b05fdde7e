"""The asks of subagents that have sessions of their own. None of their events reach the parent's stream."""

from __future__ import annotations

from beeuni_client import api, models

from ...errors import ApiError
from ...types import Runtime
from .. import boot, retry
from ..steps import Steps, send
from .asks import Ask, Asks
from .messages import is_open, subagent_of, tool_calls, unreported_subagents
from .subagents import sessions_at_work

CONVERSATION_PREFIX = "ses_"


class ChildAsks:
    def __init__(self, ids: tuple[str, str], asks: Asks) -> None:
        self._ids = ids
        self._asks = asks
        self._runtimes: dict[str, Runtime] = {}
        self._listed: dict[str, set[str]] = {}
        """The asks that each session had open."""
        self.awaited: set[str] = set()
        """The sessions that the turn waits for, whether or not the server lists them as at work."""
        self.at_work: list[str] = []

    def refresh(self, parent: Runtime, messages: list[models.Message]) -> Steps[None]:
        """Read the asks of the sessions that the turn waits for. With no such session, this makes no request."""
        called = {subagent_of(call) for message in messages[-1:] for call in tool_calls(message) if is_open(call)}
        self.awaited = children = {
            child
            for child in called | unreported_subagents(messages)
            if child and not child.startswith(CONVERSATION_PREFIX)
        }
        self.at_work = (yield from sessions_at_work(*self._ids, children)) if children else []
        for child in sorted({*self.at_work, *self._listed}):
            listed = (yield from self._read(child, parent)) if child in self.at_work else []
            if listed is not None:
                for settled in self._listed.pop(child, set()) - {ask.id for ask in listed}:
                    self._asks.settle(settled)
                for ask in listed:
                    self._listed.setdefault(child, set()).add(ask.id)
                    self._asks.adopt(ask, self._runtimes[child])

    def _read(self, child: str, parent: Runtime) -> Steps[list[Ask] | None]:
        """Return None while the child's runtime is away, which is no outage of the turn's."""
        try:
            runtime = self._runtimes.pop(child, None)
            base_url = parent.runtime_url.rpartition("/p/")[0]
            if (runtime := runtime or (yield from boot.locate(self._ids[0], child, base_url)).runtime) is None:
                return None
            permissions = yield from send(api.list_permissions(runtime.sandbox_id))
            questions = yield from send(api.list_questions(runtime.sandbox_id))
        except ApiError as error:
            if not retry.is_transient_or_moved(error):
                raise
            return None
        self._runtimes[child] = runtime
        return [*permissions, *questions]
