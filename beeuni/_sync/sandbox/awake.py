# Generated from beeuni/_async/sandbox/awake.py by `make generate`. Do not edit.
"""Work on a runtime that has no point while its sandbox is off, and so must not start one: it would be billed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ..._concurrency.threads import Work
from ..._core.http import retry
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import Transport
from .address import is_asleep
from .owner import SandboxRef

T = TypeVar("T")


def use_if_awake(
    http: Transport, sandbox: SandboxRef, work: Callable[[Runtime], Work[T]], *, writes: bool = False
) -> T | None:
    """Do the work, after a boot that is under way. Returns None if the sandbox is off.

    Say if the work `writes` before it reads. That would wake a sandbox which has stopped unseen, as when it was idle.
    """
    address = sandbox.address(http)
    if address.runtime and address.is_sure:
        if writes and is_asleep(http, sandbox.ids):
            return None
        try:
            return work(address.runtime)
        except ApiError as error:
            if not retry.missed_runtime(error):
                raise
    if is_asleep(http, sandbox.ids):
        return None
    return work(address.wake(http))
