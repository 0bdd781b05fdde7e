# Generated from openapi.yaml by `make generate`. Do not edit.
"""Every operation in the spec, as a function that builds its `Call`. Each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "abort_conversation",
    "answer_permission",
    "answer_question",
    "append_file",
    "complete_upload",
    "create_prompt",
    "create_session",
    "create_session_attachment",
    "create_upload",
    "delete_prompt",
    "delete_session",
    "delete_upload",
    "dismiss_question",
    "find_files",
    "find_text",
    "get_health",
    "get_project",
    "get_session",
    "get_statuses",
    "get_transcript",
    "get_turns",
    "hold_prompts",
    "list_file_changes",
    "list_files",
    "list_messages",
    "list_permissions",
    "list_projects",
    "list_prompts",
    "list_questions",
    "list_sessions",
    "make_folder",
    "put_upload_chunk",
    "read_file",
    "read_file_bytes",
    "read_session_attachment",
    "remove_file",
    "rename_file",
    "start_session",
    "stop_session",
    "stream_events",
    "update_session",
    "upload_file",
]

if TYPE_CHECKING:
    from .attachments.complete_upload import call as complete_upload
    from .attachments.create_session_attachment import call as create_session_attachment
    from .attachments.create_upload import call as create_upload
    from .attachments.delete_upload import call as delete_upload
    from .attachments.put_upload_chunk import call as put_upload_chunk
    from .attachments.read_session_attachment import call as read_session_attachment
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
    from .projects.get_project import call as get_project
    from .projects.list_projects import call as list_projects
    from .prompts.create_prompt import call as create_prompt
    from .prompts.delete_prompt import call as delete_prompt
    from .prompts.get_turns import call as get_turns
    from .prompts.hold_prompts import call as hold_prompts
    from .prompts.list_prompts import call as list_prompts
    from .records.get_transcript import call as get_transcript
    from .runtime.abort_conversation import call as abort_conversation
    from .runtime.answer_permission import call as answer_permission
    from .runtime.answer_question import call as answer_question
    from .runtime.dismiss_question import call as dismiss_question
    from .runtime.get_health import call as get_health
    from .runtime.get_statuses import call as get_statuses
    from .runtime.list_messages import call as list_messages
    from .runtime.list_permissions import call as list_permissions
    from .runtime.list_questions import call as list_questions
    from .runtime.stream_events import call as stream_events
    from .sessions.create_session import call as create_session
    from .sessions.delete_session import call as delete_session
    from .sessions.get_session import call as get_session
    from .sessions.list_sessions import call as list_sessions
    from .sessions.start_session import call as start_session
    from .sessions.stop_session import call as stop_session
    from .sessions.update_session import call as update_session
else:
    _SOURCES = {
        "abort_conversation": (".runtime.abort_conversation", "call"),
        "answer_permission": (".runtime.answer_permission", "call"),
        "answer_question": (".runtime.answer_question", "call"),
        "append_file": (".files.append_file", "call"),
        "complete_upload": (".attachments.complete_upload", "call"),
        "create_prompt": (".prompts.create_prompt", "call"),
        "create_session": (".sessions.create_session", "call"),
        "create_session_attachment": (".attachments.create_session_attachment", "call"),
        "create_upload": (".attachments.create_upload", "call"),
        "delete_prompt": (".prompts.delete_prompt", "call"),
        "delete_session": (".sessions.delete_session", "call"),
        "delete_upload": (".attachments.delete_upload", "call"),
        "dismiss_question": (".runtime.dismiss_question", "call"),
        "find_files": (".files.find_files", "call"),
        "find_text": (".files.find_text", "call"),
        "get_health": (".runtime.get_health", "call"),
        "get_project": (".projects.get_project", "call"),
        "get_session": (".sessions.get_session", "call"),
        "get_statuses": (".runtime.get_statuses", "call"),
        "get_transcript": (".records.get_transcript", "call"),
        "get_turns": (".prompts.get_turns", "call"),
        "hold_prompts": (".prompts.hold_prompts", "call"),
        "list_file_changes": (".files.list_file_changes", "call"),
        "list_files": (".files.list_files", "call"),
        "list_messages": (".runtime.list_messages", "call"),
        "list_permissions": (".runtime.list_permissions", "call"),
        "list_projects": (".projects.list_projects", "call"),
        "list_prompts": (".prompts.list_prompts", "call"),
        "list_questions": (".runtime.list_questions", "call"),
        "list_sessions": (".sessions.list_sessions", "call"),
        "make_folder": (".files.make_folder", "call"),
        "put_upload_chunk": (".attachments.put_upload_chunk", "call"),
        "read_file": (".files.read_file", "call"),
        "read_file_bytes": (".files.read_file_bytes", "call"),
        "read_session_attachment": (".attachments.read_session_attachment", "call"),
        "remove_file": (".files.remove_file", "call"),
        "rename_file": (".files.rename_file", "call"),
        "start_session": (".sessions.start_session", "call"),
        "stop_session": (".sessions.stop_session", "call"),
        "stream_events": (".runtime.stream_events", "call"),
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
