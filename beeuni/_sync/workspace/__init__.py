# Generated from beeuni/_async/workspace/__init__.py by `make generate`. Do not edit.
"""Commands, diffs, files and folders in a session's sandbox."""
