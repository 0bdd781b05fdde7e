"""The rules of commands, diffs, whole folders, change requests and forks."""
