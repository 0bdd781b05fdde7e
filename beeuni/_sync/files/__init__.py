# Generated from beeuni/_async/files/__init__.py by `make generate`. Do not edit.
"""Moves files in and out. The handles load these modules on first use."""
