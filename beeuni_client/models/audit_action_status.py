# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

AuditActionStatus = Literal["denied", "error", "ok", "pending_approval"]

AUDIT_ACTION_STATUS_VALUES: set[AuditActionStatus] = {
    "denied",
    "error",
    "ok",
    "pending_approval",
}


def check_audit_action_status(value: str) -> AuditActionStatus:
    if value in AUDIT_ACTION_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {AUDIT_ACTION_STATUS_VALUES!r}")
