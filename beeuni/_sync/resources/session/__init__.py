# Generated from beeuni/_async/resources/session/__init__.py by `make generate`. Do not edit.
"""The session handle. Each module adds the calls of one subject."""

from .coding import CodingCalls
from .config import ConfigCalls
from .conversation import ConversationCalls
from .files import FileCalls
from .inbox import InboxCalls
from .lifecycle import LifecycleCalls
from .people import PeopleCalls
from .previews import PreviewCalls
from .prompting import PromptingCalls
from .records import RecordCalls


class Session(
    PromptingCalls,
    ConversationCalls,
    LifecycleCalls,
    FileCalls,
    CodingCalls,
    InboxCalls,
    RecordCalls,
    ConfigCalls,
    PeopleCalls,
    PreviewCalls,
):
    """A handle on one session: one run of an agent, in its own sandbox and git branch.

    Get one from `project.sessions.create()` or `client.session()`. It is safe to share. Times are seconds or
    a `timedelta`. Any call that makes a request may raise `ApiError`, and a bad argument raises `ValueError`
    or `TypeError` before any request.
    """
