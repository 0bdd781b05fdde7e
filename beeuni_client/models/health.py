# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Self

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..serializable import Serializable as _Serializable


@_attrs_define(kw_only=True)
class Health(_Serializable):
    """The health of a sandbox's runtime. Older daemons omit many fields."""

    daemon: str | None = None
    """`ok`."""
    status: Literal["down", "error", "ok", "starting"] | None = None
    """The overall state."""
    runtime_ready: bool | None = None
    """Whether it takes prompts."""
    boot_error: str | None = None
    """Why it did not boot."""
    capabilities: list[str] | None = None
    """What it supports, such as `session.compact`."""
    repo_ready: bool | None = None
    """Whether the checkout is in place."""
    branch: str | None = None
    """The branch that is checked out."""
    commit_sha: str | None = None
    """The commit that is checked out."""
    harness: Any = None
    """The agent program: an object with `id`, `version` and `ready`, or on older daemons its name."""
    workspace_setup: WorkspaceSetup | None = None
    """On the newer service, which lacks `repo_ready`. Null if the agent declares no workspace."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""
    _json_names = {"runtime_ready": "runtimeReady"}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        if self.daemon is not None:
            d["daemon"] = self.daemon
        if self.status is not None:
            d["status"] = self.status
        if self.runtime_ready is not None:
            d["runtimeReady"] = self.runtime_ready
        if self.boot_error is not None:
            d["boot_error"] = self.boot_error
        if self.capabilities is not None:
            d["capabilities"] = self.capabilities
        if self.repo_ready is not None:
            d["repo_ready"] = self.repo_ready
        if self.branch is not None:
            d["branch"] = self.branch
        if self.commit_sha is not None:
            d["commit_sha"] = self.commit_sha
        if self.harness is not None:
            d["harness"] = self.harness
        if self.workspace_setup is not None:
            d["workspace_setup"] = self.workspace_setup.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        self.daemon = d.pop("daemon", None)
        self.status = d.pop("status", None)
        self.runtime_ready = d.pop("runtimeReady", None)
        self.boot_error = d.pop("boot_error", None)
        self.capabilities = d.pop("capabilities", None)
        self.repo_ready = d.pop("repo_ready", None)
        self.branch = d.pop("branch", None)
        self.commit_sha = d.pop("commit_sha", None)
        self.harness = d.pop("harness", None)
        value = d.pop("workspace_setup", None)
        self.workspace_setup = None if value is None else WorkspaceSetup.from_dict(value)
        self.additional_properties = d
        return self


from ..models.workspace_setup import WorkspaceSetup  # noqa: E402

types.share_names(Health, globals())
