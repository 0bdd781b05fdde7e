"""Reads a turn's answer and its ending from its messages. It needs no runtime, so a saved transcript will do."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from itertools import takewhile, zip_longest

from attrs import Factory, define

from beeuni_client import models

from . import ending as endings
from .ending import ABORTED, ANSWERED, DECLINED, EMPTY, WITHDRAWN, Ending
from .harness import Harness
from .messages import (
    PLACEHOLDER,
    compaction_request,
    is_complete,
    is_step,
    is_under_same_prompt,
    repair_of,
    reported_subagents,
    tool_calls,
)
from .parked import late_answer

# The runtime's words for a refusal. One that gives feedback lets the model go on.
REFUSAL = re.compile(
    r"(?:Error: )?The user (?:dismissed this question|rejected permission to use this specific tool call( with)?)"
)
# A continuation may open with a few of the same characters by chance.
SHORTEST_REPEATED_OPENING = 10
DECISIVE_FIELDS = ("id", "role", "parentID", "finish", "error", "summary")


@define
class Answer:
    latest: str = ""
    """The text of the last step that has any."""
    steps: list[models.Message] = Factory(list)
    """The steps that it comes from."""
    finished: list[str] = Factory(list)
    """The answers before it, after each of which the runtime called the model again, unasked."""
    abandoned: set[str] = Factory(set)
    """The parts that the model has written again since."""
    nudges: set[str] = Factory(set)
    """The runtime's own prompts after a finished answer. What the model says to them is no part of the turn's text."""

    @property
    def texts(self) -> list[str]:
        return [*self.finished, self.latest] if self.latest else self.finished

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


def answer_of(messages: list[models.Message]) -> Answer:
    """Return the text of the last step that has any, joined to the cut-off steps that it continues.

    An answer that is known to have been finished is kept, if only the runtime has had the model go on after it.
    """
    work = _without_nudges(messages)
    answer = Answer(nudges={message.info.id for message in messages} - {message.info.id for message in work})
    steps = [message for message in work if is_step(message.info)]
    standing = _without_failed_extra_steps(steps)
    answer.abandoned.update(part.id for step in steps[len(standing) :] for part in _prose(step))
    is_cut = False
    for step, following in zip_longest(standing, standing[1:]):
        abandoned = _abandoned_parts(step, following)
        answer.abandoned |= abandoned
        text = "".join(part.text for part in _texts(step) if part.id not in abandoned)
        _add_text(answer, step, text, follows_cut=is_cut)
        if text.strip() or tool_calls(step):
            is_cut = step.info.finish in ("unknown", "length") and not tool_calls(step)
        if following and _is_extra_step(following, step):
            answer.finished = answer.texts
            answer.latest = ""
    return answer


def _add_text(answer: Answer, step: models.Message, text: str, *, follows_cut: bool) -> None:
    if follows_cut and text and not _starts_over(answer.latest, text):
        answer.latest += text
        answer.steps.append(step)
    elif text.strip():
        if follows_cut:
            answer.abandoned.update(part.id for cut in answer.steps for part in _texts(cut))
        if answer.steps and not is_under_same_prompt(step, answer.steps[-1]):
            answer.finished = []  # it answers something new, such as a repair
        answer.latest = text
        answer.steps = [step]


def ending_of(messages: list[models.Message], harness: Harness) -> Ending | None:
    """Return how the turn ended if nothing follows `messages`, or None if they stop short of any ending."""
    if messages[0].text == PLACEHOLDER:
        return WITHDRAWN
    if (error := messages[-1].info.error) and ending_for(error) == ABORTED:
        return ABORTED
    work = _without_failed_extra_steps(_without_nudges(messages))
    last = next((m for m in reversed(work) if m.info.summary is not True and not compaction_request(m)), work[-1])
    if _has_lost_content(last):
        return endings.unreadable(last.info.id)
    ending = _step_ending(last, harness) if is_step(last.info) else None
    if ending == ANSWERED:
        return _check_answer(work)
    if last is work[-1] or last.info.error:
        return ending
    return ending_for(error) if (error := work[-1].info.error) else None  # a compaction follows it


def ending_for(error: models.AgentError) -> Ending:
    message = error.data.message if error.data and isinstance(error.data.message, str) else ""
    if error.name == "MessageAbortedError":
        return ABORTED
    if REFUSAL.match(message):  # an ask of the runtime's own, such as `doom_loop`, has no tool call to fail
        return DECLINED
    reason = f"{error.name}: {message}" if message else error.name
    if error.name == "MessageOutputLengthError":
        return endings.too_long(reason)
    status = error.data.status_code if error.data else None
    return endings.failed(reason, status if isinstance(status, int) else None)


def _step_ending(step: models.Message, harness: Harness) -> Ending | None:
    info = step.info
    if not is_complete(info):
        return None
    if info.error:
        return ending_for(info.error)
    if info.finish == "length":
        return endings.OUTPUT_LIMIT
    if info.finish in ("content-filter", "error"):
        return endings.failed(f"the model stopped with {info.finish!r}")
    feedback = {bool(found[1]) for call in tool_calls(step) if (found := REFUSAL.match(call.state.error or ""))}
    if feedback == {True, False}:
        return endings.DECLINED_TWICE
    if feedback == {False} and harness.refusal_ends_turn:
        return DECLINED
    if info.finish is None and (_attempts(step) or (harness.sends_finish and not step.text)):
        return endings.ABORTED_UNMARKED
    return ANSWERED if _is_conclusion(step) else None


def _is_conclusion(step: models.Message) -> bool:
    """Whether the model chose to stop after this step."""
    info = step.info
    if not is_step(info) or not is_complete(info) or info.error:
        return False
    if info.finish is None:
        return bool(not tool_calls(step) and not _attempts(step))
    # Some providers say "stop" after a call. Text after it shows a tool that the provider ran itself.
    content = [part for part in step.parts if isinstance(part, models.TextPart | models.ToolPart)]
    is_stop = info.finish not in ("tool-calls", "unknown", "length", "content-filter", "error")
    return is_stop and not (content and isinstance(content[-1], models.ToolPart))


def _check_answer(work: list[models.Message]) -> Ending:
    answer = answer_of(work)
    steps = [message for message in work if is_step(message.info)]
    for step in reversed(steps):
        if _has_lost_content(step):
            return endings.unreadable(step.info.id)
        if answer.steps and step is answer.steps[0]:
            break
    if answer.steps and answer.steps[-1].info.finish == "length" and not tool_calls(answer.steps[-1]):
        return endings.NOT_CONTINUED
    return ANSWERED if answer.text or any(map(tool_calls, steps)) else EMPTY


def _without_nudges(messages: list[models.Message]) -> list[models.Message]:
    """Leave out what the runtime adds when it compacts after a finished answer, unless the model goes back to work."""
    work: list[models.Message] = []
    nudge: list[models.Message] = []
    for message in messages:
        if nudge and (reported_subagents(message) or repair_of(message) or late_answer(message)):
            nudge = []
        elif nudge and (tool_calls(message) or is_under_same_prompt(message, work[-1])):
            work, nudge = work + nudge, []
        begins_nudge = compaction_request(message) and work and _is_conclusion(work[-1]) and any(map(_has_text, work))
        (nudge if nudge or begins_nudge else work).append(message)
    return work


def _without_failed_extra_steps(messages: list[models.Message]) -> list[models.Message]:
    """A finished answer stands if the model fails when it is called again, unless it had gone back to work."""
    error = messages[-1].info.error if messages else None
    if error is None or ending_for(error) == ABORTED:
        return messages
    for index in reversed(range(len(messages) - 1)):
        if tool_calls(messages[index + 1]):
            break
        if _is_extra_step(messages[-1], messages[index]):
            return messages[: index + 1]
    return messages


def _is_extra_step(later: models.Message, step: models.Message) -> bool:
    """Whether the runtime called the model again, though it had finished its answer with `step`."""
    is_finished = step.info.finish == "stop" and not tool_calls(step)
    return is_finished and step.info.parent_id is not None and is_under_same_prompt(later, step)


def _abandoned_parts(step: models.Message, following: models.Message | None) -> set[str]:
    """Return the text and reasoning that the runtime did not pass back to the model when it called it again."""
    prose = _prose(step)
    info, attempts = step.info, _attempts(step)
    if following and not is_complete(info):
        return {part.id for part in prose if not has_ended(part)} | _before_last_attempt(step, attempts)
    if following and (info.error or (info.finish is None and attempts) or _retries(following, step)):
        return {part.id for part in prose}
    return _before_last_attempt(step, attempts)


def _retries(later: models.Message, step: models.Message) -> bool:
    """Whether `step` was cut off. pi marks no such step, so each that is not known to be finished is taken for one."""
    return is_under_same_prompt(later, step) and step.info.finish is None and not tool_calls(step)


def _attempts(step: models.Message) -> list[int]:
    """Return where in the step each call to the model begins. Only OpenCode marks that."""
    return [index for index, part in enumerate(step.parts) if isinstance(part, models.StepStartPart)]


def _before_last_attempt(step: models.Message, attempts: list[int]) -> set[str]:
    earlier = step.parts[: attempts[-1]] if attempts else []
    return {part.id for part in earlier if isinstance(part, models.TextPart | models.ReasoningPart)}


def _starts_over(cut: str, text: str) -> bool:
    """Whether `text` opens as `cut` did. An opening that recurs in `cut`, as in a list, proves nothing."""
    cut = cut.strip()
    pairs = zip(cut, text.lstrip(), strict=False)
    opening = "".join(pair[0] for pair in takewhile(lambda pair: pair[0] == pair[1], pairs))
    if opening.startswith(("{", "[")) and _is_json(text):  # no continuation is whole by itself
        return True
    return opening == cut or (len(opening) >= SHORTEST_REPEATED_OPENING and cut.count(opening) == 1)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def has_ended(part: models.TextPart | models.ReasoningPart) -> bool:
    return part.time is not None and part.time.end is not None


def _prose(step: models.Message) -> list[models.TextPart | models.ReasoningPart]:
    return [part for part in step.parts if isinstance(part, models.TextPart | models.ReasoningPart)]


def _texts(step: models.Message) -> list[models.TextPart]:
    return [part for part in step.parts if isinstance(part, models.TextPart) and not (part.synthetic or part.ignored)]


def _has_text(message: models.Message) -> bool:
    return is_step(message.info) and bool(message.text.strip())


def _has_lost_content(message: models.Message) -> bool:
    """Whether a piece of a step that could not be read may be text, or may say how the step ended."""
    if not is_step(message.info):
        return False
    lost = (part for part in message.parts if isinstance(part, models.UnknownPart) and str(part.type) == "unreadable")
    return any(_may_matter(part.additional_properties.get("raw"), message) for part in lost)


def _may_matter(raw: object, message: models.Message) -> bool:
    if not isinstance(raw, Mapping):
        return True
    if not isinstance(info := raw.get("info"), Mapping):
        return not isinstance(raw.get("type"), str) or raw["type"] == "text"
    kept = message.info.to_dict()
    return not isinstance(raw.get("parts"), list) or any(
        info.get(name) is not None and name not in kept for name in DECISIVE_FIELDS
    )
