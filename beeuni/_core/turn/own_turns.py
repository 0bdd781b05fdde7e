"""What a client's own turns show of a session, which saves the reads before a first prompt and around a stop."""

from __future__ import annotations

import math

from . import timing


class OwnTurns:
    def __init__(self) -> None:
        self._unfinished: set[str] = set()
        """The keys of the prompts that this client has sent, and has not seen to their end."""
        self._created_at = self._ended_at = -math.inf
        self._has_seen_all = False
        """Whether this client has followed every turn so far, and none of them had a subagent."""
        self._was_alone = False
        """Whether nothing has followed the session's creation, or the last turn that this client saw to its end."""
        self._newest: str | None = None

    def on_created_empty(self, now: float) -> None:
        self._created_at = now
        self._has_seen_all = self._was_alone = True

    def on_sent(self, key: str, after_message_id: str | None) -> None:
        self._unfinished.add(key)
        self._created_at = -math.inf
        self._was_alone = False
        self._has_seen_all &= after_message_id == self._newest

    def on_ended(self, key: str, newest: str | None, now: float, *, is_alone: bool) -> None:
        """`is_alone` says that the turn had no subagent, and that no other turn's message has come since its prompt."""
        self._has_seen_all &= is_alone and key in self._unfinished
        self._unfinished.discard(key)
        self._was_alone = is_alone
        self._newest = newest
        self._ended_at = now

    def is_new(self, now: float) -> bool:
        """Whether the session can have no message and no prompt yet."""
        return now - self._created_at < timing.JUST_NOW

    def has_just_ended(self, now: float) -> bool:
        """Whether the last of this client's prompts has just had its turn."""
        return not self._unfinished and now - self._ended_at < timing.JUST_NOW

    def rules_out_others(self, newest: str | None, now: float) -> bool:
        """Whether no turn can be under way in a conversation whose newest message is this."""
        return self._was_alone and newest == self._newest and (newest is None or self.has_just_ended(now))

    def rules_out_subagents(self, now: float) -> bool:
        return self._has_seen_all and (self.is_new(now) or self.has_just_ended(now))
