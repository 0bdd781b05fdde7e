"""How harnesses and generations of the service differ. No other module asks which it has: each asks for a trait."""

from __future__ import annotations

import re

from attrs import evolve, frozen

from ...errors import NotFoundError
from ...types import Runtime, runtime_supports

ROUTE_STAYS_MISSING = 600.0
"""After so many seconds a missing route is tried again, as the server may have been upgraded."""


@frozen(kw_only=True)
class Harness:
    completes_step_before_tools: bool
    """A step is marked complete when the model stops writing, so its tools and asks come after that."""
    sends_finish: bool
    """A step says why it ended. Without that, a step that is about to be retried looks like an answer."""
    server_resumes: bool
    """The server prompts the model again after a failure that may pass."""
    prompts_after_compaction: bool
    """The runtime writes a user message of its own to go on after a compaction."""
    refusal_ends_turn: bool
    """A refusal with no reason ends the turn. Any refusal also settles the conversation's other permission asks."""
    abort_leaves_asks: bool
    """An aborted turn's asks stay open, and to approve one still carries out its tool call."""
    subagents_have_sessions: bool
    """A background subagent runs in another session and sandbox, so that this runtime shows nothing of it."""
    timeout_looks_like_abort: bool
    """The runtime aborts a turn whose model falls silent, and only the server's log calls that a failure."""
    needs_summary_model: bool
    """A request to compact must name a model. The other kind of runtime ignores the one that it names."""
    reports_current_agents_rules: bool
    """The permission rules in its snapshot are the current agent's, and not those that all agents share."""
    guards_secret_files: bool
    """With no rule for them, it asks before it reads `.env` files."""
    may_be_newer: bool
    """The newer service has this harness, and nothing names the generation. So the model may be called again after
    an idle, asks may be parked, and the workspace may start empty."""
    is_newer: bool = False
    """Its capabilities show that, which is worth the requests that only a newer server needs."""
    steers: bool = False
    """A prompt that comes during a turn is fed into that turn."""
    longest_silence: float
    """A stream that says nothing for longer has missed a heartbeat. On pi a 20 s tick must find 20 s of silence."""


OPENCODE = Harness(
    completes_step_before_tools=False,
    sends_finish=True,
    server_resumes=True,
    prompts_after_compaction=True,
    refusal_ends_turn=True,
    abort_leaves_asks=True,
    subagents_have_sessions=False,
    timeout_looks_like_abort=False,
    needs_summary_model=True,
    reports_current_agents_rules=False,
    guards_secret_files=True,
    may_be_newer=False,
    longest_silence=13,
)
PI = Harness(
    completes_step_before_tools=True,
    sends_finish=False,
    server_resumes=False,
    prompts_after_compaction=False,
    refusal_ends_turn=False,
    abort_leaves_asks=False,
    subagents_have_sessions=True,
    timeout_looks_like_abort=True,
    needs_summary_model=False,
    reports_current_agents_rules=True,
    guards_secret_files=False,
    may_be_newer=True,
    longest_silence=43,
)
NEWER_PI = evolve(PI, is_newer=True, steers=True)


def harness_of(runtime: Runtime) -> Harness:
    """Tell the harness with no request: pi cannot rewind, and where no capabilities are listed its ids show it.

    A conversation keeps its id when it moves to pi, so whoever finds a runtime must find its capabilities too.
    """
    has_pi_id = re.fullmatch(r"ses_pi[0-9a-f]{24}", runtime.runtime_session_id)
    listed = runtime.capabilities or ()
    if not has_pi_id and runtime_supports(listed, "session.rewind"):
        return OPENCODE
    steers = "session.steer" in listed
    return evolve(PI, steers=steers, is_newer=steers or any(name.startswith("runtime.") for name in listed))


def is_missing_route(error: NotFoundError) -> bool:
    """Whether it is the route that the server lacks. For a missing session or project, `error` is a sentence."""
    return not (isinstance(error.body, dict) and isinstance(error.body.get("error"), str))


class MissingRoutes:
    """The operations that a client's server was found to lack."""

    def __init__(self) -> None:
        self._found_at: dict[str, float] = {}

    def add(self, operation: str, now: float) -> None:
        self._found_at[operation] = now

    def holds(self, operation: str, now: float) -> bool:
        return operation in self._found_at and now < self._found_at[operation] + ROUTE_STAYS_MISSING
