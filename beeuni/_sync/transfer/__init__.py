# Generated from beeuni/_async/transfer/__init__.py by `make generate`. Do not edit.
"""Uploads and downloads."""
