"""The scripted agent: a runtime with no model in it, which speaks the dialect of either harness."""

from .agent import ScriptedAgent

__all__ = ["ScriptedAgent"]
