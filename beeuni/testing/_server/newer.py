"""The service of November 2026, which `values.newer_server` plays: the routes that it has added and retired."""

from .._wire import Refusal, no_such_route

ADDED = {"get_log", "get_usage", "list_asks", "answer_ask"}
REMOVED = {"get_transcript"}
RETIRED = {"ensure_warm_session"}
CAPABILITIES = ["session.subagents", "session.compact", "session.steer", "runtime.stable_message_id.v1"]


def missing(is_newer: bool) -> set[str]:
    """The operations that only the other generation has."""
    return REMOVED if is_newer else ADDED


def require_route(operation: str, is_newer: bool) -> None:
    if operation in missing(is_newer):
        raise no_such_route()
    if is_newer and operation in RETIRED:
        raise Refusal(410, "this route has been retired", code="ENDPOINT_RETIRED")
