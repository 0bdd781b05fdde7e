"""Commands, diffs, files and folders in a session's sandbox."""
