"""Commands that need a sandbox leave it as they found it, since it is billed while it runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from beeuni import Session

from ._terminal import note
from ._visit import stop_unless_busy


def is_off(session: Session) -> bool:
    return session.get().status in ("stopped", "completed", "failed")


@contextmanager
def awake(session: Session, keep: bool, *, may_stay_off: bool = False) -> Iterator[None]:
    """Stop the sandbox after the block, if it was off before."""
    if keep or not is_off(session):
        yield
        return
    if not may_stay_off:
        note("[sandbox] starting for this call; --keep leaves it running")
    try:
        yield
    finally:
        stop_unless_busy(session, sys.exception())  # someone may have begun a turn meanwhile
