"""The real pi behind the local server, offline, on a scripted model.

pi's loop, tools, retries, usage and compaction are real. What turns its events into the service's frames is ours,
written from the service's source, so these tests do not vouch for the service's own adapter.
"""

from .process import MOST_RETRIES, copy_with_long_pauses, require_command, write_home
from .runtime import PiAgent

__all__ = ["MOST_RETRIES", "PiAgent", "copy_with_long_pauses", "require_command", "write_home"]
