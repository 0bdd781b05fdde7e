"""Starting and stopping a session's sandbox, and committing its work."""

import asyncio

from ..._git import GitError
from ..._wire import Json, Refusal, timestamp, timestamp_at
from ..bodies import JSONResponse
from ..routing import SESSION, Call, route
from ..sandbox import MOST_FAILURES, Sandbox

LONGEST_WAIT_MS = 15_000


@route("POST", SESSION + "/start")
async def start_session(call: Call) -> Json:
    session = call.session
    call.platform.require_funds()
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
        "observation": {
            "provider": {"known": True, "status": sandbox.status, "checked_at": timestamp()},
            "runtime": {"known": sandbox.status == "active", "state": phase if sandbox.status == "active" else None},
        },
        "boot": {"phase": phase, "since": sandbox.since, "actively_starting": booting},
    }
    if stage == "ready":
        answer["capabilities"] = call.platform.capabilities
    if stage == "failed":
        answer["failure"] = _failure(sandbox)
        if sandbox.retry_at and sandbox.failures < MOST_FAILURES:
            answer.update(stage="starting", retriable=True, reason="runtime_wake_cooldown", action="cooling_down")
            answer["boot"]["phase"] = "resuming"
    return answer


@route("POST", SESSION + "/stop")
async def stop_session(call: Call) -> Json:
    session = call.managed_session
    if session.sandbox.status != "active":
        raise Refusal(409, "the sandbox is not running", status=session.sandbox.status)
    await session.stop()
    return {"ok": True, "session_id": session.id, "status": "stopped"}


@route("POST", SESSION + "/restart")
async def restart_session(call: Call) -> JSONResponse:
    await call.managed_session.restart()
    return JSONResponse({"ok": True, "session_id": call.params["session_id"], "status": "provisioning"}, 202)


@route("POST", SESSION + "/commit-push")
async def commit_session(call: Call) -> Json:
    session, workspaces = call.session, call.platform.workspaces
    message = call.fields(message=str).get("message", "Save the session's work")
    if session.sandbox.status != "active":
        raise Refusal(409, "the sandbox is not running", status=session.sandbox.status)
    if workspaces.repo is None:
        raise Refusal(409, "there is no repository: give the local server one with repo=")
    try:
        return {**await asyncio.to_thread(workspaces.commit_and_push, session.id, message), "branch": session.id}
    except GitError as error:
        raise Refusal(409, str(error)) from None


def _failure(sandbox: Sandbox) -> Json:
    count = f" ({sandbox.failures} times in a row)" if sandbox.failures >= MOST_FAILURES else ""
    retry_at = sandbox.retry_at
    evidence = {
        "check": "provider_not_running",
        "observed_at": sandbox.since,
        "error": sandbox.failure,
        "attempts": sandbox.failures,
        "next_retry_at": retry_at and timestamp_at(retry_at),
    }
    return {
        "category": "sandbox-provider",
        "message": f"{sandbox.failure}{count}",
        "retryable": True,
        "evidence": evidence,
    }
