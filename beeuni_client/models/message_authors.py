# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class MessageAuthors(_Serializable):
    """Who sent a session's prompts."""

    authors: dict[str, Author]
    """By the id of each prompt's message."""
    initial_author: Author | None = None
    """For a spawned session with a first prompt, its parent."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["authors"] = {key: item.to_dict() for key, item in self.authors.items()}
        if self.initial_author is not None:
            d["initial_author"] = self.initial_author.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.authors = {key: Author.from_dict(item) for key, item in d.pop("authors").items()}
        except KeyError as missing:
            raise types.MissingFieldError("MessageAuthors", missing.args[0]) from None
        value = d.pop("initial_author", None)
        self.initial_author = None if value is None else Author.from_dict(value)
        self.additional_properties = d
        return self


from ..models.author import Author  # noqa: E402

types.share_names(MessageAuthors, globals())
