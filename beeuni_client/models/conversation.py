# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Conversation(_Serializable):
    """A conversation in the runtime: the session's root, or a subagent's."""

    id: str
    """Its id, `ses_…`."""
    parent_id: str | None = None
    """For a subagent, the conversation that started it."""
    title: str | None = None
    """Its title."""
    directory: str | None = None
    """Its working folder."""
    version: str | None = None
    """The runtime's version."""
    revert: StagedRewind | None = None
    """A rewind that the next prompt makes final."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"parent_id": "parentID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        if self.parent_id is not None:
            d["parentID"] = self.parent_id
        if self.title is not None:
            d["title"] = self.title
        if self.directory is not None:
            d["directory"] = self.directory
        if self.version is not None:
            d["version"] = self.version
        if self.revert is not None:
            d["revert"] = self.revert.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
        except KeyError as missing:
            raise types.MissingFieldError("Conversation", missing.args[0]) from None
        self.parent_id = d.pop("parentID", None)
        self.title = d.pop("title", None)
        self.directory = d.pop("directory", None)
        self.version = d.pop("version", None)
        value = d.pop("revert", None)
        self.revert = None if value is None else StagedRewind.from_dict(value)
        self.additional_properties = d
        return self


from ..models.staged_rewind import StagedRewind  # noqa: E402

types.share_names(Conversation, globals())
