"""Asks that a newer server has parked.

An ask that nobody answers in time leaves the runtime. Its call returns without having run, and the turn goes on to its
end. The server keeps the ask, and gives a late answer to the agent as a new message.
"""

from __future__ import annotations

import json
import math
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from attrs import frozen

from beeuni_client import models

from . import timing
from .messages import tool_calls

NEEDS_APPROVAL = "This call needs a person's approval"
"""Begins the error of a call whose permission ask was parked."""
LATE_REFUSAL = "The person denied"
LATE_DECISIONS = ("The person approved", LATE_REFUSAL)
LATE_ANSWERS = "You asked:"
LONGEST_QUOTATION = 200
"""So many characters tell one command or question from another, even if the server cuts it."""
NAMED_CALL = re.compile(r"The person \w+ the (\S+) call")


@frozen
class ParkedCall:
    tool: str
    input: dict[str, Any]
    """Empty if it is not known."""
    origin: models.ToolPart
    """The turn's own call: this one, or the script or the subagent that made it."""

    @property
    def is_question(self) -> bool:
        return self.tool == "question"

    def is_answered_by(self, text: str) -> bool:
        """A late answer names no ask. It quotes the question, or the tool with its command or path."""
        if self.is_question:
            asked = _question_texts(self.input.get("questions"))
            return text.startswith(LATE_ANSWERS) and "".join(asked[:1]).strip()[:LONGEST_QUOTATION] in text
        return _decides_on(text, self.tool, self.input)

    def is_stored_as(self, row: models.StoredAsk) -> bool:
        if self.is_question:
            stored = [item.question for item in row.question.questions] if row.question else None
            return stored == _question_texts(self.input.get("questions"))
        if row.permission is None or row.permission.tool != self.tool:
            return False
        arguments = row.permission.args or {}
        return arguments == self.input or arguments.get("truncated") is True or not self.input

    def may_have_asked(self, row: models.StoredAsk) -> bool:
        return self.distance_to(row, self.origin.id) <= timing.ASK_TIME_ERROR

    def distance_to(self, row: models.StoredAsk, seen_id: str) -> float:
        """Return how many seconds before or after this call the row was asked. Other turns may make the same call.

        `seen_id` is that of the call's ask, or else the origin's own. It gives -inf for its row, and inf for any other.
        """
        if not self.is_stored_as(row):
            return math.inf
        # A script or a subagent may have several asks, so the last id that was seen for it proves nothing.
        if self.tool == self.origin.tool and seen_id != self.origin.id:
            return -math.inf if seen_id == (row.request_id or row.id) else math.inf
        span = self.origin.state.time
        if not (row.asked_at and span and span.start and span.end):
            return 0
        asked_at = row.asked_at.timestamp()
        return max(span.start / 1000 - asked_at, asked_at - span.end / 1000, 0)


Delegated: TypeAlias = Mapping[str, Sequence[ParkedCall]]
"""The calls that subagents have had parked, by the id of the part that started the subagent."""


class ParkedAsk(NamedTuple):
    ask: models.PermissionAsk | models.QuestionAsk
    call: ParkedCall
    row_id: str | None
    """What the server calls it. None if this key may not see it, and so may not answer it."""
    is_in_turn: bool = True
    """False if it is in a subagent's own session, where its answer goes too."""


def parked_calls(call: models.ToolPart) -> list[ParkedCall]:
    """Return the call if it was parked, or those that were parked within its script."""
    state, metadata = call.state, call.state.metadata or {}
    if (state.error or "").startswith(NEEDS_APPROVAL) or (call.tool == "question" and metadata.get("parked") is True):
        return [ParkedCall(call.tool, state.input or {}, call)]
    inner = metadata.get("calls")
    return [
        ParkedCall(str(each.get("name")), _arguments(each.get("args")), call)
        for each in (inner if isinstance(inner, list) else ())
        if isinstance(each, dict) and str(each.get("error")).startswith(NEEDS_APPROVAL)
    ]


def late_answer(message: models.Message) -> str | None:
    """Return the text with which this message brings the answer to a parked ask."""
    if message.info.role != "user":
        return None
    texts = (part.text for part in message.parts if isinstance(part, models.TextPart) and part.synthetic)
    return next((text for text in texts if text.startswith((*LATE_DECISIONS, LATE_ANSWERS))), None)


def unanswered(messages: Iterable[models.Message], delegated: Delegated) -> list[ParkedCall]:
    """Return the calls that these messages show as parked, and bring no answer to."""
    waiting: list[ParkedCall] = []
    for message in messages:
        if waiting and (text := late_answer(message)):
            waiting = [call for call in waiting if not call.is_answered_by(text)]
        for call in tool_calls(message):
            waiting += [*parked_calls(call), *delegated.get(call.id, ())]
    return waiting


def is_kept_ask(row: models.StoredAsk) -> bool:
    """Whether the row is a permission or a question. The other kinds are about connectors."""
    return row.permission is not None or row.question is not None


def brings_refusal(message: models.Message, row: models.StoredAsk) -> bool:
    """Whether this message tells the agent that the row's permission was refused."""
    text, about = late_answer(message), row.permission
    if not (text and text.startswith(LATE_REFUSAL) and about):
        return False
    created = message.info.time.created
    is_older = created and row.asked_at and created / 1000 < row.asked_at.timestamp()
    return not is_older and _decides_on(text, about.tool or "", about.args or {})


def stored_asks(
    calls: Sequence[ParkedCall], rows: Sequence[models.StoredAsk], root: str, id_for: Callable[[models.ToolPart], str]
) -> list[ParkedAsk]:
    """Give each call its row, if it has one. A row names no call, so the closest pairs are taken first."""
    pairs = sorted(
        (call.distance_to(row, id_for(call.origin)), place, row_place)
        for place, call in enumerate(calls)
        for row_place, row in enumerate(rows)
    )
    found: dict[int, ParkedAsk] = {}
    for distance, place, row_place in pairs:
        call, row = calls[place], rows[row_place]
        is_free = place not in found and all(each.row_id != row.id for each in found.values())
        if distance <= timing.ASK_TIME_ERROR and is_free:
            found[place] = ParkedAsk(as_ask(row, root, call), call, row.id)
    return [found[place] for place in sorted(found)]


def subagents_ask(row: models.StoredAsk, origin: models.ToolPart) -> ParkedAsk:
    """Return an ask from the session that the call `origin` has started."""
    call = ParkedCall((row.permission.tool or "") if row.permission else "question", {}, origin)
    return ParkedAsk(as_ask(row, row.session_id or ""), call, row.id, is_in_turn=False)


def unlisted_ask(call: ParkedCall, ask_id: str, root: str) -> ParkedAsk:
    """Rebuild the ask from its call, for a key that may not list it."""
    if call.is_question:
        questions = [models.QuestionItem.from_dict(item) for item in call.input.get("questions") or ()]
        row = models.StoredAsk(id=ask_id, kind="question", question=models.StoredQuestion(questions=questions))
    else:
        subject = str(call.input.get("command") or call.input.get("path") or "*")
        permission = "edit" if call.tool == "write" else call.tool
        about = models.StoredPermission(tool=call.tool, permission=permission, patterns=[subject])
        row = models.StoredAsk(id=ask_id, kind="permission", permission=about)
    return ParkedAsk(as_ask(row, root, call), call, None)


def as_ask(
    row: models.StoredAsk, root: str, call: ParkedCall | None = None
) -> models.PermissionAsk | models.QuestionAsk:
    """Return the ask as the runtime showed it while it was live."""
    ask_id = row.request_id or row.id
    tool = models.ToolRef(message_id=call.origin.message_id, call_id=call.origin.call_id) if call else None
    if (about := row.permission) is None:
        questions = row.question.questions if row.question else []
        return models.QuestionAsk(id=ask_id, session_id=root, questions=questions, tool=tool)
    return models.PermissionAsk(
        id=ask_id,
        session_id=root,
        permission=about.permission,
        patterns=about.patterns,
        always=["*"],
        metadata=(call.input if call else None) or about.args,
        tool=tool,
    )


def _decides_on(text: str, tool: str, arguments: Mapping[str, Any]) -> bool:
    if named := NAMED_CALL.match(text):
        return named[1] == tool and _quotation(tool, arguments) in text
    return text.startswith(LATE_DECISIONS)


def _quotation(tool: str, arguments: Mapping[str, Any]) -> str:
    command, path = arguments.get("command"), arguments.get("path")
    if tool == "bash" and isinstance(command, str):
        return f"`{command}`" if len(command) < LONGEST_QUOTATION else f"`{command[:LONGEST_QUOTATION]}"
    # The server quotes a path relative to the workspace, however the model wrote it.
    return posixpath.basename(posixpath.normpath(path)) if isinstance(path, str) else ""


def _arguments(text: object) -> dict[str, Any]:
    """A script's record of a call has its arguments as JSON, which is cut if it is long."""
    try:
        value = json.loads(str(text))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _question_texts(questions: object) -> list[str]:
    items = questions if isinstance(questions, list) else ()
    return [str(item.get("question")) for item in items if isinstance(item, dict)]
