"""Starting and stopping a session's sandbox."""

from ..routing import SESSION, Call, route
from ..wire import Json, Refusal, timestamp
from .runtime import CAPABILITIES

LONGEST_WAIT_MS = 15_000


@route("POST", SESSION + "/start")
async def start_session(call: Call) -> Json:
    session = call.session
    sandbox = session.sandbox
    resumed = sandbox.runtime is not None
    action = "inspected" if sandbox.status == "active" else "resumed" if resumed else "provisioned"
    sandbox.wake()
    await sandbox.wait_for_boot(min(call.number("wait_ms", 0), LONGEST_WAIT_MS) / 1000)
    stage, phase = {
        "provisioning": ("starting", "resuming") if resumed else ("provisioning", "provisioning"),
        "active": ("ready", "ready") if sandbox.up.is_set() else ("starting", "booting"),
        "stopped": ("stopped", "parked"),
        "error": ("failed", "failed"),
    }[sandbox.status]
    booting = stage in ("provisioning", "starting")
    answer: Json = {
        "stage": stage,
        "retriable": booting,
        "agent_name": session.agent_name,
        "sandbox": {"sandbox_id": session.id, "external_id": sandbox.external_id, "status": sandbox.status},
        "runtime_session_id": sandbox.root,
        "opencode_session_id": sandbox.root,
        "runtime_url": f"/p/{sandbox.external_id}/8000",
        "observed_at": timestamp(),
        "action": action,
        "boot": {"phase": phase, "since": sandbox.since, "actively_starting": booting},
    }
    if stage == "ready":
        answer["capabilities"] = CAPABILITIES
    if stage == "failed":
        answer["failure"] = {"category": "sandbox-provider", "message": sandbox.failure, "retryable": True}
    return answer


@route("POST", SESSION + "/stop")
async def stop_session(call: Call) -> Json:
    session = call.session
    if session.sandbox.status != "active":
        raise Refusal(409, "the sandbox is not running", status=session.sandbox.status)
    await session.stop()
    return {"ok": True, "session_id": session.id, "status": "stopped"}
