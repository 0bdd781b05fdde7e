# Generated from beeuni/_async/resources/woken.py by `make generate`. Do not edit.
"""Leaves a sandbox as it was found: one that a call woke only because it had to is stopped again."""

from __future__ import annotations

from ..http.transport import Transport
from ..sandbox.owed import LATE_REQUEST, LONGEST, Owed
from ..sandbox.owner import SandboxRef
from .stopping import OwedStop, may_be_running, stop_for_good


class WokenStop(Owed):
    """One for each session handle. Each of its blocks and calls enters this, and the last to leave makes the stop."""

    _sandbox: SandboxRef

    def __init__(self, http: Transport, creators_stop: OwedStop | None) -> None:
        super().__init__(http)
        self._creators_stop = creators_stop
        self._was_entered = False
        self._users = 0

    @property
    def is_watching(self) -> bool:
        """Whether it is worth a request to learn that the sandbox is off. Without `with`, a handle stops nothing."""
        is_owed_anyway = self.is_owed or (self._creators_stop is not None and self._creators_stop.is_owed)
        return self._was_entered and not is_owed_anyway

    def on_waking(self, sandbox: SandboxRef) -> None:
        """A call is about to wake the sandbox."""
        if self.is_watching:
            self._sandbox = sandbox
            self._owe()

    def on_block(self) -> None:
        self._was_entered = True

    def __enter__(self) -> None:
        if stopping := self._attempt:  # or else this call would wake the sandbox again, unseen
            stopping.wait(LONGEST)
        with self._lock:
            self._users += 1

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._lock:
            self._users = max(self._users - 1, 0)
            is_last = self._users == 0
        if is_last:
            self.finish(error)

    def _describe(self, failure: Exception | None) -> str:
        return may_be_running(self._sandbox.ids[1], failure)

    def _pay(self, http: Transport) -> None:
        quiet_at = http.clock.now() + (LATE_REQUEST if self._was_cut_short else 0)
        stop_for_good(http, self._sandbox, unless_busy=True, has_first_prompt=False, quiet_at=quiet_at)
