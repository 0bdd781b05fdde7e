"""Notices a command or an edit that a `Policy` would refuse, and that the runtime carries out with no ask."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from beeuni_client import models

from ...events import Event
from ..permissions import command_line
from ..permissions.policy import EDIT_TOOLS, Policy
from ..transfer.paths import WORKSPACE
from .ending import Ending, unguarded
from .messages import is_open, subagent_of, tool_calls
from .state import TurnState

GUARDED = ("bash", *EDIT_TOOLS)
# pi calls a command that exits with another code than 0 an error, as it does one that it has denied.
EXIT_CODE = re.compile(r"\bexit(?:ed with)? (?:code|status) \d")


class Guard:
    """Only events can show that there was no ask, and only if none is missing since the call's step began."""

    def __init__(self, policy: Policy, state: TurnState) -> None:
        self._policy = policy
        self._state = state
        self._workspaces: dict[str | None, str] = {}
        """For each step that was announced since the last gap, the folder that it works in."""
        self._open: dict[str, models.ToolPart] = {}
        self._ended: set[str] = set()
        self._asks: dict[str, models.PermissionAsk] = {}
        self._asked: set[tuple[str | None, str]] = set()
        """The step and the id of each call that has asked."""
        self._unasked: list[tuple[models.ToolPart, str]] = []
        self._has_gap = False

    def wants_check(self, events: Iterable[Event]) -> bool:
        known = len(self._unasked)
        for event in events:
            match event:
                case models.PartDeltaEvent():
                    pass
                case models.MessageUpdatedEvent(properties=change):
                    self._workspaces[change.info.id] = _workspace(change.info)
                case models.PartUpdatedEvent(properties=update) if isinstance(update.part, models.ToolPart):
                    self._on_call(update.part)
                case models.PermissionAskedEvent(properties=ask):
                    self._on_ask(ask)
                case models.PermissionRepliedEvent(properties=outcome) if outcome.reply == "always":
                    self._state.memory.on_allowed_always(outcome.request_id, self._asks.get(outcome.request_id))
                case models.StreamGapEvent():
                    self._workspaces.clear()
                    self._has_gap = True
        return len(self._unasked) > known

    @property
    def events_lag(self) -> bool:
        """Whether the transcript shows the end of a call that may matter, and its event is yet to come."""
        calls = (call for message in self._state.turn.messages for call in tool_calls(message))
        unseen = (call for call in calls if not is_open(call) and call.id not in self._ended)
        return not self._has_gap and any(subagent_of(call) or self._policy.withheld_permission(call) for call in unseen)

    def verdict(self, subagents: set[str]) -> Ending | None:
        own = self._state.message_ids if self._unasked else set()
        for call, permission in self._unasked:
            if call.message_id in own or call.session_id in subagents:
                given = call.state.input or {}
                subject = given.get("command") or given.get("filePath") or given.get("path")
                return unguarded(call.tool, subject, permission)
        return None

    def _on_ask(self, ask: models.PermissionAsk) -> None:
        self._asks[ask.id] = ask
        if ask.permission in GUARDED:
            calls = [ask.tool] if ask.tool else list(self._open.values())  # on pi a subagent's ask names no call
            self._asked.update((call.message_id, call.call_id) for call in calls)

    def _on_call(self, call: models.ToolPart) -> None:
        if is_open(call):
            self._open[call.id] = call
        elif call.id not in self._ended:
            self._ended.add(call.id)
            self._open.pop(call.id, None)
            has_run = call.state.status == "completed" or EXIT_CODE.search(call.state.error or "")
            workspace = self._workspaces.get(call.message_id)
            if has_run and workspace and (call.message_id, call.call_id) not in self._asked:
                permission = self._policy.withheld_permission(call, workspace)
                if permission and not _is_allowed_always(call, permission, self._state.memory.allowed_always.values()):
                    self._unasked.append((call, permission))


def _workspace(step: models.MessageInfo) -> str:
    path = step.additional_properties.get("path")
    return folder if isinstance(path, dict) and isinstance(folder := path.get("cwd"), str) else WORKSPACE


def _is_allowed_always(call: models.ToolPart, permission: str, asks: Iterable[models.PermissionAsk | None]) -> bool:
    """Whether the answer `"always"` to these asks may cover the call. An ask that is not known may cover any."""
    patterns = [
        pattern
        for ask in asks
        if ask is None or ask.permission in (EDIT_TOOLS if permission == "edit" else ["bash"])
        for pattern in (ask and ask.always) or ["*"]
    ]
    commands = command_line.commands((call.state.input or {})["command"]) if permission == "bash" else None
    lines = [line for words in commands or () if not command_line.is_inert(line := " ".join(words))]
    return bool(patterns) and all(any(fnmatchcase(f"{line} ", pattern) for pattern in patterns) for line in lines)
