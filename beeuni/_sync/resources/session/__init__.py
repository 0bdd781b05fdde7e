# Generated from beeuni/_async/resources/session/__init__.py by `make generate`. Do not edit.
"""The session handle. Each of its three parts adds the calls of one subject."""

from .conversation import ConversationCalls
from .management import ManagementCalls
from .workspace import WorkspaceCalls


class Session(ConversationCalls, WorkspaceCalls, ManagementCalls):
    """A handle on one session: one run of an agent, in its own sandbox and git branch.

    Get one from `project.sessions.create()` or `client.session()`. It is safe to share. Times are seconds or
    a `timedelta`. Any call that makes a request may raise `ApiError`, and a bad argument raises `ValueError`
    or `TypeError` before any request.
    """
