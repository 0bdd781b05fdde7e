# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

PermissionReplyReply = Literal["always", "once", "reject"]

PERMISSION_REPLY_REPLY_VALUES: set[PermissionReplyReply] = {
    "always",
    "once",
    "reject",
}


def check_permission_reply_reply(value: str) -> PermissionReplyReply:
    if value in PERMISSION_REPLY_REPLY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PERMISSION_REPLY_REPLY_VALUES!r}")
