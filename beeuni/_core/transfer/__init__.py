"""The rules of uploads and of the workspace."""
