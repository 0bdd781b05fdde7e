"""Drives the rules of `_core.turn` on a sandbox."""
