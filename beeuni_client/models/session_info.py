# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class SessionInfo(_Serializable):
    """The record of a session: one run of an agent, in its own sandbox and git branch."""

    session_id: str
    """The session's id, a UUID."""
    project_id: str
    """Its project."""
    status: Literal["branching", "completed", "failed", "provisioning", "queued", "running", "stopped"]
    """Where a session is in its life."""
    metadata: dict[str, Any]
    """Your keys and the server's. `model` or `opencode_model` is the stored model."""
    account_id: str | None = None
    """The account that pays for it."""
    name: str | None = None
    """The custom name, or else a generated title."""
    custom_name: str | None = None
    """The name that a person gave it."""
    labels: list[str] | None = None
    """Its labels."""
    branch_name: str | None = None
    """Its git branch."""
    base_ref: str | None = None
    """The ref that the branch started from."""
    agent_name: str | None = None
    """The stored agent."""
    error: str | None = None
    """Why it failed."""
    sandbox_id: str | None = None
    """Equals the session's id once there is a sandbox."""
    sandbox_url: str | None = None
    """The provider's address for the sandbox."""
    sandbox_provider: str | None = None
    """Who hosts the sandbox."""
    runtime_session_id: str | None = None
    """The root conversation."""
    opencode_session_id: str | None = None
    """The deprecated name of `runtime_session_id`."""
    runtime_status: Literal["active", "archived", "error", "provisioning", "stopped"] | None = None
    """The sandbox's status."""
    created_by: str | None = None
    """The user who created it."""
    owner_email: str | None = None
    """The owner's email address."""
    owner_name: str | None = None
    """The owner's name."""
    parent_session_id: str | None = None
    """The session that spawned it."""
    search_match: Literal["child", "self"] | None = None
    """In a search of roots: whether it or one of its children matched."""
    working: SessionWork | None = None
    """Whether a turn runs or a prompt waits for one. Older servers do not say."""
    origin: Literal["backend", "schedule", "system", "trigger", "user"] | None = None
    """What created it. API keys give `backend`."""
    visibility: Literal["private", "project", "restricted"] | None = None
    """Who in the project sees it."""
    sharing: Sharing | None = None
    """With whom it is shared."""
    secrets_allowlist: list[str] | None = None
    """The secrets that it may use. Null means the agent's grant."""
    is_owner: bool | None = None
    """Whether the caller owns it."""
    can_manage_sharing: bool | None = None
    """Whether the caller may share it."""
    can_manage_lifecycle: bool | None = None
    """Whether the caller may stop, restart and delete it."""
    deleted_at: datetime.datetime | None = None
    """When it was deleted."""
    created_at: datetime.datetime | None = None
    """When it was created."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    attention: str | None = None
    """`question` or `approval` while an ask is unanswered, even one that the caller may not list. Older
    servers do not say."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["session_id"] = self.session_id
        d["project_id"] = self.project_id
        d["status"] = self.status
        d["metadata"] = self.metadata
        if self.account_id is not None:
            d["account_id"] = self.account_id
        if self.name is not None:
            d["name"] = self.name
        if self.custom_name is not None:
            d["custom_name"] = self.custom_name
        if self.labels is not None:
            d["labels"] = self.labels
        if self.branch_name is not None:
            d["branch_name"] = self.branch_name
        if self.base_ref is not None:
            d["base_ref"] = self.base_ref
        if self.agent_name is not None:
            d["agent_name"] = self.agent_name
        if self.error is not None:
            d["error"] = self.error
        if self.sandbox_id is not None:
            d["sandbox_id"] = self.sandbox_id
        if self.sandbox_url is not None:
            d["sandbox_url"] = self.sandbox_url
        if self.sandbox_provider is not None:
            d["sandbox_provider"] = self.sandbox_provider
        if self.runtime_session_id is not None:
            d["runtime_session_id"] = self.runtime_session_id
        if self.opencode_session_id is not None:
            d["opencode_session_id"] = self.opencode_session_id
        if self.runtime_status is not None:
            d["runtime_status"] = self.runtime_status
        if self.created_by is not None:
            d["created_by"] = self.created_by
        if self.owner_email is not None:
            d["owner_email"] = self.owner_email
        if self.owner_name is not None:
            d["owner_name"] = self.owner_name
        if self.parent_session_id is not None:
            d["parent_session_id"] = self.parent_session_id
        if self.search_match is not None:
            d["search_match"] = self.search_match
        if self.working is not None:
            d["working"] = self.working.to_dict()
        if self.origin is not None:
            d["origin"] = self.origin
        if self.visibility is not None:
            d["visibility"] = self.visibility
        if self.sharing is not None:
            d["sharing"] = self.sharing.to_dict()
        if self.secrets_allowlist is not None:
            d["secrets_allowlist"] = self.secrets_allowlist
        if self.is_owner is not None:
            d["is_owner"] = self.is_owner
        if self.can_manage_sharing is not None:
            d["can_manage_sharing"] = self.can_manage_sharing
        if self.can_manage_lifecycle is not None:
            d["can_manage_lifecycle"] = self.can_manage_lifecycle
        if self.deleted_at is not None:
            d["deleted_at"] = types.write_time(self.deleted_at)
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        if self.updated_at is not None:
            d["updated_at"] = types.write_time(self.updated_at)
        if self.attention is not None:
            d["attention"] = self.attention
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.session_id = d.pop("session_id")
            self.project_id = d.pop("project_id")
            self.status = d.pop("status")
            self.metadata = d.pop("metadata")
        except KeyError as missing:
            raise types.MissingFieldError("SessionInfo", missing.args[0]) from None
        self.account_id = d.pop("account_id", None)
        self.name = d.pop("name", None)
        self.custom_name = d.pop("custom_name", None)
        self.labels = d.pop("labels", None)
        self.branch_name = d.pop("branch_name", None)
        self.base_ref = d.pop("base_ref", None)
        self.agent_name = d.pop("agent_name", None)
        self.error = d.pop("error", None)
        self.sandbox_id = d.pop("sandbox_id", None)
        self.sandbox_url = d.pop("sandbox_url", None)
        self.sandbox_provider = d.pop("sandbox_provider", None)
        self.runtime_session_id = d.pop("runtime_session_id", None)
        self.opencode_session_id = d.pop("opencode_session_id", None)
        self.runtime_status = d.pop("runtime_status", None)
        self.created_by = d.pop("created_by", None)
        self.owner_email = d.pop("owner_email", None)
        self.owner_name = d.pop("owner_name", None)
        self.parent_session_id = d.pop("parent_session_id", None)
        self.search_match = d.pop("search_match", None)
        value = d.pop("working", None)
        self.working = None if value is None else SessionWork.from_dict(value)
        self.origin = d.pop("origin", None)
        self.visibility = d.pop("visibility", None)
        value = d.pop("sharing", None)
        self.sharing = None if value is None else Sharing.from_dict(value)
        self.secrets_allowlist = d.pop("secrets_allowlist", None)
        self.is_owner = d.pop("is_owner", None)
        self.can_manage_sharing = d.pop("can_manage_sharing", None)
        self.can_manage_lifecycle = d.pop("can_manage_lifecycle", None)
        value = d.pop("deleted_at", None)
        self.deleted_at = None if value is None else types.read_time(value)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        self.attention = d.pop("attention", None)
        self.additional_properties = d
        return self


from ..models.session_work import SessionWork  # noqa: E402
from ..models.sharing import Sharing  # noqa: E402

types.share_names(SessionInfo, globals())
