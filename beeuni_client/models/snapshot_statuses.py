# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SnapshotStatuses(_Serializable):
    """The statuses in a snapshot. Each has only its `type`."""

    known: bool
    """False if the runtime could not be read. `value` then says nothing."""
    value: dict[str, Status]
    """Statuses by conversation id."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["known"] = self.known
        d["value"] = {key: item.to_dict() for key, item in self.value.items()}
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.known = d.pop("known")
            self.value = {key: Status.from_dict(item) for key, item in d.pop("value").items()}
        except KeyError as missing:
            raise types.MissingFieldError("SnapshotStatuses", missing.args[0]) from None
        self.additional_properties = d
        return self


from ..models.status import Status  # noqa: E402

types.share_names(SnapshotStatuses, globals())
