"""A subagent in a session of its own, as newer builds of pi have, and its report to the parent."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from .._wire import Refusal, runtime_id

if TYPE_CHECKING:
    from .platform import Session

POLL_SECONDS = 0.02
SHARE_IN_INBOX = 0.6
"""Of a report's delay. The server holds the row, so that other reports can join it."""


class SubagentSession:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.id = session.id

    async def answer(self) -> str | None:
        try:
            return await self._outcome()
        except asyncio.CancelledError:
            await self._session.stop()
            raise

    async def report_to(self, parent: Session) -> None:
        """Prompt the parent with the outcome, even if the subagent was stopped. That wakes a stopped parent."""
        parent.reports_due += 1
        text, platform = await self._outcome(), parent.platform
        held = platform.values.report_delay * SHARE_IN_INBOX
        await asyncio.sleep(platform.values.report_delay - held)
        parent.reports_due -= 1
        if platform.rules.lost_reports:
            platform.rules.lost_reports -= 1
        elif not (parent.deleted or self._session.deleted):
            message_id, part = runtime_id("msg"), {"type": "text", "text": self._report(text), "synthetic": True}
            key = f"subagent-finished:{self.id}:{message_id}"
            parent.inbox.add({"client_message_id": key, "message_id": message_id, "parts": [part]}, delay=held)

    async def _outcome(self) -> str | None:
        """Wait for the session and its own subagents. Return its last text, or None if it failed or was stopped."""
        session = self._session
        while session.sandbox.status in ("provisioning", "active") and (
            session.reports_due or session.inbox.working()["state"] == "working"
        ):
            await asyncio.sleep(POLL_SECONDS)
        if (session.inbox.turns.last_ended or {}).get("end_reason") != "completed":
            return None
        try:
            messages = await session.sandbox.transcript()
        except Refusal:
            return None
        steps = [each for each in messages if each["info"]["role"] == "assistant" and not each["info"].get("summary")]
        texts = [part["text"] for step in steps for part in step["parts"] if part["type"] == "text"]
        return None if not steps or "error" in steps[-1]["info"] else texts[-1] if texts else ""

    def _report(self, text: str | None) -> str:
        status, tag = ("FAILED", "task_error") if text is None else ("COMPLETE", "task_result")
        body = "The subagent failed, or was stopped." if text is None else text
        return (
            f"A background subagent has finished.\ntask_id: {self.id}\n\n"
            '<beeuni_system type="session-report" source="subagent">\n<session-report>\n'
            f"<session-id>{self.id}</session-id>\n<status>{status}</status>\n"
            f"<result>\n<{tag}>\n{body}\n</{tag}>\n</result>\n</session-report>\n</beeuni_system>"
        )
