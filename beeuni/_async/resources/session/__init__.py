"""The session handle. Each of its three parts adds the calls of one subject."""

from .conversation import AsyncConversationCalls
from .management import AsyncManagementCalls
from .workspace import AsyncWorkspaceCalls


class AsyncSession(AsyncConversationCalls, AsyncWorkspaceCalls, AsyncManagementCalls):
    """A handle on one session: one run of an agent, in its own sandbox and git branch.

    Get one from `project.sessions.create()` or `client.session()`. It is safe to share. Times are seconds or
    a `timedelta`. Any call that makes a request may raise `ApiError`, and a bad argument raises `ValueError`
    or `TypeError` before any request.
    """
