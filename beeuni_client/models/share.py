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
class Share(_Serializable):
    """A public link. Anyone who has its id, token or URL can use it."""

    share_id: str = _attrs_field(repr=False)
    """Its id."""
    resource_type: Literal["file", "preview", "transcript"]
    """What it shows."""
    created_at: datetime.datetime
    """When it was made."""
    public_token: str | None = _attrs_field(repr=False, default=None)
    """The token for the anonymous read."""
    public_url: str | None = _attrs_field(repr=False, default=None)
    """The link."""
    public_path: str | None = _attrs_field(repr=False, default=None)
    """The link's path."""
    proxy_path: str | None = _attrs_field(repr=False, default=None)
    """The path that serves its content."""
    session_id: str | None = None
    """Its session."""
    project_id: str | None = None
    """Its project."""
    label: str | None = None
    """Its display name."""
    path: str | None = None
    """The page that it opens."""
    port: int | None = None
    """The port of a preview."""
    file_path: str | None = None
    """The path of a file."""
    mode: Literal["interactive", "view"] | None = None
    """Whether visitors may write to a preview."""
    allow_websocket: bool | None = None
    """Whether it passes WebSockets."""
    expires_at: datetime.datetime | None = None
    """When it stops working."""
    revoked_at: datetime.datetime | None = None
    """When it was revoked."""
    updated_at: datetime.datetime | None = None
    """When it last changed."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["share_id"] = self.share_id
        d["resource_type"] = self.resource_type
        d["created_at"] = types.write_time(self.created_at)
        if self.public_token is not None:
            d["public_token"] = self.public_token
        if self.public_url is not None:
            d["public_url"] = self.public_url
        if self.public_path is not None:
            d["public_path"] = self.public_path
        if self.proxy_path is not None:
            d["proxy_path"] = self.proxy_path
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.project_id is not None:
            d["project_id"] = self.project_id
        if self.label is not None:
            d["label"] = self.label
        if self.path is not None:
            d["path"] = self.path
        if self.port is not None:
            d["port"] = self.port
        if self.file_path is not None:
            d["file_path"] = self.file_path
        if self.mode is not None:
            d["mode"] = self.mode
        if self.allow_websocket is not None:
            d["allow_websocket"] = self.allow_websocket
        if self.expires_at is not None:
            d["expires_at"] = types.write_time(self.expires_at)
        if self.revoked_at is not None:
            d["revoked_at"] = types.write_time(self.revoked_at)
        if self.updated_at is not None:
            d["updated_at"] = types.write_time(self.updated_at)
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.share_id = d.pop("share_id")
            self.resource_type = d.pop("resource_type")
            self.created_at = types.read_time(d.pop("created_at"))
        except KeyError as missing:
            raise types.MissingFieldError("Share", missing.args[0]) from None
        self.public_token = d.pop("public_token", None)
        self.public_url = d.pop("public_url", None)
        self.public_path = d.pop("public_path", None)
        self.proxy_path = d.pop("proxy_path", None)
        self.session_id = d.pop("session_id", None)
        self.project_id = d.pop("project_id", None)
        self.label = d.pop("label", None)
        self.path = d.pop("path", None)
        self.port = d.pop("port", None)
        self.file_path = d.pop("file_path", None)
        self.mode = d.pop("mode", None)
        self.allow_websocket = d.pop("allow_websocket", None)
        value = d.pop("expires_at", None)
        self.expires_at = None if value is None else types.read_time(value)
        value = d.pop("revoked_at", None)
        self.revoked_at = None if value is None else types.read_time(value)
        value = d.pop("updated_at", None)
        self.updated_at = None if value is None else types.read_time(value)
        self.additional_properties = d
        return self
