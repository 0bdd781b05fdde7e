# Generated from beeuni/_async/sandbox/__init__.py by `make generate`. Do not edit.
"""The one owner of each sandbox: its address, its event stream and its polling."""
