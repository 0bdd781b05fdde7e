"""Which messages of the transcript make up a turn."""

from __future__ import annotations

from functools import cached_property

from attrs import Factory, define

from beeuni_client import models

from .answer import ending_of
from .ending import ANSWERED, EMPTY
from .harness import Harness
from .messages import (
    compaction_request,
    is_complete,
    is_recovery,
    is_step,
    is_typed,
    repair_of,
    reported_subagents,
    unreported_subagents,
)
from .parked import Delegated, late_answer, unanswered
from .resume import may_be_resumed


@define(slots=False)
class TurnMessages:
    messages: list[models.Message] = Factory(list)
    """The prompt's message and all that belongs to it. Empty until the prompt is found."""
    later: list[models.Message] = Factory(list)
    """Other turns' messages after the last of those."""
    merged: set[str] = Factory(set)
    """Other prompts that the runtime has put into the same turn. Their messages count as the turn's."""

    @property
    def overtaken(self) -> bool:
        """Whether the agent has gone on to another prompt, which proves that it is not at work on this one."""
        return any(message.info.role == "assistant" for message in self.later)

    @cached_property
    def ids(self) -> set[str]:
        return {message.info.id for message in self.messages} | self.merged

    @property
    def background_subagents(self) -> set[str]:
        """Those that have yet to report."""
        return unreported_subagents(self.messages)

    def lacks(self, step_id: str | None) -> bool:
        """Whether events have shown this step, and the transcript does not yet."""
        return step_id is not None and all(message.info.id != step_id for message in reversed(self.messages))

    @property
    def last_step(self) -> models.Message | None:
        return next((message for message in reversed(self.messages) if is_step(message.info)), None)


def find_turn(
    transcript: list[models.Message],
    own: set[str],
    merged: set[str],
    others: set[str],
    harness: Harness,
    delegated: Delegated,
) -> TurnMessages:
    """`own` holds the ids that the prompt's message has had, and `others` those of other prompts."""
    turn = TurnMessages(merged=merged)
    own = own | turn.merged
    owned: dict[str | None, bool] = {}
    inside = False
    for message in transcript:
        info = message.info
        if info.role == "assistant":
            ours = owned.get(info.parent_id, inside)
        elif info.id in own or ((repair := repair_of(message)) and repair.prompt_id in own):
            ours = owned[info.id] = inside = True
        elif not message.parts:
            continue  # its parts are stored a moment later, and only they tell what it is
        else:
            may_continue = inside and not (info.id in others and is_typed(message))
            inside = _is_awaited(turn.messages, message, harness, delegated) or (
                may_continue and _continues(turn.messages, message, harness)
            )
            ours = owned[info.id] = inside
        if ours:
            turn.messages.append(message)
            turn.later.clear()
        elif turn.messages:
            turn.later.append(message)
    return turn


def _is_awaited(turn: list[models.Message], message: models.Message, harness: Harness, delegated: Delegated) -> bool:
    """Whether it brings a subagent's report or a late answer that the turn waits for. Others may have run meanwhile."""
    if text := late_answer(message):
        is_due = any(call.is_answered_by(text) for call in unanswered(turn, delegated))
    else:
        reported = reported_subagents(message)
        is_due = bool(reported and reported & unreported_subagents(turn))
    return is_due and ending_of(turn, harness) in (None, ANSWERED, EMPTY)


def _continues(turn: list[models.Message], message: models.Message, harness: Harness) -> bool:
    """Whether a user message that directly follows the turn's messages carries the turn on."""
    last = turn[-1]
    if request := compaction_request(message):
        return bool(request.auto)
    request = compaction_request(turn[-2]) if len(turn) > 2 and not last.info.error else None
    if request and harness.prompts_after_compaction and not reported_subagents(message):
        # After an overflow the runtime repeats the last prompt, in place of a message in its own words.
        prompts = (earlier.text for earlier in turn if is_typed(earlier))
        if not is_typed(message) or (request.overflow and message.text.startswith(tuple(prompts))):
            return True
    if is_recovery(message):
        return ending_of(turn, harness) is None or (harness.server_resumes and may_be_resumed(last))
    # Any other message of the runtime's joins the work that is under way. An open step may yet prove to be the last.
    return not is_typed(message) and is_complete(last.info) and ending_of(turn, harness) is None
