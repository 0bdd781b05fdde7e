"""Sums what the model's replies have used, at a cost that does not grow with their number."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from attrs import Factory, frozen

from beeuni_client import models

from ...turns import Usage
from .messages import is_complete, is_step, is_under_same_prompt, tool_calls

# The newest replies still change, so they are summed anew each time.
OPEN_REPLIES = 2


@frozen
class Tally:
    usage: Usage = Factory(Usage)
    steps_begun: int = 0
    unpriced: int = 0
    """How many finished replies have tokens and no cost, which only the server's bill can then show."""
    unreported: int = 0
    """How many have neither, and did not fail. Some providers report no usage."""

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            usage=self.usage + other.usage,
            steps_begun=self.steps_begun + other.steps_begun,
            unpriced=self.unpriced + other.unpriced,
            unreported=self.unreported + other.unreported,
        )


def tally_of(reply: models.MessageInfo, *, was_retried: bool = False) -> Tally:
    """A request that failed, or that the runtime made again, is no step. What it used still counts."""
    tokens = reply.tokens or models.Tokens()
    has_tokens = bool(tokens.input or tokens.output or tokens.reasoning)
    is_counted = is_step(reply) and not was_retried and (has_tokens or not reply.error)
    usage = Usage(
        input_tokens=int(tokens.input or 0),
        output_tokens=_output_without_reasoning(tokens),
        reasoning_tokens=int(tokens.reasoning or 0),
        cache_read_tokens=int((tokens.cache and tokens.cache.read) or 0),
        cache_write_tokens=int((tokens.cache and tokens.cache.write) or 0),
        cost=reply.cost or 0.0,
        steps=int(is_counted and is_complete(reply)),
    )
    lacks_cost = is_complete(reply) and not reply.cost
    return Tally(
        usage=usage,
        steps_begun=int(is_counted),
        unpriced=int(lacks_cost and has_tokens),
        unreported=int(lacks_cost and is_counted and not has_tokens),
    )


def _output_without_reasoning(tokens: models.Tokens) -> int:
    """OpenCode keeps the two apart, and sends a `total`. pi sends none, and counts reasoning as output too."""
    overlap = (tokens.reasoning or 0) if tokens.total is None else 0
    return int(max((tokens.output or 0) - overlap, 0))


def followed_without_a_call(messages: list[models.Message]) -> Iterator[models.MessageInfo]:
    """Yield the steps after which the model was called again under the same prompt, though they called no tool."""
    steps = (message for message in messages if is_step(message.info))
    for step, following in pairwise(steps):
        if is_under_same_prompt(following, step) and not tool_calls(step):
            yield step.info


class Replies:
    """The newest state of each reply to one prompt."""

    def __init__(self) -> None:
        self._infos: list[models.MessageInfo] = []
        self._places: dict[str, int] = {}
        self._repeated: set[str] = set()
        self._sum = Tally()
        self._summed = 0
        """How many of the first replies are in `_sum`."""

    def note(self, reply: models.MessageInfo) -> None:
        """Events and reads overtake each other, so a finished reply is not replaced by an open one."""
        place = self._places.setdefault(reply.id, len(self._infos))
        if place == len(self._infos):
            return self._infos.append(reply)
        known = self._infos[place]
        if known is reply or (is_complete(known) and not is_complete(reply)):
            return
        self._infos[place] = reply
        if place < self._summed and known != reply:
            self._sum_anew()

    def note_repeated(self, reply: models.MessageInfo) -> None:
        """The model was called again after this reply. On pi, which marks none, that shows a retry."""
        if reply.id not in self._repeated:
            self._repeated.add(reply.id)
            if self._places[reply.id] < self._summed:
                self._sum_anew()

    def total(self) -> Tally:
        settled = self._infos[self._summed : -OPEN_REPLIES]
        self._sum = sum(map(self._tally, settled), self._sum)
        self._summed += len(settled)
        return sum(map(self._tally, self._infos[self._summed :]), self._sum)

    def total_between(self, since: float, until: float) -> Tally:
        def is_within(reply: models.MessageInfo) -> bool:
            return since <= (reply.time.created or since) < until

        if until == float("inf") and is_within(self._infos[0]) and is_within(self._infos[-1]):
            return self.total()
        return sum(map(self._tally, filter(is_within, self._infos)), Tally())

    def _tally(self, reply: models.MessageInfo) -> Tally:
        return tally_of(reply, was_retried=reply.id in self._repeated and is_complete(reply) and reply.finish is None)

    def _sum_anew(self) -> None:
        self._sum = Tally()
        self._summed = 0
