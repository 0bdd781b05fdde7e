"""What `session.diff()` gives."""

from typing import Literal

from attrs import field, frozen

from ._values import Value


@frozen
class FileDiff(Value):
    """The change to one file. A file that moved shows as one deleted and one added."""

    path: str
    """Relative to the workspace."""
    status: Literal["added", "modified", "deleted"]
    """What happened to it."""
    additions: int
    """Lines added, or 0 for a binary file."""
    deletions: int
    """Lines removed, or 0 for a binary file."""
    patch: str = field(repr=False)
    """Its part of the whole patch."""


@frozen
class Diff(Value):
    """A session's changes."""

    files: list[FileDiff]
    """In git's order, which is by path."""

    @property
    def patch(self) -> str:
        """The whole patch, as `git apply` takes it. Empty if nothing changed."""
        return "".join(file.patch for file in self.files)
