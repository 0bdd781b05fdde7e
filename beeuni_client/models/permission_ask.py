# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PermissionAsk(_Serializable):
    """The agent asks whether it may use a tool."""

    id: str
    """The id to answer."""
    session_id: str
    """The conversation: the root, or a subagent's."""
    permission: str
    """What it wants, such as `bash`, `edit`, `read` or `webfetch`."""
    patterns: list[str]
    """The commands, paths or URLs."""
    always: list[str] | None = None
    """The patterns that `always` would allow from now on."""
    metadata: dict[str, Any] | None = None
    """Details, such as a diff."""
    tool: ToolRef | None = None
    """The tool call that an ask comes from."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"session_id": "sessionID"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["id"] = self.id
        d["sessionID"] = self.session_id
        d["permission"] = self.permission
        d["patterns"] = self.patterns
        if self.always is not None:
            d["always"] = self.always
        if self.metadata is not None:
            d["metadata"] = self.metadata
        if self.tool is not None:
            d["tool"] = self.tool.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.id = d.pop("id")
            self.session_id = d.pop("sessionID")
            self.permission = d.pop("permission")
            self.patterns = d.pop("patterns")
        except KeyError as missing:
            raise types.MissingFieldError("PermissionAsk", missing.args[0]) from None
        self.always = d.pop("always", None)
        self.metadata = d.pop("metadata", None)
        value = d.pop("tool", None)
        self.tool = None if value is None else ToolRef.from_dict(value)
        self.additional_properties = d
        return self

    @property
    def command(self) -> str | None:
        """The whole command line of a `bash` ask, otherwise None. `patterns` may leave out redirections and more."""
        command = (self.metadata or {}).get("command")
        return command if self.permission == "bash" and isinstance(command, str) else None


from ..models.tool_ref import ToolRef  # noqa: E402

types.share_names(PermissionAsk, globals())
