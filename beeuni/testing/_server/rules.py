"""The faults that are armed."""

from fnmatch import fnmatchcase
from typing import Any, Literal, TypeVar

from attrs import define

from ..script import Gate


@define(eq=False)
class Rule:
    pattern: str
    times: int | None
    skip: int


@define(eq=False)
class RequestRule(Rule):
    after: bool
    wait: float | Gate = 0
    drop: bool = False
    reply: tuple[int, Any, dict[str, str]] | None = None


@define(eq=False)
class EventRule(Rule):
    action: Literal["cut", "tear", "silence", "swallow"]


R = TypeVar("R", bound=Rule)


class Rules:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.requests: list[RequestRule] = []
        self.events: list[EventRule] = []
        self.replace_ids = False
        self.delivery_errors: list[str] = []
        self.boot_errors: list[str] = []
        self.boot_wait: float | Gate = 0
        self.stop_wait: float | Gate = 0
        self.setup_wait: float | Gate = 0
        self.setup_errors: list[str] = []
        self.lost_reports = 0


def take(rules: list[R], name: str) -> R | None:
    """Return the first rule that hits `name`, and count the hit."""
    for rule in rules:
        if rule.times == 0 or not fnmatchcase(name, rule.pattern):
            continue
        if rule.skip:
            rule.skip -= 1
            continue
        if rule.times is not None:
            rule.times -= 1
        if rule.times == 0:
            rules.remove(rule)
        return rule
    return None
