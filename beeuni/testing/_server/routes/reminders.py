"""Scheduled prompts. They fire when the test says so."""

import secrets
import time

from ..._wire import Json, Refusal, epoch_seconds, timestamp, timestamp_at
from ..bodies import JSONResponse
from ..routing import SESSION, Call, route

REMINDERS = SESSION + "/reminders"
MOST_ACTIVE = 20
LONGEST_DURATION = 366 * 86_400


@route("GET", REMINDERS)
async def list_reminders(call: Call) -> Json:
    return {"reminders": list(_reminders(call).values())}


@route("POST", REMINDERS)
async def create_reminder(call: Call) -> JSONResponse:
    reminders = _reminders(call)
    body = call.fields("prompt", prompt=str, name=str, at=str, every=int, cron=str, timezone=str, **{"in": int})
    if ("cron" in body) == bool(body.keys() & {"at", "in", "every"}) or body.keys() >= {"at", "in"}:
        raise Refusal(400, "give one schedule")
    if not (300 <= body.get("every", 300) <= LONGEST_DURATION and body.get("in", 0) <= LONGEST_DURATION):
        raise Refusal(400, "a duration is at most 366 days, and repeats are at least 5 minutes apart")
    first = epoch_seconds(body["at"]) if "at" in body else time.time() + (body.get("in") or body.get("every", 1))
    if first <= time.time():
        raise Refusal(400, "the reminder must fire in the future")
    if sum(reminder["state"] == "active" for reminder in reminders.values()) >= MOST_ACTIVE:
        raise Refusal(409, f"a session has at most {MOST_ACTIVE} active reminders")
    reminder = {
        **{name: body.get(name) for name in ("prompt", "name", "at", "cron")},
        "id": f"reminder.{secrets.token_hex(6)}",
        "session_id": call.session.id,
        "state": "active",
        "every_seconds": body.get("every"),
        "timezone": body.get("timezone", "UTC"),
        "next_fire_at": None if "cron" in body else timestamp_at(first),
        "created_at": timestamp(),
    }
    reminders[reminder["id"]] = reminder
    return JSONResponse(reminder, 201)


@route("PATCH", REMINDERS + "/{reminder_id}")
async def update_reminder(call: Call) -> Json:
    reminder, enabled = _reminder(call), call.fields("enabled", enabled=bool)["enabled"]
    if reminder["state"] != "done":
        reminder["state"] = "active" if enabled else "paused"
    return reminder


@route("DELETE", REMINDERS + "/{reminder_id}")
async def delete_reminder(call: Call) -> Json:
    del _reminders(call)[_reminder(call)["id"]]
    return {"ok": True}


def _reminders(call: Call) -> dict[str, Json]:
    call.platform.require_feature("reminders")
    return call.session.reminders


def _reminder(call: Call) -> Json:
    if (reminder := _reminders(call).get(call.params["reminder_id"])) is None:
        raise Refusal(404, "reminder not found")
    return reminder
