# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionCreate(_Serializable):
    """A new session. Whatever is left out takes the project's default."""

    session_id: str | None = None
    """A UUID v4 of the client's choice."""
    name: str | None = None
    """A display name."""
    labels: list[str] | None = None
    """At most 20, of 1 to 64 characters each."""
    metadata: dict[str, Any] | None = None
    """At most 16,384 characters as JSON."""
    agent_name: str | None = None
    """The agent to run."""
    model: str | None = None
    """The model, as `provider/model`."""
    base_ref: str | None = None
    """The ref to branch from."""
    fork_from_session_id: str | None = None
    """A session whose saved conversation it starts with, without its files. Sets
    `metadata.forkedFromSessionId`."""
    sandbox_slug: str | None = None
    """The sandbox template."""
    provider: str | None = None
    """The sandbox provider."""
    initial_prompt: str | None = None
    """Text to run at boot. It makes no inbox row."""
    runtime_context: dict[str, Any] | None = None
    """Up to 64 plain values for the runtime, 16 KiB in all. No credentials."""
    secrets: list[str] | None = None
    """The project secrets that it may use."""
    connector_bindings: dict[str, ConnectorBinding] | None = None
    """The connections that it may use."""
    inherit_unbound: bool | None = None
    """Whether other aliases take the project's defaults. True by default."""
    provider_secret_pools: dict[str, list[str]] | None = None
    """The keys for each model provider."""
    pending_prompt: PendingPrompt | None = None
    """A first prompt with parts. It becomes the inbox row with the key `pending:<session_id>`."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.name is not None:
            d["name"] = self.name
        if self.labels is not None:
            d["labels"] = self.labels
        if self.metadata is not None:
            d["metadata"] = self.metadata
        if self.agent_name is not None:
            d["agent_name"] = self.agent_name
        if self.model is not None:
            d["model"] = self.model
        if self.base_ref is not None:
            d["base_ref"] = self.base_ref
        if self.fork_from_session_id is not None:
            d["fork_from_session_id"] = self.fork_from_session_id
        if self.sandbox_slug is not None:
            d["sandbox_slug"] = self.sandbox_slug
        if self.provider is not None:
            d["provider"] = self.provider
        if self.initial_prompt is not None:
            d["initial_prompt"] = self.initial_prompt
        if self.runtime_context is not None:
            d["runtime_context"] = self.runtime_context
        if self.secrets is not None:
            d["secrets"] = self.secrets
        if self.connector_bindings is not None:
            d["connector_bindings"] = {key: item.to_dict() for key, item in self.connector_bindings.items()}
        if self.inherit_unbound is not None:
            d["inherit_unbound"] = self.inherit_unbound
        if self.provider_secret_pools is not None:
            d["provider_secret_pools"] = self.provider_secret_pools
        if self.pending_prompt is not None:
            d["pending_prompt"] = self.pending_prompt.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.session_id = d.pop("session_id", None)
        self.name = d.pop("name", None)
        self.labels = d.pop("labels", None)
        self.metadata = d.pop("metadata", None)
        self.agent_name = d.pop("agent_name", None)
        self.model = d.pop("model", None)
        self.base_ref = d.pop("base_ref", None)
        self.fork_from_session_id = d.pop("fork_from_session_id", None)
        self.sandbox_slug = d.pop("sandbox_slug", None)
        self.provider = d.pop("provider", None)
        self.initial_prompt = d.pop("initial_prompt", None)
        self.runtime_context = d.pop("runtime_context", None)
        self.secrets = d.pop("secrets", None)
        value = d.pop("connector_bindings", None)
        self.connector_bindings = (
            None if value is None else {key: ConnectorBinding.from_dict(item) for key, item in value.items()}
        )
        self.inherit_unbound = d.pop("inherit_unbound", None)
        self.provider_secret_pools = d.pop("provider_secret_pools", None)
        value = d.pop("pending_prompt", None)
        self.pending_prompt = None if value is None else PendingPrompt.from_dict(value)
        return self


from ..models.connector_binding import ConnectorBinding  # noqa: E402
from ..models.pending_prompt import PendingPrompt  # noqa: E402

types.share_names(SessionCreate, globals())
