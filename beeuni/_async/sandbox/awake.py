"""Work on a runtime that has no point while its sandbox is off, and so must not start one: it would be billed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ..._concurrency.tasks import Work
from ..._core.http import retry
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import AsyncTransport
from .address import is_asleep
from .owner import AsyncSandboxRef

T = TypeVar("T")


async def use_if_awake(
    http: AsyncTransport, sandbox: AsyncSandboxRef, work: Callable[[Runtime], Work[T]], *, writes: bool = False
) -> T | None:
    """Do the work, after a boot that is under way. Returns None if the sandbox is off.

    Say if the work `writes` before it reads. That would wake a sandbox which has stopped unseen, as when it was idle.
    """
    address = await sandbox.address(http)
    if address.runtime and address.is_sure:
        if writes and await is_asleep(http, sandbox.ids):
            return None
        try:
            return await work(address.runtime)
        except ApiError as error:
            if not retry.missed_runtime(error):
                raise
    if await is_asleep(http, sandbox.ids):
        return None
    return await work(await address.wake(http))
