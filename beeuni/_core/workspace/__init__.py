"""The rules and scripts of commands, diffs and whole folders."""
