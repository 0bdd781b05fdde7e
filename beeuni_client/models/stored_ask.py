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
class StoredAsk(_Serializable):
    """An unanswered ask. Nothing in it says whether it is live or parked."""

    id: str
    """The id to answer, as `<kind>:<row id>`."""
    kind: Literal["access", "approval", "permission", "question"]
    """What is asked for. The last two are about connectors."""
    request_id: str | None = None
    """The id that the runtime gave it."""
    session_id: str | None = None
    """The session that asks."""
    surface_session_id: str | None = None
    """That session's topmost parent, or itself."""
    title: str | None = None
    """The ask in one line."""
    agent_name: str | None = None
    """The agent that asks."""
    session_title: str | None = None
    """The session's name."""
    asked_at: datetime.datetime | None = None
    """When it was asked."""
    expires_at: datetime.datetime | None = None
    """When it can no longer be answered."""
    question: StoredQuestion | None = None
    """With the kind `question`."""
    permission: StoredPermission | None = None
    """With the kind `permission`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["kind"] = self.kind
        if self.request_id is not None:
            d["request_id"] = self.request_id
        if self.session_id is not None:
            d["session_id"] = self.session_id
        if self.surface_session_id is not None:
            d["surface_session_id"] = self.surface_session_id
        if self.title is not None:
            d["title"] = self.title
        if self.agent_name is not None:
            d["agent_name"] = self.agent_name
        if self.session_title is not None:
            d["session_title"] = self.session_title
        if self.asked_at is not None:
            d["asked_at"] = types.write_time(self.asked_at)
        if self.expires_at is not None:
            d["expires_at"] = types.write_time(self.expires_at)
        if self.question is not None:
            d["question"] = self.question.to_dict()
        if self.permission is not None:
            d["permission"] = self.permission.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.kind = d.pop("kind")
        except KeyError as missing:
            raise types.MissingFieldError("StoredAsk", missing.args[0]) from None
        self.request_id = d.pop("request_id", None)
        self.session_id = d.pop("session_id", None)
        self.surface_session_id = d.pop("surface_session_id", None)
        self.title = d.pop("title", None)
        self.agent_name = d.pop("agent_name", None)
        self.session_title = d.pop("session_title", None)
        value = d.pop("asked_at", None)
        self.asked_at = None if value is None else types.read_time(value)
        value = d.pop("expires_at", None)
        self.expires_at = None if value is None else types.read_time(value)
        value = d.pop("question", None)
        self.question = None if value is None else StoredQuestion.from_dict(value)
        value = d.pop("permission", None)
        self.permission = None if value is None else StoredPermission.from_dict(value)
        self.additional_properties = d
        return self


from ..models.stored_permission import StoredPermission  # noqa: E402
from ..models.stored_question import StoredQuestion  # noqa: E402

types.share_names(StoredAsk, globals())
