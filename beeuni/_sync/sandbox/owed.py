# Generated from beeuni/_async/sandbox/owed.py by `make generate`. Do not edit.
"""Clean-up that is owed however a block or a call is left, since to skip it would cost money."""

from __future__ import annotations

import atexit
import os
import sys
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar, Self

from attrs import evolve

from ..._concurrency.cancellation import Cancellation
from ..._concurrency.deadline import Patience
from ..._concurrency.threads import BLOCKS_THREADS, Signal, Worker, insist
from ..._core.http import failures, retry
from ..._core.http.priority import Priority
from ...errors import ApiError, ClientClosedError, NotFoundError, TurnTimeoutError
from ..http.transport import Transport

PATIENCE = 30.0
"""For how long it is retried."""
LONGEST = 300.0
"""Bounds it, with any waits for a boot and for the power-off."""
LATE_REQUEST = 1.0
"""How long after its caller gave up a request may still reach the server."""

_in_process: weakref.WeakSet[Owed] = weakref.WeakSet()


class Owed(ABC):
    """Whoever comes first does the work: the block's exit, the client's `close()`, or the interpreter's exit."""

    ends_a_turn: ClassVar[bool] = False
    """Whether it must come before the stops, which leave a sandbox with a turn running."""

    def __init__(self, http: Transport) -> None:
        self._http = http
        self._was_cut_short = False
        """Whether the caller may have left a request on its way."""
        self._failure: Exception | None = None
        self._has_told = False
        self._attempt: Signal | None = None
        """Is set when the attempt under way ends."""
        self._lock = threading.Lock()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @abstractmethod
    def _pay(self, http: Transport) -> None:
        """Do the work. It must be safe to repeat."""

    @abstractmethod
    def _describe(self, failure: Exception | None) -> str:
        """Say what is left if the work has failed, or was interrupted."""

    @property
    def is_owed(self) -> bool:
        """A forked child owes nothing of its parent's."""
        return self._http.owed_stops.get(self) == os.getpid()

    def falls_to(self, closed: Transport) -> bool:
        """Whether it is owed by that client, or by one that came from it."""
        return self._http.cancellation.follows(closed.cancellation)

    def release(self) -> None:
        """Nothing is owed any more."""
        self._http.owed_stops.pop(self, None)

    def finish(self, cause: BaseException | None) -> None:
        """Do the work. A failure is reported, and never raised: it would cost the block its result or its error."""
        if not self.is_owed:
            return
        is_interrupt = cause is not None and not isinstance(cause, Exception)
        self._was_cut_short = is_interrupt or isinstance(cause, ClientClosedError | TurnTimeoutError)
        try:
            insist(self.settle)
        finally:
            self.tell_if_unsettled(sys.exception() or cause)

    def settle(self) -> None:
        """Make an attempt, or wait for the one under way."""
        while self.is_owed:
            with self._lock:
                other = self._attempt
                attempt = self._attempt = other or Signal()
            if other is None:
                try:
                    failure = self._try()
                finally:
                    self._attempt = None
                    attempt.set()
                if isinstance(failure, ApiError):
                    self._http.report(failure)
                return
            if not other.wait(LONGEST):  # its event loop no longer runs
                return

    def tell_if_unsettled(self, error: BaseException | None) -> None:
        """Tell the caller, who is leaving with `error`, of work that has failed or was dropped."""
        if self.is_owed and not self._has_told:
            self._has_told = True
            if self._failure is None:
                retry.log.warning("%s", self._describe(None))
            if error:
                error.add_note(self._describe(self._failure))

    def _owe(self) -> None:
        self._failure = None
        self._has_told = False
        self._http.owed_stops[self] = os.getpid()
        _in_process.add(self)

    def _try(self) -> Exception | None:
        client = self._http
        self._was_cut_short |= client.cancellation.is_cancelled
        http = evolve(client, cancellation=Cancellation()).within(Patience(LONGEST)).with_priority(Priority.STOP)
        self._failure = None
        try:
            with suppress(NotFoundError):
                http.retry(partial(self._pay, http), retry.Backoff(http.clock, PATIENCE))
        except Exception as failure:  # such as that of a user's `http_client` that they have closed
            self._failure = failure
            retry.log.warning("%s", self._describe(failure))
        is_last_chance = client.cancellation.root.is_cancelled
        if is_last_chance:
            client.pools.close()  # the work may have opened it again
        if self._failure is None or is_last_chance:
            self.release()
        return self._failure

    @staticmethod
    def _on_exit() -> None:
        """Python ends daemon threads without leaving their blocks. An event loop cannot be relied on to run now."""
        owed = [each for each in list(_in_process) if each.is_owed and not each._has_told]
        if BLOCKS_THREADS and owed:
            threading.excepthook = partial(_unless_closed, threading.excepthook)
            for each in owed:
                each._http.cancellation.root.cancel(failures.client_closed)  # or its threads would start more
            finish: Callable[[], object] = partial(_finish_all, owed)
            finish()
        for each in owed:
            each.tell_if_unsettled(None)


def finish_owed(http: Transport) -> None:
    """Do what a client that is closing still owes."""
    _finish_all(each for each in http.owed_stops.copy() if each.falls_to(http))


def _finish_all(candidates: Iterable[Owed]) -> None:
    """Do what these still owe, side by side."""
    owed = [each for each in candidates if each.is_owed]

    def settle_all() -> None:
        _side_by_side([each for each in owed if each.ends_a_turn])
        _side_by_side([each for each in owed if not each.ends_a_turn])

    if owed:
        try:
            insist(settle_all)
        finally:
            for each in owed:
                each.tell_if_unsettled(sys.exception())


def _unless_closed(report: Callable[[threading.ExceptHookArgs], object], failure: threading.ExceptHookArgs) -> None:
    """A daemon thread ends in silence at exit. If it were still writing to stderr then, Python would crash."""
    if not isinstance(failure.exc_value, ClientClosedError):
        report(failure)


def _side_by_side(owed: list[Owed]) -> None:
    workers = []
    for each in owed:
        try:
            workers.append(Worker(each.settle))
        except RuntimeError:  # Python starts no thread once it is exiting
            each.settle()
    for worker in workers:
        worker.join()


atexit.register(Owed._on_exit)
