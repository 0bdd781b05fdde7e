# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SnapshotConfig(_Serializable):
    """The settings in a snapshot."""

    known: bool
    """False if the runtime could not be read. `value` then says nothing."""
    value: RuntimeConfig | None = None
    """Its `permission` is the current agent's on pi, and the global rule on OpenCode."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["known"] = self.known
        if self.value is not None:
            d["value"] = self.value.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.known = d.pop("known")
        except KeyError as missing:
            raise types.MissingFieldError("SnapshotConfig", missing.args[0]) from None
        value = d.pop("value", None)
        self.value = None if value is None else RuntimeConfig.from_dict(value)
        self.additional_properties = d
        return self


from ..models.runtime_config import RuntimeConfig  # noqa: E402

types.share_names(SnapshotConfig, globals())
