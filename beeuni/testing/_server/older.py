"""The self-hosted server of August 2026, which `values.older_server` plays: what it lacks, ignores and refuses."""

from urllib.parse import urlencode

from attrs import evolve
from starlette.requests import Request

from .._wire import Refusal, no_such_route
from .routing import Call

MISSING = {
    *("create_prompt", "list_prompts", "hold_prompts", "edit_prompt", "delete_prompt", "retry_prompt", "get_turns"),
    *("create_upload", "put_upload_chunk", "complete_upload", "delete_upload"),
    *("create_session_attachment", "read_session_attachment"),
    *("list_secrets", "create_secret", "set_secret_access", "list_secret_pools", "get_secret_pool", "set_secret_pool"),
    *("get_participants", "get_message_authors", "get_watch", "set_watch", "report_presence"),
    *("list_reminders", "create_reminder", "update_reminder", "delete_reminder"),
    *("get_model_usage", "append_file", "exec_command", "get_snapshot"),
}
# Fields of the query or the body, by operation.
IGNORED = {
    "create_share": {"transcript"},
    "ensure_warm_session": {"exclude_session_id"},
    "get_transcript": {"shape", "detail", "before", "child"},
    "list_change_requests": {"origin_session_id"},
    "list_sessions": {"label", "q", "started_by", "parent"},
    "rename_file": {"overwrite"},
}
REFUSED = {
    "create_session": {"fork_from_session_id", "labels", "model", "provider_secret_pools"},
    "update_session": {"labels"},
}


def as_it_reads(operation: str, call: Call) -> Call:
    """Return the call without the fields that the older server ignores, or refuse it as that server does."""
    if operation in MISSING:
        raise no_such_route()
    if refused := REFUSED.get(operation, set()) & call.body.keys():
        issue = {"code": "unrecognized_keys", "path": [], "message": f"unknown keys {sorted(refused)}"}
        raise Refusal(400, "Validation failed", issues=[issue])
    if not (ignored := IGNORED.get(operation)):
        return call
    query = urlencode([pair for pair in call.request.query_params.multi_items() if pair[0] not in ignored])
    body = {name: value for name, value in call.body.items() if name not in ignored}
    return evolve(call, request=Request({**call.request.scope, "query_string": query.encode()}), body=body)
