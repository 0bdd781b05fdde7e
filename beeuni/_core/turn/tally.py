"""Sums what the model's replies have used, at a cost that does not grow with their number."""

from __future__ import annotations

from attrs import Factory, frozen

from beeuni_client import models

from ...turns import Usage
from .messages import is_complete, is_step

# The newest replies still change, so they are summed anew each time.
OPEN_REPLIES = 2


@frozen
class Tally:
    usage: Usage = Factory(Usage)
    steps_begun: int = 0
    unpriced: int = 0
    """How many finished replies have tokens and no cost, which only the server's bill can then show."""

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.usage + other.usage, self.steps_begun + other.steps_begun, self.unpriced + other.unpriced)


def tally_of(reply: models.MessageInfo) -> Tally:
    tokens = reply.tokens or models.Tokens()
    has_tokens = bool(tokens.input or tokens.output or tokens.reasoning)
    usage = Usage(
        input_tokens=int(tokens.input or 0),
        output_tokens=int(tokens.output or 0),
        reasoning_tokens=int(tokens.reasoning or 0),
        cache_read_tokens=int((tokens.cache and tokens.cache.read) or 0),
        cache_write_tokens=int((tokens.cache and tokens.cache.write) or 0),
        cost=reply.cost or 0.0,
        steps=int(is_step(reply) and is_complete(reply) and (has_tokens or not reply.error)),
    )
    return Tally(usage, int(is_step(reply)), int(is_complete(reply) and has_tokens and not reply.cost))


class Replies:
    """The newest state of each reply to one prompt."""

    def __init__(self) -> None:
        self._infos: list[models.MessageInfo] = []
        self._places: dict[str, int] = {}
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
            self._sum = Tally()
            self._summed = 0

    def total(self) -> Tally:
        settled = self._infos[self._summed : -OPEN_REPLIES]
        self._sum = sum(map(tally_of, settled), self._sum)
        self._summed += len(settled)
        return sum(map(tally_of, self._infos[self._summed :]), self._sum)

    def total_between(self, since: float, until: float) -> Tally:
        def is_within(reply: models.MessageInfo) -> bool:
            return since <= (reply.time.created or since) < until

        if until == float("inf") and is_within(self._infos[0]) and is_within(self._infos[-1]):
            return self.total()
        return sum(map(tally_of, filter(is_within, self._infos)), Tally())
