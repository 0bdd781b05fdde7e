# Generated from beeuni/_async/turn/__init__.py by `make generate`. Do not edit.
"""Submits a prompt, and follows its turn to the end by the rules in `_core.turn`."""
