"""Starting and stopping a session's sandbox, and committing its work."""

import asyncio
from contextlib import suppress

from ..._git import GitError
from ..._wire import Json, Refusal, timestamp, timestamp_at
from ...script import Gate, wait_for
from ..bodies import JSONResponse
from ..platform import Session
from ..routing import SESSION, Call, route
from ..sandbox import MOST_FAILURES, Sandbox
from ..workspaces import PushError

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
    if stage == "ready" and call.platform.values.start_lists_capabilities:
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
    sandbox, wait = session.sandbox, call.platform.rules.stop_wait
    is_slow = bool(wait) or sandbox.stopping is not None
    if sandbox.stopping is None:
        sandbox.stopping = call.platform.spawn(_power_off(session, wait))
    if not is_slow:
        await asyncio.shield(sandbox.stopping)
    return {"ok": True, "session_id": session.id, "status": "stopping" if is_slow else "stopped"}


async def _power_off(session: Session, wait: float | Gate) -> None:
    try:
        with suppress(Refusal):  # the runtime is down, so there is no turn to abort
            await session.inbox.hold()
        if wait:
            await wait_for(wait)
        await session.stop()
    finally:
        session.sandbox.stopping = None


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
        if call.platform.values.newer_server:  # with no clone there, it makes one around the agent's files
            await asyncio.to_thread(workspaces.clone_into, workspaces.folder(session.id), session.id, None)
        return {**await asyncio.to_thread(workspaces.commit_and_push, session.id, message), "branch": session.id}
    except PushError as error:
        raise Refusal(503 if call.platform.values.newer_server else 502, str(error)) from None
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
