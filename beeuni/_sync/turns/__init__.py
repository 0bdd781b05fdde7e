# Generated from beeuni/_async/turns/__init__.py by `make generate`. Do not edit.
"""Drives the rules of `_core.turn` on a sandbox."""
