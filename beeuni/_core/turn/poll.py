"""One look at a turn, with no wait, and without waking its sandbox."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from attrs import evolve

from beeuni_client import api, models

from ...status import TurnStatus
from ...turns import Receipt
from ...types import Clock, Runtime
from .. import boot
from ..steps import Steps, send
from . import saved, subagents, submit
from .machine import TurnMachine
from .memory import SessionMemory
from .phases import Phase
from .prompt import PromptTracker
from .terms import Terms

MOST_CHECKS = 3


class _SkippingClock(Clock):
    """Lets the machine pass a wait that the server's own times show to be over."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.skipped = 0.0

    def now(self) -> float:
        return self._clock.now() + self.skipped


def poll(
    receipt: Receipt, known: Runtime | None, base_url: str, clock: Clock, memory: SessionMemory, terms: Terms
) -> Steps[TurnStatus]:
    """`known` is the runtime's last address, which saves asking for it."""
    ids = receipt.project_id, receipt.session_id
    if not receipt.prompt_id and (row := submit.find_row((yield from send(api.list_prompts(*ids))), receipt)):
        receipt = evolve(receipt, prompt_id=row.prompt_id)
    session, runtime = (yield from send(api.get_session(*ids))), None
    # Asking for the id of a prompt that may never have been stored would use up its key.
    if receipt.prompt_id and session.status == "running" and session.runtime_status in ("active", None):
        runtime = known or boot.ready_runtime((yield from send(api.start_session(*ids, body={}))), base_url)
    skipping = _SkippingClock(clock)
    machine = TurnMachine(
        receipt, runtime or saved.stand_in(session), skipping, memory, patience=0, only_looks=True, terms=terms
    )
    if runtime is None:
        yield from machine.check_saved(is_waiting=False)
        return _status(machine, "unknown")
    yield from _check(machine)
    is_timing = not machine.ending and machine.phase in (Phase.SETTLING, Phase.AWAITING_SUBAGENTS)
    if is_timing and (yield from _has_been_quiet(machine, clock.real_seconds(boot.RECOVERY_GRACE))):
        skipping.skipped = boot.RECOVERY_GRACE
        yield from _check(machine)
    return _status(machine, "running")


def _check(machine: TurnMachine) -> Steps[None]:
    for _ in range(MOST_CHECKS):
        yield from machine.work()
        if machine.ending or not machine.is_in_doubt:
            break


def _has_been_quiet(machine: TurnMachine, seconds: float) -> Steps[bool]:
    """Whether no turn has begun or ended for so long that nothing lags, and no recovery or report is to come."""
    receipt = machine.receipt
    log = yield from send(api.get_turns(receipt.project_id, receipt.session_id))
    own = {receipt.message_id, *(message.info.id for message in machine.result().messages)}
    if any(turn.message_id in own for turn in log.turns):
        return False
    moments: list[datetime | None] = [turn.started_at for turn in log.turns]
    moments.append(log.last_ended.ended_at if log.last_ended else None)
    if machine.phase is Phase.AWAITING_SUBAGENTS:
        call = api.list_sessions(receipt.project_id, parent=receipt.session_id, limit=subagents.LARGEST_PAGE)
        moments += [child.working.since for child in (yield from send(call)) if child.working]
    now = (yield from PromptTracker(receipt).server_time()) / 1000
    return all(now - moment.timestamp() >= seconds for moment in moments if moment)


def _status(machine: TurnMachine, otherwise: Literal["running", "unknown"]) -> TurnStatus:
    ending, asks = machine.ending, machine.waiting_asks
    if ending and ending.is_final:
        error = machine.error()
        return TurnStatus("failed", error=error) if error else TurnStatus("done", result=machine.result())
    if asks or (ending and ending.code == "INPUT_REQUIRED"):
        permissions = [ask for ask in asks if isinstance(ask, models.PermissionAsk)]
        questions = [ask for ask in asks if isinstance(ask, models.QuestionAsk)]
        return TurnStatus("needs_input", permissions=permissions, questions=questions)
    if machine.is_in_inbox:
        return TurnStatus("queued", error=machine.error())
    # Under a hold, the id of a prompt that has left the inbox cannot be asked for.
    return TurnStatus("unknown" if ending and ending.code == "HELD" else otherwise, error=machine.error())
