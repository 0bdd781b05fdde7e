# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Scope(_Serializable):
    """The secrets and connectors that a session may use."""

    connector_bindings: dict[str, ConnectorBinding]
    """As resolved, whether set or inherited."""
    connector_bindings_configured: bool
    """False if they are the project's defaults."""
    secrets_allowlist: list[str] | None = None
    """Null means the agent's grant."""
    connector_bindings_inherit_unbound: bool | None = None
    """Whether other aliases take the project's defaults."""
    added_secrets: list[str] | None = None
    """What this change added."""
    dropped_secrets: list[str] | None = None
    """What this change took away."""
    dropped_bindings: list[str] | None = None
    """The aliases that this change took away."""
    retroactive: bool | None = None
    """False if secrets were narrowed, since the agent may have seen them."""
    detail: str | None = None
    """What happened, in prose."""
    applied_live: bool | None = None
    """Whether the live runtime has the change."""
    push_failed: bool | None = None
    """True if it is stored and did not reach the runtime."""
    push_reason: str | None = None
    """Why it did not."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["connector_bindings"] = {key: item.to_dict() for key, item in self.connector_bindings.items()}
        d["connector_bindings_configured"] = self.connector_bindings_configured
        if self.secrets_allowlist is not None:
            d["secrets_allowlist"] = self.secrets_allowlist
        if self.connector_bindings_inherit_unbound is not None:
            d["connector_bindings_inherit_unbound"] = self.connector_bindings_inherit_unbound
        if self.added_secrets is not None:
            d["added_secrets"] = self.added_secrets
        if self.dropped_secrets is not None:
            d["dropped_secrets"] = self.dropped_secrets
        if self.dropped_bindings is not None:
            d["dropped_bindings"] = self.dropped_bindings
        if self.retroactive is not None:
            d["retroactive"] = self.retroactive
        if self.detail is not None:
            d["detail"] = self.detail
        if self.applied_live is not None:
            d["applied_live"] = self.applied_live
        if self.push_failed is not None:
            d["push_failed"] = self.push_failed
        if self.push_reason is not None:
            d["push_reason"] = self.push_reason
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.connector_bindings = {
                key: ConnectorBinding.from_dict(item) for key, item in d.pop("connector_bindings").items()
            }
            self.connector_bindings_configured = d.pop("connector_bindings_configured")
        except KeyError as missing:
            raise types.MissingFieldError("Scope", missing.args[0]) from None
        self.secrets_allowlist = d.pop("secrets_allowlist", None)
        self.connector_bindings_inherit_unbound = d.pop("connector_bindings_inherit_unbound", None)
        self.added_secrets = d.pop("added_secrets", None)
        self.dropped_secrets = d.pop("dropped_secrets", None)
        self.dropped_bindings = d.pop("dropped_bindings", None)
        self.retroactive = d.pop("retroactive", None)
        self.detail = d.pop("detail", None)
        self.applied_live = d.pop("applied_live", None)
        self.push_failed = d.pop("push_failed", None)
        self.push_reason = d.pop("push_reason", None)
        self.additional_properties = d
        return self


from ..models.connector_binding import ConnectorBinding  # noqa: E402

types.share_names(Scope, globals())
