# Generated from beeuni/_async/jobs/__init__.py by `make generate`. Do not edit.
"""The work behind `project.run` and `project.map`. It uses the handles, and they know nothing of it."""
