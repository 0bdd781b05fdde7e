# Generated from beeuni/_async/resources/reminders.py by `make generate`. Do not edit.
"""A session's scheduled prompts."""

from __future__ import annotations

import builtins
import math
import re
from datetime import datetime, timedelta, tzinfo

from beeuni_client import api, models

from ..._core import checks
from ..group import SessionGroup

SHORTEST_PERIOD = 300
LONGEST_DURATION = 366 * 86_400


class Reminders(SessionGroup):
    """Scheduled prompts. Each call raises `ApiError` with code `feature_disabled` without the flag `reminders`."""

    def list(self) -> builtins.list[models.Reminder]:
        """List the reminders, oldest first."""
        return (self._http.send(api.list_reminders(*self._ids))).reminders

    def create(
        self,
        prompt: str,
        *,
        name: str | None = None,
        at: datetime | None = None,
        after: checks.Seconds | None = None,
        every: checks.Seconds | None = None,
        cron: str | None = None,
        timezone: str | tzinfo | None = None,
    ) -> models.Reminder:
        """Schedule a prompt: once with `at` or `after`, or repeatedly with `every` or `cron`. 20 may be active.

        Args:
            prompt: Up to 10,000 characters.
            name: A display name, of up to 120 characters.
            at: When it first fires. It needs a time zone.
            after: How long until it first fires, 366 days at most.
            every: The time between firings, from 5 minutes to 366 days.
            cron: A cron expression, which takes no other schedule.
            timezone: The zone of `cron`, as a name or a `ZoneInfo`. UTC by default.
        """
        if at is not None and after is not None:
            raise ValueError("give at or after, not both")
        if (cron is None) == (at is None and after is None and every is None):
            raise ValueError("give one schedule: at, after or every, or else cron")
        if timezone is not None and cron is None:
            raise ValueError("timezone needs cron")
        body = models.ReminderCreate(
            prompt=checks.short_text("prompt", prompt, 10_000),
            name=None if name is None else checks.short_text("name", name, 120),
            at=None if at is None else checks.moment("at", at),
            in_=None if after is None else _duration("after", after, 1),
            every=None if every is None else _duration("every", every, SHORTEST_PERIOD),
            cron=checks.optional_text("cron", cron),
            timezone=None if timezone is None else _zone_name(timezone),
        )
        return self._http.send(api.create_reminder(*self._ids, body=body))

    def update(self, reminder_id: str, *, enabled: bool) -> models.Reminder:
        """Pause a reminder, or resume it. Raises `NotFoundError` if there is no such reminder."""
        body = models.ReminderUpdate(enabled=checks.flag("enabled", enabled))
        return self._http.send(
            api.update_reminder(*self._ids, checks.identifier("reminder_id", reminder_id), body=body)
        )

    def remove(self, reminder_id: str) -> None:
        """Delete a reminder. Raises `NotFoundError` if there is no such reminder."""
        self._http.send(api.delete_reminder(*self._ids, checks.identifier("reminder_id", reminder_id)))


def _zone_name(zone: str | tzinfo) -> str:
    if isinstance(zone, tzinfo):
        zone = "UTC" if zone.utcoffset(None) == timedelta(0) else str(zone)
    if not re.fullmatch(r"[\w/+-]+", name := checks.text("timezone", zone).strip()):
        raise ValueError(f'timezone must be a ZoneInfo or a name such as "Europe/Paris", not {name}')
    return name


def _duration(name: str, value: checks.Seconds, least: int) -> int:
    if not least <= (seconds := checks.seconds(name, value)) <= LONGEST_DURATION:
        raise ValueError(f"{name} must be from {least} seconds to 366 days, not {seconds:g} seconds")
    return math.ceil(seconds)
