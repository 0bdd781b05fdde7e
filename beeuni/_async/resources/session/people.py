"""Who sees a session, and who is told about it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from beeuni_client import api, models

from ...._core import checks
from ...._core.calls import then
from .base import AsyncSessionBase
from .shares import AsyncPublicShares


class AsyncPeopleCalls(AsyncSessionBase):
    @property
    def public_shares(self) -> AsyncPublicShares:
        """Links that anyone can open."""
        return AsyncPublicShares(self._http, self._ids)

    async def set_sharing(
        self,
        mode: Literal["private", "project", "members"],
        *,
        member_ids: Iterable[checks.Id] = (),
        group_ids: Iterable[checks.Id] = (),
    ) -> models.SessionInfo | None:
        """Show the session to its owner alone, to the project, or to the members and groups named.

        Returns the record, or None if you can no longer see it.
        """
        checks.choice("mode", mode, "private", "project", "members")
        members, groups = checks.identifiers("member_ids", member_ids), checks.identifiers("group_ids", group_ids)
        if (mode == "members") != bool(members or groups):
            raise ValueError('mode="members" needs member_ids or group_ids, and no other mode takes them')
        body = models.SharingChange(mode=mode, member_ids=members or None, group_ids=groups or None)
        call = api.set_sharing(*self._ids, body=body)
        return await self._http.send(
            then(call, lambda reply: models.SessionInfo.from_dict(reply) if "session_id" in reply else None)
        )

    async def participants(self) -> models.Participants:
        """Read who has access now: the owner first, and 20 at most."""
        return await self._http.send(api.get_participants(*self._ids))

    async def message_authors(self) -> models.MessageAuthors:
        """Read who sent each prompt, by message id. The transcript does not say."""
        return await self._http.send(api.get_message_authors(*self._ids))

    async def watch(self) -> bool:
        """Whether you are notified about the session. Needs the project flag `notification_center`."""
        return (await self._http.send(api.get_watch(*self._ids))).watching

    async def set_watch(self, watching: bool) -> bool:
        """Watch the session, or mute it, for yourself. Returns the setting. Needs the same flag as `watch`."""
        body = models.Watch(watching=checks.flag("watching", watching))
        return (await self._http.send(api.set_watch(*self._ids, body=body))).watching

    async def presence(self, *, tab_id: checks.Id, active: bool, alerts: bool | None = None) -> models.Presence:
        """Report that a person has the session open, for 90 s, or has left. Needs a login: an API key gets 403.

        Args:
            tab_id: A UUID for the window that shows it.
            active: False when they leave.
            alerts: True if the window shows alerts itself, which holds back those to their phone.
        """
        body = models.PresenceReport(
            tab_id=checks.identifier("tab_id", tab_id),
            active=checks.flag("active", active),
            alerts=None if alerts is None else checks.flag("alerts", alerts),
        )
        return await self._http.send(api.report_presence(*self._ids, body=body))
