"""Submits a prompt, and follows its turn to the end by the rules in `_core.turn`."""
