"""How the two harnesses differ. No other module asks which one it has: each asks for one of these traits."""

from __future__ import annotations

import re

from attrs import frozen

from ...types import Runtime, runtime_supports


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
    longest_silence=43,
)


def harness_of(runtime: Runtime) -> Harness:
    """Tell the harness with no request: pi cannot rewind, and where no capabilities are listed its ids show it."""
    has_pi_id = re.fullmatch(r"ses_pi[0-9a-f]{24}", runtime.runtime_session_id)
    return PI if has_pi_id or not runtime_supports(runtime.capabilities, "session.rewind") else OPENCODE
