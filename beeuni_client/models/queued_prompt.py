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
class QueuedPrompt(_Serializable):
    """A row of the inbox."""

    prompt_id: str
    """The row's id."""
    client_message_id: str
    """The sender's key."""
    message_id: str
    """The id of its user message for now."""
    state: Literal["delivering", "failed", "queued", "waiting"]
    """Where an undelivered prompt is. A repeat of a delivered one reports `queued`."""
    reason: str | None = None
    """`turn_active`, `older_prompt_pending`, `held`, `forwarded` or `runtime_unreachable`."""
    wire_message_id: str | None = None
    """The message id that the sender proposed."""
    text: str | None = None
    """The first 2,000 characters."""
    full_text: str | None = None
    """The whole text."""
    attachments: list[FileSummary] | None = None
    """Its files."""
    placement: str | None = None
    """`transcript` or `composer`."""
    attempts: int | None = None
    """Deliveries tried."""
    last_error: str | None = None
    """Why the last delivery failed."""
    client_sent_at_ms: int | None = None
    """The sender's sort key."""
    created_at: datetime.datetime | None = None
    """When it was stored."""
    available_at: datetime.datetime | None = None
    """When it may next be delivered."""
    delivery: Literal["interrupt", "queue", "steer"] | None = None
    """How it meets a running turn. The newer service says `steer`, whatever was sent."""
    steer_fallback: str | None = None
    """Why it waits and does not steer: `unsupported`, `not_prompter` or `turn_ended`."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["prompt_id"] = self.prompt_id
        d["client_message_id"] = self.client_message_id
        d["message_id"] = self.message_id
        d["state"] = self.state
        if self.reason is not None:
            d["reason"] = self.reason
        if self.wire_message_id is not None:
            d["wire_message_id"] = self.wire_message_id
        if self.text is not None:
            d["text"] = self.text
        if self.full_text is not None:
            d["full_text"] = self.full_text
        if self.attachments is not None:
            d["attachments"] = [item.to_dict() for item in self.attachments]
        if self.placement is not None:
            d["placement"] = self.placement
        if self.attempts is not None:
            d["attempts"] = self.attempts
        if self.last_error is not None:
            d["last_error"] = self.last_error
        if self.client_sent_at_ms is not None:
            d["client_sent_at_ms"] = self.client_sent_at_ms
        if self.created_at is not None:
            d["created_at"] = types.write_time(self.created_at)
        if self.available_at is not None:
            d["available_at"] = types.write_time(self.available_at)
        if self.delivery is not None:
            d["delivery"] = self.delivery
        if self.steer_fallback is not None:
            d["steer_fallback"] = self.steer_fallback
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.prompt_id = d.pop("prompt_id")
            self.client_message_id = d.pop("client_message_id")
            self.message_id = d.pop("message_id")
            self.state = d.pop("state")
        except KeyError as missing:
            raise types.MissingFieldError("QueuedPrompt", missing.args[0]) from None
        self.reason = d.pop("reason", None)
        self.wire_message_id = d.pop("wire_message_id", None)
        self.text = d.pop("text", None)
        self.full_text = d.pop("full_text", None)
        value = d.pop("attachments", None)
        self.attachments = None if value is None else [FileSummary.from_dict(item) for item in value]
        self.placement = d.pop("placement", None)
        self.attempts = d.pop("attempts", None)
        self.last_error = d.pop("last_error", None)
        self.client_sent_at_ms = d.pop("client_sent_at_ms", None)
        value = d.pop("created_at", None)
        self.created_at = None if value is None else types.read_time(value)
        value = d.pop("available_at", None)
        self.available_at = None if value is None else types.read_time(value)
        self.delivery = d.pop("delivery", None)
        self.steer_fallback = d.pop("steer_fallback", None)
        self.additional_properties = d
        return self


from ..models.file_summary import FileSummary  # noqa: E402

types.share_names(QueuedPrompt, globals())
