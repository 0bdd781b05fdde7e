# Generated from beeuni/_async/http/__init__.py by `make generate`. Do not edit.
"""One request: its token, connection, time limit, size limit, retries and errors."""
