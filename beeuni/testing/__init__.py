"""A local Beeuni, to try the SDK and to test your own code without an account. Needs the `testing` extra."""

from importlib.util import find_spec

if not (find_spec("starlette") and find_spec("uvicorn")):
    raise ImportError("beeuni.testing needs starlette and uvicorn: install beeuni with its `testing` extra")

from ._agents.base import Agent
from ._agents.opencode import OpenCodeAgent, OpenCodeError
from ._agents.scripted import ScriptedAgent
from .clock import FastClock
from .faults import Faults
from .rate_limit import RateLimit
from .script import (
    Compact,
    Cut,
    Empty,
    Fail,
    FollowThrough,
    Gate,
    Nudge,
    Parallel,
    Placeholder,
    Prompt,
    Question,
    Report,
    Retry,
    Say,
    Script,
    Spend,
    Step,
    Subagent,
    Think,
    Tool,
    Truncate,
)
from .server import LocalServer
from .traffic import Exchange
from .uploads import Uploads
from .values import Values

__all__ = [
    "Agent",
    "Compact",
    "Cut",
    "Empty",
    "Exchange",
    "Fail",
    "FastClock",
    "Faults",
    "FollowThrough",
    "Gate",
    "LocalServer",
    "Nudge",
    "OpenCodeAgent",
    "OpenCodeError",
    "Parallel",
    "Placeholder",
    "Prompt",
    "Question",
    "RateLimit",
    "Report",
    "Retry",
    "Say",
    "Script",
    "ScriptedAgent",
    "Spend",
    "Step",
    "Subagent",
    "Think",
    "Tool",
    "Truncate",
    "Uploads",
    "Values",
]
