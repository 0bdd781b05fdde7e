# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class ShareCreate(_Serializable):
    """A public link to make. Name one target."""

    transcript: bool | None = None
    """Share the conversation, read-only."""
    file: SharedFile | None = None
    """Share a file."""
    preview: SharedPreview | None = None
    """Share a port."""
    preview_id: str | None = None
    """Share one of the listed previews."""
    label: str | None = None
    """A display name."""
    expires_at: datetime.datetime | None = None
    """When it stops working. Default is never."""
    mode: Literal["interactive", "view"] | None = None
    """For a preview: whether visitors may write to it."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = {}
        if self.transcript is not None:
            d["transcript"] = self.transcript
        if self.file is not None:
            d["file"] = self.file.to_dict()
        if self.preview is not None:
            d["preview"] = self.preview.to_dict()
        if self.preview_id is not None:
            d["preview_id"] = self.preview_id
        if self.label is not None:
            d["label"] = self.label
        if self.expires_at is not None:
            d["expires_at"] = types.write_time(self.expires_at)
        if self.mode is not None:
            d["mode"] = self.mode
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.transcript = d.pop("transcript", None)
        value = d.pop("file", None)
        self.file = None if value is None else SharedFile.from_dict(value)
        value = d.pop("preview", None)
        self.preview = None if value is None else SharedPreview.from_dict(value)
        self.preview_id = d.pop("preview_id", None)
        self.label = d.pop("label", None)
        value = d.pop("expires_at", None)
        self.expires_at = None if value is None else types.read_time(value)
        self.mode = d.pop("mode", None)
        return self


from ..models.shared_file import SharedFile  # noqa: E402
from ..models.shared_preview import SharedPreview  # noqa: E402

types.share_names(ShareCreate, globals())
