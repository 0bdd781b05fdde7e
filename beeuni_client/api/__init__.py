# Generated from openapi.yaml by `make generate`. Do not edit.
"""Every operation in the spec, as a function that builds its `Call`. Each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "abort_conversation",
    "answer_ask",
    "answer_permission",
    "answer_question",
    "append_file",
    "change_model",
    "close_change_request",
    "commit_session",
    "compact_conversation",
    "complete_upload",
    "create_change_request",
    "create_prompt",
    "create_reminder",
    "create_secret",
    "create_session",
    "create_session_attachment",
    "create_share",
    "create_upload",
    "delete_prompt",
    "delete_reminder",
    "delete_session",
    "delete_upload",
    "dismiss_question",
    "edit_prompt",
    "ensure_warm_session",
    "exec_command",
    "find_files",
    "find_text",
    "get_agent_config",
    "get_audit",
    "get_change_request",
    "get_change_request_diff",
    "get_config_state",
    "get_cost",
    "get_health",
    "get_log",
    "get_message_authors",
    "get_model_usage",
    "get_participants",
    "get_project",
    "get_proxy_config",
    "get_runtime_config",
    "get_scope",
    "get_secret_pool",
    "get_session",
    "get_shared_transcript",
    "get_snapshot",
    "get_statuses",
    "get_transcript",
    "get_turns",
    "get_usage",
    "get_voice_transcript",
    "get_watch",
    "hold_prompts",
    "list_asks",
    "list_change_requests",
    "list_file_changes",
    "list_files",
    "list_history",
    "list_messages",
    "list_permissions",
    "list_previews",
    "list_projects",
    "list_prompts",
    "list_questions",
    "list_reminders",
    "list_secret_pools",
    "list_secrets",
    "list_sessions",
    "list_shares",
    "list_todos",
    "make_folder",
    "merge_change_request",
    "put_upload_chunk",
    "read_file",
    "read_file_bytes",
    "read_session_attachment",
    "reload_config",
    "remove_file",
    "rename_file",
    "report_presence",
    "restart_session",
    "restore_conversation",
    "retry_prompt",
    "revoke_share",
    "rewind_conversation",
    "set_scope",
    "set_secret_access",
    "set_secret_pool",
    "set_sharing",
    "set_watch",
    "start_session",
    "stop_session",
    "stream_config_reload",
    "stream_events",
    "update_reminder",
    "update_session",
    "upload_file",
]

if TYPE_CHECKING:
    from .asks.answer_ask import call as answer_ask
    from .asks.list_asks import call as list_asks
    from .attachments.complete_upload import call as complete_upload
    from .attachments.create_session_attachment import call as create_session_attachment
    from .attachments.create_upload import call as create_upload
    from .attachments.delete_upload import call as delete_upload
    from .attachments.put_upload_chunk import call as put_upload_chunk
    from .attachments.read_session_attachment import call as read_session_attachment
    from .change_requests.close_change_request import call as close_change_request
    from .change_requests.create_change_request import call as create_change_request
    from .change_requests.get_change_request import call as get_change_request
    from .change_requests.get_change_request_diff import call as get_change_request_diff
    from .change_requests.list_change_requests import call as list_change_requests
    from .change_requests.merge_change_request import call as merge_change_request
    from .config.change_model import call as change_model
    from .config.get_config_state import call as get_config_state
    from .config.get_scope import call as get_scope
    from .config.reload_config import call as reload_config
    from .config.set_scope import call as set_scope
    from .config.stream_config_reload import call as stream_config_reload
    from .files.append_file import call as append_file
    from .files.find_files import call as find_files
    from .files.find_text import call as find_text
    from .files.list_file_changes import call as list_file_changes
    from .files.list_files import call as list_files
    from .files.make_folder import call as make_folder
    from .files.read_file import call as read_file
    from .files.read_file_bytes import call as read_file_bytes
    from .files.remove_file import call as remove_file
    from .files.rename_file import call as rename_file
    from .files.upload_file import call as upload_file
    from .people.get_message_authors import call as get_message_authors
    from .people.get_participants import call as get_participants
    from .people.get_watch import call as get_watch
    from .people.report_presence import call as report_presence
    from .people.set_sharing import call as set_sharing
    from .people.set_watch import call as set_watch
    from .projects.get_agent_config import call as get_agent_config
    from .projects.get_project import call as get_project
    from .projects.list_projects import call as list_projects
    from .prompts.create_prompt import call as create_prompt
    from .prompts.delete_prompt import call as delete_prompt
    from .prompts.edit_prompt import call as edit_prompt
    from .prompts.get_turns import call as get_turns
    from .prompts.hold_prompts import call as hold_prompts
    from .prompts.list_prompts import call as list_prompts
    from .prompts.retry_prompt import call as retry_prompt
    from .records.get_audit import call as get_audit
    from .records.get_cost import call as get_cost
    from .records.get_log import call as get_log
    from .records.get_model_usage import call as get_model_usage
    from .records.get_transcript import call as get_transcript
    from .records.get_usage import call as get_usage
    from .records.get_voice_transcript import call as get_voice_transcript
    from .reminders.create_reminder import call as create_reminder
    from .reminders.delete_reminder import call as delete_reminder
    from .reminders.list_reminders import call as list_reminders
    from .reminders.update_reminder import call as update_reminder
    from .runtime.abort_conversation import call as abort_conversation
    from .runtime.answer_permission import call as answer_permission
    from .runtime.answer_question import call as answer_question
    from .runtime.compact_conversation import call as compact_conversation
    from .runtime.dismiss_question import call as dismiss_question
    from .runtime.exec_command import call as exec_command
    from .runtime.get_health import call as get_health
    from .runtime.get_runtime_config import call as get_runtime_config
    from .runtime.get_snapshot import call as get_snapshot
    from .runtime.get_statuses import call as get_statuses
    from .runtime.list_history import call as list_history
    from .runtime.list_messages import call as list_messages
    from .runtime.list_permissions import call as list_permissions
    from .runtime.list_questions import call as list_questions
    from .runtime.list_todos import call as list_todos
    from .runtime.restore_conversation import call as restore_conversation
    from .runtime.rewind_conversation import call as rewind_conversation
    from .runtime.stream_events import call as stream_events
    from .secrets.create_secret import call as create_secret
    from .secrets.get_secret_pool import call as get_secret_pool
    from .secrets.list_secret_pools import call as list_secret_pools
    from .secrets.list_secrets import call as list_secrets
    from .secrets.set_secret_access import call as set_secret_access
    from .secrets.set_secret_pool import call as set_secret_pool
    from .sessions.commit_session import call as commit_session
    from .sessions.create_session import call as create_session
    from .sessions.delete_session import call as delete_session
    from .sessions.ensure_warm_session import call as ensure_warm_session
    from .sessions.get_session import call as get_session
    from .sessions.list_sessions import call as list_sessions
    from .sessions.restart_session import call as restart_session
    from .sessions.start_session import call as start_session
    from .sessions.stop_session import call as stop_session
    from .sessions.update_session import call as update_session
    from .shares.create_share import call as create_share
    from .shares.get_proxy_config import call as get_proxy_config
    from .shares.get_shared_transcript import call as get_shared_transcript
    from .shares.list_previews import call as list_previews
    from .shares.list_shares import call as list_shares
    from .shares.revoke_share import call as revoke_share
else:
    _SOURCES = {
        "abort_conversation": (".runtime.abort_conversation", "call"),
        "answer_ask": (".asks.answer_ask", "call"),
        "answer_permission": (".runtime.answer_permission", "call"),
        "answer_question": (".runtime.answer_question", "call"),
        "append_file": (".files.append_file", "call"),
        "change_model": (".config.change_model", "call"),
        "close_change_request": (".change_requests.close_change_request", "call"),
        "commit_session": (".sessions.commit_session", "call"),
        "compact_conversation": (".runtime.compact_conversation", "call"),
        "complete_upload": (".attachments.complete_upload", "call"),
        "create_change_request": (".change_requests.create_change_request", "call"),
        "create_prompt": (".prompts.create_prompt", "call"),
        "create_reminder": (".reminders.create_reminder", "call"),
        "create_secret": (".secrets.create_secret", "call"),
        "create_session": (".sessions.create_session", "call"),
        "create_session_attachment": (".attachments.create_session_attachment", "call"),
        "create_share": (".shares.create_share", "call"),
        "create_upload": (".attachments.create_upload", "call"),
        "delete_prompt": (".prompts.delete_prompt", "call"),
        "delete_reminder": (".reminders.delete_reminder", "call"),
        "delete_session": (".sessions.delete_session", "call"),
        "delete_upload": (".attachments.delete_upload", "call"),
        "dismiss_question": (".runtime.dismiss_question", "call"),
        "edit_prompt": (".prompts.edit_prompt", "call"),
        "ensure_warm_session": (".sessions.ensure_warm_session", "call"),
        "exec_command": (".runtime.exec_command", "call"),
        "find_files": (".files.find_files", "call"),
        "find_text": (".files.find_text", "call"),
        "get_agent_config": (".projects.get_agent_config", "call"),
        "get_audit": (".records.get_audit", "call"),
        "get_change_request": (".change_requests.get_change_request", "call"),
        "get_change_request_diff": (".change_requests.get_change_request_diff", "call"),
        "get_config_state": (".config.get_config_state", "call"),
        "get_cost": (".records.get_cost", "call"),
        "get_health": (".runtime.get_health", "call"),
        "get_log": (".records.get_log", "call"),
        "get_message_authors": (".people.get_message_authors", "call"),
        "get_model_usage": (".records.get_model_usage", "call"),
        "get_participants": (".people.get_participants", "call"),
        "get_project": (".projects.get_project", "call"),
        "get_proxy_config": (".shares.get_proxy_config", "call"),
        "get_runtime_config": (".runtime.get_runtime_config", "call"),
        "get_scope": (".config.get_scope", "call"),
        "get_secret_pool": (".secrets.get_secret_pool", "call"),
        "get_session": (".sessions.get_session", "call"),
        "get_shared_transcript": (".shares.get_shared_transcript", "call"),
        "get_snapshot": (".runtime.get_snapshot", "call"),
        "get_statuses": (".runtime.get_statuses", "call"),
        "get_transcript": (".records.get_transcript", "call"),
        "get_turns": (".prompts.get_turns", "call"),
        "get_usage": (".records.get_usage", "call"),
        "get_voice_transcript": (".records.get_voice_transcript", "call"),
        "get_watch": (".people.get_watch", "call"),
        "hold_prompts": (".prompts.hold_prompts", "call"),
        "list_asks": (".asks.list_asks", "call"),
        "list_change_requests": (".change_requests.list_change_requests", "call"),
        "list_file_changes": (".files.list_file_changes", "call"),
        "list_files": (".files.list_files", "call"),
        "list_history": (".runtime.list_history", "call"),
        "list_messages": (".runtime.list_messages", "call"),
        "list_permissions": (".runtime.list_permissions", "call"),
        "list_previews": (".shares.list_previews", "call"),
        "list_projects": (".projects.list_projects", "call"),
        "list_prompts": (".prompts.list_prompts", "call"),
        "list_questions": (".runtime.list_questions", "call"),
        "list_reminders": (".reminders.list_reminders", "call"),
        "list_secret_pools": (".secrets.list_secret_pools", "call"),
        "list_secrets": (".secrets.list_secrets", "call"),
        "list_sessions": (".sessions.list_sessions", "call"),
        "list_shares": (".shares.list_shares", "call"),
        "list_todos": (".runtime.list_todos", "call"),
        "make_folder": (".files.make_folder", "call"),
        "merge_change_request": (".change_requests.merge_change_request", "call"),
        "put_upload_chunk": (".attachments.put_upload_chunk", "call"),
        "read_file": (".files.read_file", "call"),
        "read_file_bytes": (".files.read_file_bytes", "call"),
        "read_session_attachment": (".attachments.read_session_attachment", "call"),
        "reload_config": (".config.reload_config", "call"),
        "remove_file": (".files.remove_file", "call"),
        "rename_file": (".files.rename_file", "call"),
        "report_presence": (".people.report_presence", "call"),
        "restart_session": (".sessions.restart_session", "call"),
        "restore_conversation": (".runtime.restore_conversation", "call"),
        "retry_prompt": (".prompts.retry_prompt", "call"),
        "revoke_share": (".shares.revoke_share", "call"),
        "rewind_conversation": (".runtime.rewind_conversation", "call"),
        "set_scope": (".config.set_scope", "call"),
        "set_secret_access": (".secrets.set_secret_access", "call"),
        "set_secret_pool": (".secrets.set_secret_pool", "call"),
        "set_sharing": (".people.set_sharing", "call"),
        "set_watch": (".people.set_watch", "call"),
        "start_session": (".sessions.start_session", "call"),
        "stop_session": (".sessions.stop_session", "call"),
        "stream_config_reload": (".config.stream_config_reload", "call"),
        "stream_events": (".runtime.stream_events", "call"),
        "update_reminder": (".reminders.update_reminder", "call"),
        "update_session": (".sessions.update_session", "call"),
        "upload_file": (".files.upload_file", "call"),
    }

    def __getattr__(name):
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, attribute = _SOURCES[name]
        globals()[name] = value = getattr(import_module(module, __name__), attribute)
        return value

    def __dir__():
        return __all__


ROUTES: dict[str, tuple[str, str]] = {
    "abort_conversation": ("POST", "/p/{sandbox_id}/8000/session/{conversation_id}/abort"),
    "answer_ask": ("POST", "/projects/{project_id}/asks/{ask_id}/answer"),
    "answer_permission": ("POST", "/p/{sandbox_id}/8000/permission/{ask_id}/reply"),
    "answer_question": ("POST", "/p/{sandbox_id}/8000/question/{ask_id}/reply"),
    "append_file": ("POST", "/p/{sandbox_id}/8000/file/append"),
    "change_model": ("PUT", "/projects/{project_id}/sessions/{session_id}/model"),
    "close_change_request": ("POST", "/projects/{project_id}/change-requests/{cr_id}/close"),
    "commit_session": ("POST", "/projects/{project_id}/sessions/{session_id}/commit-push"),
    "compact_conversation": ("POST", "/p/{sandbox_id}/8000/session/{conversation_id}/summarize"),
    "complete_upload": ("POST", "/projects/{project_id}/attachments/{attachment_id}/complete"),
    "create_change_request": ("POST", "/projects/{project_id}/change-requests"),
    "create_prompt": ("POST", "/projects/{project_id}/sessions/{session_id}/prompts"),
    "create_reminder": ("POST", "/projects/{project_id}/sessions/{session_id}/reminders"),
    "create_secret": ("POST", "/accounts/{account_id}/secret-resources"),
    "create_session": ("POST", "/projects/{project_id}/sessions"),
    "create_session_attachment": ("POST", "/projects/{project_id}/sessions/{session_id}/attachments"),
    "create_share": ("POST", "/projects/{project_id}/sessions/{session_id}/public-shares"),
    "create_upload": ("POST", "/projects/{project_id}/attachments"),
    "delete_prompt": ("DELETE", "/projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}"),
    "delete_reminder": ("DELETE", "/projects/{project_id}/sessions/{session_id}/reminders/{reminder_id}"),
    "delete_session": ("DELETE", "/projects/{project_id}/sessions/{session_id}"),
    "delete_upload": ("DELETE", "/projects/{project_id}/attachments/{attachment_id}"),
    "dismiss_question": ("POST", "/p/{sandbox_id}/8000/question/{ask_id}/reject"),
    "edit_prompt": ("PATCH", "/projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}"),
    "ensure_warm_session": ("POST", "/projects/{project_id}/sessions/warm"),
    "exec_command": ("POST", "/p/{sandbox_id}/8000/beeuni/env-rpc"),
    "find_files": ("GET", "/p/{sandbox_id}/8000/find/file"),
    "find_text": ("GET", "/p/{sandbox_id}/8000/find"),
    "get_agent_config": ("GET", "/projects/{project_id}/agents/{agent_name}/config"),
    "get_audit": ("GET", "/projects/{project_id}/sessions/{session_id}/audit"),
    "get_change_request": ("GET", "/projects/{project_id}/change-requests/{cr_id}"),
    "get_change_request_diff": ("GET", "/projects/{project_id}/change-requests/{cr_id}/diff"),
    "get_config_state": ("GET", "/projects/{project_id}/sessions/{session_id}/config"),
    "get_cost": ("GET", "/usage/session-costs/{session_id}"),
    "get_health": ("GET", "/p/{sandbox_id}/8000/beeuni/health"),
    "get_log": ("GET", "/projects/{project_id}/sessions/{session_id}/log"),
    "get_message_authors": ("GET", "/projects/{project_id}/sessions/{session_id}/message-authors"),
    "get_model_usage": ("GET", "/projects/{project_id}/sessions/{session_id}/model-usage"),
    "get_participants": ("GET", "/projects/{project_id}/sessions/{session_id}/participants"),
    "get_project": ("GET", "/projects/{project_id}"),
    "get_proxy_config": ("GET", "/p/config"),
    "get_runtime_config": ("GET", "/p/{sandbox_id}/8000/global/config"),
    "get_scope": ("GET", "/projects/{project_id}/sessions/{session_id}/scope"),
    "get_secret_pool": ("GET", "/projects/{project_id}/sessions/{session_id}/provider-secret-pools/{provider_id}"),
    "get_session": ("GET", "/projects/{project_id}/sessions/{session_id}"),
    "get_shared_transcript": ("GET", "/public/session-shares/{token}/messages"),
    "get_snapshot": ("GET", "/p/{sandbox_id}/8000/beeuni/runtime/state"),
    "get_statuses": ("GET", "/p/{sandbox_id}/8000/session/status"),
    "get_transcript": ("GET", "/projects/{project_id}/sessions/{session_id}/transcript"),
    "get_turns": ("GET", "/projects/{project_id}/sessions/{session_id}/turn"),
    "get_usage": ("GET", "/projects/{project_id}/sessions/{session_id}/usage"),
    "get_voice_transcript": ("GET", "/projects/{project_id}/sessions/{session_id}/voice-transcript"),
    "get_watch": ("GET", "/projects/{project_id}/sessions/{session_id}/watch"),
    "hold_prompts": ("POST", "/projects/{project_id}/sessions/{session_id}/prompts/hold"),
    "list_asks": ("GET", "/projects/{project_id}/asks"),
    "list_change_requests": ("GET", "/projects/{project_id}/change-requests"),
    "list_file_changes": ("GET", "/p/{sandbox_id}/8000/file/status"),
    "list_files": ("GET", "/p/{sandbox_id}/8000/file"),
    "list_history": ("GET", "/p/{sandbox_id}/8000/session/{conversation_id}/message"),
    "list_messages": ("GET", "/p/{sandbox_id}/8000/beeuni/runtime/messages/{conversation_id}"),
    "list_permissions": ("GET", "/p/{sandbox_id}/8000/permission"),
    "list_previews": ("GET", "/projects/{project_id}/sessions/{session_id}/previews"),
    "list_projects": ("GET", "/projects"),
    "list_prompts": ("GET", "/projects/{project_id}/sessions/{session_id}/prompts"),
    "list_questions": ("GET", "/p/{sandbox_id}/8000/question"),
    "list_reminders": ("GET", "/projects/{project_id}/sessions/{session_id}/reminders"),
    "list_secret_pools": ("GET", "/projects/{project_id}/sessions/{session_id}/provider-secret-pools"),
    "list_secrets": ("GET", "/accounts/{account_id}/secret-resources"),
    "list_sessions": ("GET", "/projects/{project_id}/sessions"),
    "list_shares": ("GET", "/projects/{project_id}/sessions/{session_id}/public-shares"),
    "list_todos": ("GET", "/p/{sandbox_id}/8000/session/{conversation_id}/todo"),
    "make_folder": ("POST", "/p/{sandbox_id}/8000/file/mkdir"),
    "merge_change_request": ("POST", "/projects/{project_id}/change-requests/{cr_id}/merge"),
    "put_upload_chunk": ("PUT", "/projects/{project_id}/attachments/{attachment_id}/chunks/{index}"),
    "read_file": ("GET", "/p/{sandbox_id}/8000/file/content"),
    "read_file_bytes": ("GET", "/p/{sandbox_id}/8000/file/raw"),
    "read_session_attachment": ("GET", "/projects/{project_id}/sessions/{session_id}/attachments/{attachment_id}"),
    "reload_config": ("POST", "/projects/{project_id}/sessions/{session_id}/reload"),
    "remove_file": ("DELETE", "/p/{sandbox_id}/8000/file"),
    "rename_file": ("POST", "/p/{sandbox_id}/8000/file/rename"),
    "report_presence": ("PUT", "/projects/{project_id}/sessions/{session_id}/presence"),
    "restart_session": ("POST", "/projects/{project_id}/sessions/{session_id}/restart"),
    "restore_conversation": ("POST", "/p/{sandbox_id}/8000/session/{conversation_id}/unrevert"),
    "retry_prompt": ("POST", "/projects/{project_id}/sessions/{session_id}/prompts/{prompt_id}/retry"),
    "revoke_share": ("DELETE", "/projects/{project_id}/sessions/{session_id}/public-shares/{share_id}"),
    "rewind_conversation": ("POST", "/p/{sandbox_id}/8000/session/{conversation_id}/revert"),
    "set_scope": ("PUT", "/projects/{project_id}/sessions/{session_id}/scope"),
    "set_secret_access": ("PUT", "/accounts/{account_id}/secret-resources/{secret_id}/access"),
    "set_secret_pool": ("PUT", "/projects/{project_id}/sessions/{session_id}/provider-secret-pools/{provider_id}"),
    "set_sharing": ("PUT", "/projects/{project_id}/sessions/{session_id}/sharing"),
    "set_watch": ("PUT", "/projects/{project_id}/sessions/{session_id}/watch"),
    "start_session": ("POST", "/projects/{project_id}/sessions/{session_id}/start"),
    "stop_session": ("POST", "/projects/{project_id}/sessions/{session_id}/stop"),
    "stream_config_reload": ("POST", "/projects/{project_id}/sessions/{session_id}/reload-stream"),
    "stream_events": ("GET", "/p/{sandbox_id}/8000/global/event"),
    "update_reminder": ("PATCH", "/projects/{project_id}/sessions/{session_id}/reminders/{reminder_id}"),
    "update_session": ("PATCH", "/projects/{project_id}/sessions/{session_id}"),
    "upload_file": ("POST", "/p/{sandbox_id}/8000/file/upload"),
}
"""The method and the path of each operation."""
