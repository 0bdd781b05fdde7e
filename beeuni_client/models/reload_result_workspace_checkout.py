# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

ReloadResultWorkspaceCheckout = Literal["already-current", "not-requested", "refused", "updated"]

RELOAD_RESULT_WORKSPACE_CHECKOUT_VALUES: set[ReloadResultWorkspaceCheckout] = {
    "already-current",
    "not-requested",
    "refused",
    "updated",
}


def check_reload_result_workspace_checkout(value: str) -> ReloadResultWorkspaceCheckout:
    if value in RELOAD_RESULT_WORKSPACE_CHECKOUT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RELOAD_RESULT_WORKSPACE_CHECKOUT_VALUES!r}")
