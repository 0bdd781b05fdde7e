"""Every way in which a turn can end, as the caller is told."""

from __future__ import annotations

from datetime import UTC, datetime
from enum import Enum, auto
from typing import assert_never

from attrs import frozen

from ...errors import TurnErrorCode


class Outlook(Enum):
    OVER = auto()
    GOES_ON_IF_HELPED = auto()
    GOES_ON_BY_ITSELF = auto()


@frozen
class Ending:
    code: TurnErrorCode | None
    """None for an answer."""
    reason: str = ""
    retry_at: datetime | None = None
    provider_status: int | None = None

    @property
    def is_final(self) -> bool:
        """False if only the waiting ends, and the turn can go on."""
        return _outlook(self.code) is Outlook.OVER

    @property
    def will_pass(self) -> bool:
        """Whether to wait again later may be all that it takes."""
        return _outlook(self.code) is Outlook.GOES_ON_BY_ITSELF


def _outlook(code: TurnErrorCode | None) -> Outlook:
    match code:
        case "HELD" | "PROVIDER_WAIT" | "TIMEOUT":
            return Outlook.GOES_ON_BY_ITSELF
        case "INPUT_REQUIRED":
            return Outlook.GOES_ON_IF_HELPED
        case None | "FAILED" | "OUTPUT_LIMIT" | "INVALID_OUTPUT" | "INTERRUPTED":
            return Outlook.OVER
        case "ABORTED" | "WITHDRAWN" | "DECLINED" | "LIMIT" | "UNGUARDED":
            return Outlook.OVER
        case _:
            assert_never(code)


# The model

ANSWERED = Ending(None)
EMPTY = Ending("FAILED", "the model ended the turn with no text and no tool call")
OUTPUT_LIMIT = Ending("OUTPUT_LIMIT", "the model reached its output limit")
NOT_CONTINUED = Ending("OUTPUT_LIMIT", "the model reached its output limit, and did not go on")


def failed(reason: str, provider_status: int | None = None) -> Ending:
    """The runtime or the server has reported a failure, in these words."""
    return Ending("FAILED", reason, provider_status=provider_status)


def too_long(reason: str) -> Ending:
    """The runtime has reported the output limit, in these words."""
    return Ending("OUTPUT_LIMIT", reason)


def unreadable(message_id: str) -> Ending:
    return Ending("FAILED", f"the answer depends on message {message_id!r}, which is in a shape that cannot be read")


def provider_wait(until_ms: float, cause: str | None) -> Ending:
    at = datetime.fromtimestamp(until_ms / 1000, UTC)
    reason = f"the model's provider is not asked again until {at:%Y-%m-%d %H:%M} UTC: {cause}"
    return Ending("PROVIDER_WAIT", reason, at)


# The inbox

HELD = Ending("HELD", "someone holds the session's inbox, or a stop has; wait again once it is released")
WITHDRAWN = Ending("WITHDRAWN", "the prompt was deleted before it ran")
MERGED = Ending("INTERRUPTED", "the server put another prompt into the same turn, so its text may answer either")
NOT_TAKEN = Ending("FAILED", "the runtime did not take the prompt")


def undelivered(cause: str | None) -> Ending:
    return Ending("FAILED", f"the prompt could not be delivered: {cause or 'no reason given'}")


# Aborts and asks

ABORTED = Ending("ABORTED", "the turn was aborted")
ABORTED_UNMARKED = Ending("ABORTED", "the turn was aborted while the runtime waited for the model")
AT_ASK = Ending("INPUT_REQUIRED", "the turn waits at an ask")
DECLINED = Ending("DECLINED", "an ask was refused, which ended the turn")
DECLINED_TWICE = Ending(
    "DECLINED", "two asks of one step were refused; the runtime takes a reason for only one, and ended the turn"
)
PARKED_AND_CLOSED = Ending("DECLINED", "a parked ask was dismissed or has expired, and the agent was given no answer")
PARKED_OUT_OF_REACH = Ending(
    "INPUT_REQUIRED",
    "the server has parked an ask, and this key may not answer it."
    " A project manager can, with a personal key or in the web app",
)


def hidden_ask(tool: str) -> Ending:
    reason = f"the {tool!r} call seems to wait for a permission, which the runtime cannot list"
    return Ending("INPUT_REQUIRED", f"{reason}; answer it where its event was seen, or abort the turn")


# The sandbox

OVERTAKEN = Ending("INTERRUPTED", "a later prompt took over before the turn was finished")
RUNTIME_STOPPED = Ending("INTERRUPTED", "the runtime stopped before the turn was finished")
STOPPED_ON_ARRIVAL = Ending("INTERRUPTED", "the runtime stopped as the prompt arrived")
HELD_BY_OWN_STOP = Ending("INTERRUPTED", "the session was stopped, and the prompt still waits in its inbox")
REPORT_LOST = Ending("INTERRUPTED", "a subagent in the background has ended, and its report never came")
LATE_TURN_CUT_SHORT = Ending("INTERRUPTED", "a subagent was stopped while it acted on a late answer")


def left_in_inbox(session_status: str) -> Ending:
    return Ending("INTERRUPTED", f"the session is {session_status}, and the prompt still waits in its inbox")


def end_not_seen(session_status: str) -> Ending:
    return Ending("INTERRUPTED", f"the session is {session_status}, and the turn's end was not seen")


def runtime_lost(reason: str) -> Ending:
    return Ending("INTERRUPTED", reason)


# The caller's terms

UNPRICED = Ending(
    "LIMIT",
    "max_cost cannot be kept: neither the runtime nor the server shows what the turn has cost."
    " Give the model prices in the runtime's settings, or use max_steps",
)


def over_cost(cost: float, max_cost: float) -> Ending:
    return Ending("LIMIT", f"the turn has cost {cost:g}, which is over max_cost={max_cost:g}")


def over_shared_budget(spent: float, limit: float) -> Ending:
    return Ending("LIMIT", f"the turns under max_cost=Budget({limit:g}) have cost {spent:g}, so it is spent")


def over_steps(max_steps: int) -> Ending:
    return Ending("LIMIT", f"the turn needs more steps than max_steps={max_steps}")


def unrepaired(spent: Ending, problem: str) -> Ending:
    return Ending(spent.code, f"{spent.reason}, so its answer was not repaired ({problem})")


def invalid_output(problem: str, why_final: str) -> Ending:
    return Ending("INVALID_OUTPUT", f"the answer does not fit output_type ({problem}), and {why_final}")


def unguarded(tool: str, subject: object, permission: str) -> Ending:
    what = f"{tool!r} call ({subject!r:.200})" if subject else f"{tool!r} call"
    rule = '{"*.env": "ask", "*.env.*": "ask"}' if permission == "read" else '"ask"'
    advice = f"Set permission.{permission} to {rule} in the agent's settings"
    if permission == "edit":
        advice += "; on the local server, pass OpenCodeAgent(ask_edits=True)"
    return Ending("UNGUARDED", f"the runtime ran a {what} that the policy does not allow, and did not ask. {advice}")
