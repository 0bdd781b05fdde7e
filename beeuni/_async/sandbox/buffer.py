"""The events that one subscriber of a sandbox's stream has not read yet."""

from __future__ import annotations

import json
import threading
from collections.abc import Sequence

from beeuni_client import models

from ..._concurrency.tasks import Signal, Wakeup
from ..._core.stream.decode import are_deltas
from ...types import Clock

# Once every subscriber has this much, reading pauses, and the socket's flow control holds the server back.
FULL_CHARACTERS = 2**18
# A subscriber that falls this far behind the others misses events, and gets a gap.
MOST_CHARACTERS = 2**23


class AsyncEventBuffer:
    """Holds the data of each frame. Building many events in one loop is faster than each between two reads."""

    def __init__(self, clock: Clock, *, is_optional: bool) -> None:
        self.is_optional = is_optional
        """Whether the subscriber can do without events, as a turn can. The stream never gives up on such a one."""
        self.wants_deltas = True
        """If not, deltas wake nobody. They wait for the next other event, and are then decoded in one go."""
        self.catches_up = False
        """Whether it begins with the frames of the text that is being written."""
        self.opened = Signal()
        """Set once no event can be missed without a gap."""
        self.heard_at = clock.now()
        self.is_ended = False
        self.failure: Exception | None = None
        self.size = 0
        self._clock = clock
        self._frames: list[str] = []
        self._has_missed = False
        self._arrived = Wakeup()
        self._lock = threading.Lock()

    @property
    def has_frames(self) -> bool:
        return bool(self._frames)

    def put(self, frames: Sequence[str], size: int, now: float) -> None:
        with self._lock:
            if self.size > MOST_CHARACTERS:
                self._has_missed = True
                return
            self._frames += frames
            self.size += size
            self.heard_at = now
        can_wait = not self.wants_deltas and self.size < FULL_CHARACTERS // 4 and are_deltas(frames)
        # `take` clears the signal before it looks at the frames, so it cannot miss these.
        if not can_wait:
            self._arrived.set()

    def wake(self) -> None:
        """End the wait in `take`, or else the next one."""
        self.put([""], 0, self._clock.now())

    def begin(self, frames: Sequence[str]) -> None:
        """Take the first frames of a connection, after a gap if the subscriber was open before."""
        self.put([self._gap(), *frames] if self.opened.is_set() else frames, 0, self._clock.now())
        self.opened.set()

    def end(self, failure: Exception | None = None) -> None:
        """No more will come from this stream."""
        self.is_ended, self.failure = True, self.failure or failure
        self.opened.set()
        self._arrived.set()

    async def take(self, timeout: float | None) -> list[str]:
        """Return all that has arrived, waiting up to `timeout` for the first frame."""
        self._arrived.clear()
        if not self._frames and not self.is_ended and timeout != 0:
            await self._arrived.wait(timeout)
        if self.is_ended:
            self._arrived.set()  # for any other thread that waits here
        with self._lock:
            taken, self._frames, self.size = self._frames, [], 0
            if self._has_missed:
                taken.append(self._gap())
                self._has_missed, self.heard_at = False, self._clock.now()
        return taken

    def _gap(self) -> str:
        return json.dumps(
            models.StreamGapEvent(properties=models.Gap(seconds=self._clock.now() - self.heard_at)).to_dict()
        )
