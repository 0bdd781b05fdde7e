"""What `session.diff()` gives."""

import os
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from attrs import field, frozen

from ._values import Value


@frozen
class FileDiff(Value):
    """The change to one file. A file that moved shows as one deleted and one added."""

    path: str
    """Relative to the root of the repository."""
    status: Literal["added", "modified", "deleted"]
    """What happened to it."""
    additions: int
    """Lines added, or 0 for a binary file."""
    deletions: int
    """Lines removed, or 0 for a binary file."""
    patch: str = field(repr=False)
    """Its part of the whole patch."""
    original: str | None = field(default=None, repr=False)
    """Its earlier bytes in base64, if your repository may lack them. `apply` merges with them."""
    content: str | None = field(default=None, repr=False)
    """Its new bytes in base64, if git stores something else in their place, such as an LFS pointer."""


@frozen
class Diff(Value):
    """A session's changes."""

    _version: ClassVar[int] = 1

    files: list[FileDiff]
    """In git's order, which is by path."""
    left_out: dict[str, str] = field(factory=dict)
    """Each path that changed and that the diff cannot carry, such as a submodule, with the reason."""
    session_id: str | None = field(default=None, eq=False)
    """The session that has the work."""
    since: str | None = field(default=None, eq=False)
    """The checkpoint that it was compared with, if any."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict()` returned. A diff that names no version has version 1."""
        return super().from_dict({"version": 1, **data} if isinstance(data, Mapping) else data)

    @property
    def patch(self) -> str:
        """The whole patch, as `git apply` takes it. Empty if nothing changed."""
        return "".join(file.patch for file in self.files)

    def apply(self, path: str | os.PathLike[str] = ".", *, check: bool = False, partial: bool = False) -> list[str]:
        """Put the changes into a local git checkout, all of them or none. Returns the paths that this changed.

        They are merged with local edits as git merges, and a change that is there already is skipped. Nothing is
        staged or committed. It blocks, and sends no request.

        A move counts as a deletion and an addition. If the repository lacks a file's earlier version, as before a
        fetch, its patch must fit line for line.

        Args:
            path: The checkout, or a folder in it.
            check: Only see whether they would apply.
            partial: Apply them although the diff leaves something out.

        Raises:
            ApplyError: They conflict with the checkout, or the diff leaves something out. Nothing is changed then.
            ValueError: `path` is in no git checkout.
        """
        from ._disk.apply import apply_diff

        return apply_diff(self, path, check=check, partial=partial)
