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
class StartResult(_Serializable):
    """What one start call did and saw."""

    stage: Literal["failed", "provisioning", "ready", "starting", "stopped"]
    """How far the sandbox is."""
    retriable: bool
    """Whether polling again can help."""
    reason: str | None = None
    """A finer cause, such as `runtime_wake_cooldown`."""
    agent_name: str | None = None
    """The session's agent."""
    sandbox: Sandbox | None = None
    """The sandbox, once there is one."""
    runtime_session_id: str | None = None
    """The root conversation."""
    opencode_session_id: str | None = None
    """The deprecated name of `runtime_session_id`."""
    runtime_url: str | None = None
    """The runtime's path, relative to the base URL."""
    capabilities: list[str] | None = None
    """What the runtime supports. Sent with `ready`."""
    observed_at: datetime.datetime | None = None
    """The server's clock for this answer."""
    action: (
        Literal[
            "awaited_wake",
            "checked_provider",
            "cooling_down",
            "inspected",
            "provisioned",
            "reconciled",
            "restored",
            "resumed",
        ]
        | None
    ) = None
    """What the server did."""
    boot: Boot | None = None
    """The progress of the boot."""
    observation: Observation | None = None
    """What the server checked in this call."""
    failure: StartFailure | None = None
    """The last failure. Also sent during a cooldown."""
    additional_properties: dict[str, Any] = _attrs_field(factory=dict, repr=False)
    """Fields that the spec does not name, as they arrived."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        d: dict[str, Any] = dict(self.additional_properties)
        d["stage"] = self.stage
        d["retriable"] = self.retriable
        if self.reason is not None:
            d["reason"] = self.reason
        if self.agent_name is not None:
            d["agent_name"] = self.agent_name
        if self.sandbox is not None:
            d["sandbox"] = self.sandbox.to_dict()
        if self.runtime_session_id is not None:
            d["runtime_session_id"] = self.runtime_session_id
        if self.opencode_session_id is not None:
            d["opencode_session_id"] = self.opencode_session_id
        if self.runtime_url is not None:
            d["runtime_url"] = self.runtime_url
        if self.capabilities is not None:
            d["capabilities"] = self.capabilities
        if self.observed_at is not None:
            d["observed_at"] = types.write_time(self.observed_at)
        if self.action is not None:
            d["action"] = self.action
        if self.boot is not None:
            d["boot"] = self.boot.to_dict()
        if self.observation is not None:
            d["observation"] = self.observation.to_dict()
        if self.failure is not None:
            d["failure"] = self.failure.to_dict()
        return d

    @classmethod
    def from_dict(cls, src_dict: Mapping[str, Any]) -> Self:
        """Read the JSON form. Raises `MissingFieldError` if a required field is absent."""
        d = dict(src_dict)
        self = object.__new__(cls)
        try:
            self.stage = d.pop("stage")
            self.retriable = d.pop("retriable")
        except KeyError as missing:
            raise types.MissingFieldError("StartResult", missing.args[0]) from None
        self.reason = d.pop("reason", None)
        self.agent_name = d.pop("agent_name", None)
        value = d.pop("sandbox", None)
        self.sandbox = None if value is None else Sandbox.from_dict(value)
        self.runtime_session_id = d.pop("runtime_session_id", None)
        self.opencode_session_id = d.pop("opencode_session_id", None)
        self.runtime_url = d.pop("runtime_url", None)
        self.capabilities = d.pop("capabilities", None)
        value = d.pop("observed_at", None)
        self.observed_at = None if value is None else types.read_time(value)
        self.action = d.pop("action", None)
        value = d.pop("boot", None)
        self.boot = None if value is None else Boot.from_dict(value)
        value = d.pop("observation", None)
        self.observation = None if value is None else Observation.from_dict(value)
        value = d.pop("failure", None)
        self.failure = None if value is None else StartFailure.from_dict(value)
        self.additional_properties = d
        return self


from ..models.boot import Boot  # noqa: E402
from ..models.observation import Observation  # noqa: E402
from ..models.sandbox import Sandbox  # noqa: E402
from ..models.start_failure import StartFailure  # noqa: E402

types.share_names(StartResult, globals())
