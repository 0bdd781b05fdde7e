"""One page of a longer list."""

from typing import Generic, TypeVar

from attrs import frozen

T = TypeVar("T")


@frozen
class Page(Generic[T]):
    """One page of a longer list."""

    items: list[T]
    """What this page holds."""
    next_cursor: str | None
    """Asks for the next page. None on the last."""
