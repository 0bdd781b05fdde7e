# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class PromptOverrides(_Serializable):
    """Choices for one prompt."""

    agent: str | None = None
    """The agent."""
    model: ModelRef | None = None
    """A model and its provider."""
    variant: str | None = None
    """A preset of the model."""
    directory: str | None = None
    """The working folder."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.agent is not None:
            d["agent"] = self.agent
        if self.model is not None:
            d["model"] = self.model.to_dict()
        if self.variant is not None:
            d["variant"] = self.variant
        if self.directory is not None:
            d["directory"] = self.directory
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.agent = d.pop("agent", None)
        value = d.pop("model", None)
        self.model = None if value is None else ModelRef.from_dict(value)
        self.variant = d.pop("variant", None)
        self.directory = d.pop("directory", None)
        return self


from ..models.model_ref import ModelRef  # noqa: E402

types.share_names(PromptOverrides, globals())
