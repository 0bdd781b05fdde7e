"""Notices a command, an edit or a read of secrets that a `Policy` would refuse, and that runs with no ask."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Literal

from beeuni_client import models

from ...events import Event
from ..permissions import command_line
from ..permissions.policy import EDIT_TOOLS, Policy, reads_secret_file
from ..permissions.settings import Guarded
from ..permissions.tool_calls import SCRIPT_TOOL, UNKNOWN_PATH, carried_out, subject
from ..transfer.paths import WORKSPACE
from . import timing
from .ending import Ending, unguarded
from .messages import is_open, subagent_of, tool_calls
from .state import TurnState

log = logging.getLogger("beeuni")

UNSETTLED_MESSAGES = 3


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
        self._asked: set[tuple[str | None, str, str]] = set()
        """The step and the id of each call that has asked, and for which permission."""
        self._judged: set[tuple[str, int]] = set()
        """The calls, by id and place in their script, of which the events have shown whether they asked."""
        self._unasked: list[tuple[models.ToolPart, str]] = []
        self._has_gap = False
        self._settled_messages = 0
        self._doubted_at: dict[str, float] = {}
        self._has_warned = False

    def wants_check(self, events: Iterable[Event]) -> bool:
        known = len(self._unasked)
        for ask in self._state.asks.open.values():  # with no stream, the runtime's list shows them
            if isinstance(ask, models.PermissionAsk) and ask.id not in self._asks:
                self._on_ask(ask)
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
        return not self._has_gap and any(
            subagent_of(call) or call.tool == SCRIPT_TOOL or self._withheld(call) for call in unseen
        )

    def verdict(self, subagents: set[str]) -> Ending | None:
        if not self._unasked:
            return None
        own = self._state.message_ids
        # A late approval runs nothing. The model makes the same call again, which passes once with no ask.
        repeats = [(parked.tool, parked.input) for parked in self._state.calls_ever_parked]
        for call, permission in self._unasked:
            if call.message_id not in own and call.session_id not in subagents:
                continue
            made = call.tool, call.state.input or {}
            if made not in repeats:
                return unguarded(call.tool, subject(call), permission)
            repeats.remove(made)
        return None

    def warn_of_unseen(self, now: float, *, is_over: bool) -> None:
        """Warn once of a call that would be a breach, had the events shown that nobody else approved it."""
        if self._has_warned:
            return
        messages = self._state.turn.messages
        doubtful = next(self._unjudged(messages[self._settled_messages :]), None)
        if doubtful is None:
            self._settled_messages = max(len(messages) - UNSETTLED_MESSAGES, 0)
            return
        since = self._doubted_at.setdefault(doubtful.id, now)
        if is_over or now >= since + timing.LONGEST_EVENT_LAG:
            self._has_warned = True
            log.warning(
                "session %s ran a %r call (%.200r) that the policy does not allow, and this call saw no ask for it."
                " Its events were missed, so either someone else approved it or the runtime did not ask",
                self._state.receipt.session_id,
                doubtful.tool,
                subject(doubtful),
            )

    def _unjudged(self, messages: list[models.Message]) -> Iterator[models.ToolPart]:
        for message in messages:
            for call in tool_calls(message):
                for place, done in carried_out(call):
                    if (call.id, place) not in self._judged and self._missing_ask(done, _workspace(message.info)):
                        yield done

    def _on_ask(self, ask: models.PermissionAsk) -> None:
        self._asks[ask.id] = ask
        permission = "edit" if ask.permission in EDIT_TOOLS else ask.permission
        calls = [ask.tool] if ask.tool else list(self._open.values())  # on pi a subagent's ask names no call
        for call in calls:
            script_id = call.call_id.rpartition("/")[0]  # pi names a call in a script `<the script's id>/<number>`
            self._asked.update((call.message_id, call_id, permission) for call_id in (call.call_id, script_id))

    def _on_call(self, call: models.ToolPart) -> None:
        if call.id in self._ended:
            return
        if is_open(call):
            self._open[call.id] = call
        else:
            self._ended.add(call.id)
            self._open.pop(call.id, None)
        workspace = self._workspaces.get(call.message_id)
        for place, done in carried_out(call):
            if workspace and (call.id, place) not in self._judged:
                self._judged.add((call.id, place))
                if permission := self._missing_ask(done, workspace):
                    self._unasked.append((done, permission))

    def _withheld(self, call: models.ToolPart, workspace: str = WORKSPACE) -> Guarded | Literal["read"] | None:
        if reads_secret_file(call) and self._policy.restricts("bash"):  # or else any command could show the file
            return "read"
        return self._policy.withheld_permission(call, workspace)

    def _missing_ask(self, call: models.ToolPart, workspace: str) -> str | None:
        """Return the permission that the call needed, if the policy withholds it and no ask for it is known."""
        permission = self._withheld(call, workspace)
        if permission is None or (call.message_id, call.call_id, permission) in self._asked:
            return None
        if permission != "read" and subject(call) == UNKNOWN_PATH and not self._policy.restricts(permission):
            return None
        return None if _is_allowed_always(call, permission, self._state.memory.allowed_always.values()) else permission


def _workspace(step: models.MessageInfo) -> str:
    path = step.additional_properties.get("path")
    return folder if isinstance(path, dict) and isinstance(folder := path.get("cwd"), str) else WORKSPACE


def _is_allowed_always(call: models.ToolPart, permission: str, asks: Iterable[models.PermissionAsk | None]) -> bool:
    """Whether the answer `"always"` to these asks may cover the call. An ask that is not known may cover any."""
    patterns = [
        pattern
        for ask in asks
        if ask is None or ask.permission in (EDIT_TOOLS if permission == "edit" else [permission])
        for pattern in (ask and ask.always) or ["*"]
    ]
    commands = command_line.commands((call.state.input or {})["command"]) if permission == "bash" else None
    spelled = (" ".join(word.text for word in words) for words in commands or ())
    lines = [line for line in spelled if not command_line.is_inert(line)]
    return bool(patterns) and all(any(fnmatchcase(f"{line} ", pattern) for pattern in patterns) for line in lines)
