# Generated from beeuni/_async/__init__.py by `make generate`. Do not edit.
"""The I/O shell around the rules in `beeuni._core`."""
