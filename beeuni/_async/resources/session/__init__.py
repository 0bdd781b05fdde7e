"""The session handle. Each module adds the calls of one subject."""

from .coding import AsyncCodingCalls
from .config import AsyncConfigCalls
from .conversation import AsyncConversationCalls
from .files import AsyncFileCalls
from .inbox import AsyncInboxCalls
from .lifecycle import AsyncLifecycleCalls
from .people import AsyncPeopleCalls
from .previews import AsyncPreviewCalls
from .prompting import AsyncPromptingCalls
from .records import AsyncRecordCalls


class AsyncSession(
    AsyncPromptingCalls,
    AsyncConversationCalls,
    AsyncLifecycleCalls,
    AsyncFileCalls,
    AsyncCodingCalls,
    AsyncInboxCalls,
    AsyncRecordCalls,
    AsyncConfigCalls,
    AsyncPeopleCalls,
    AsyncPreviewCalls,
):
    """A handle on one session: one run of an agent, in its own sandbox and git branch.

    Get one from `project.sessions.create()` or `client.session()`. It is safe to share. Times are seconds or
    a `timedelta`. Any call that makes a request may raise `ApiError`, and a bad argument raises `ValueError`
    or `TypeError` before any request.
    """
