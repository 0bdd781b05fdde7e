# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self, TypeAlias, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class RetryPart(_Serializable):
    """A call to the model that was tried again."""

    id: str
    """Its id, `prt_…`."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    message_id: str
    """The message."""
    type: Literal["retry"] = "retry"
    """The tag."""
    attempt: int | None = None
    """The number of the retry."""
    error: AgentError | str | None = None
    """Why the call failed."""
    time: dict[str, Any] | None = None
    """`created`, in epoch ms."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID", "message_id": "messageID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["messageID"] = self.message_id
        d["type"] = self.type
        if self.attempt is not None:
            d["attempt"] = self.attempt
        if self.error is not None:
            d["error"] = types.to_json(self.error)
        if self.time is not None:
            d["time"] = self.time
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.session_id = d.pop("sessionID")
            self.message_id = d.pop("messageID")
            self.type = d.pop("type")
        except KeyError as missing:
            raise types.MissingFieldError("RetryPart", missing.args[0]) from None
        self.attempt = d.pop("attempt", None)
        value = d.pop("error", None)
        self.error = None if value is None else read_error(value)
        self.time = d.pop("time", None)
        self.additional_properties = d
        return self


from ..models.agent_error import AgentError  # noqa: E402

RetryPartError: TypeAlias = AgentError | str


def read_error(data: Any) -> RetryPartError:
    """Build the member of the union that the JSON stands for."""
    if isinstance(data, Mapping):
        return AgentError.from_dict(data)
    return cast("RetryPartError", data)


types.share_names(RetryPart, globals())
