# Generated from beeuni/_async/resources/__init__.py by `make generate`. Do not edit.
"""The handles that users hold."""
