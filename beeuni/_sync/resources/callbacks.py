# Generated from beeuni/_async/resources/callbacks.py by `make generate`. Do not edit.
"""The types of a session's callbacks. They are apart from its methods so that `import beeuni` loads no model."""

from collections.abc import Callable
from typing import TypeAlias

from beeuni_client import models

from ..._concurrency.threads import MaybeAwaitable

BootHandler: TypeAlias = Callable[[models.StartResult], MaybeAwaitable[object]]
"""Is given each answer of the server about a boot."""
ReloadHandler: TypeAlias = Callable[[models.ReloadEvent], MaybeAwaitable[object]]
"""Is given each phase of a reload as it begins."""
