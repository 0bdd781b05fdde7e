# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Snapshot(_Serializable):
    """What goes on in a sandbox, as far as it has seen."""

    statuses: SnapshotStatuses
    """The conversations' statuses."""
    permissions: SnapshotAsks
    """The open permission asks."""
    questions: SnapshotAsks
    """The open questions."""
    config: SnapshotConfig | None = None
    """The runtime's settings."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["statuses"] = self.statuses.to_dict()
        d["permissions"] = self.permissions.to_dict()
        d["questions"] = self.questions.to_dict()
        if self.config is not None:
            d["config"] = self.config.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.statuses = SnapshotStatuses.from_dict(d.pop("statuses"))
            self.permissions = SnapshotAsks.from_dict(d.pop("permissions"))
            self.questions = SnapshotAsks.from_dict(d.pop("questions"))
        except KeyError as missing:
            raise types.MissingFieldError("Snapshot", missing.args[0]) from None
        value = d.pop("config", None)
        self.config = None if value is None else SnapshotConfig.from_dict(value)
        self.additional_properties = d
        return self


from ..models.snapshot_asks import SnapshotAsks  # noqa: E402
from ..models.snapshot_config import SnapshotConfig  # noqa: E402
from ..models.snapshot_statuses import SnapshotStatuses  # noqa: E402

types.share_names(Snapshot, globals())
