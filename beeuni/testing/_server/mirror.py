"""The saved copy of a session's conversations."""

import copy
from contextlib import suppress
from itertools import takewhile

from .._wire import Json, Refusal, now_ms, timestamp
from .log import ended_at
from .sandbox import Sandbox
from .turns import Turns


class Mirror:
    """The service saves as each turn ends. This saves the same on each read and stop, so turns pay nothing."""

    def __init__(self, sandbox: Sandbox, turns: Turns) -> None:
        self._sandbox = sandbox
        self._turns = turns
        self.conversations: dict[str | None, list[Json]] = {}
        self.captured_at: str | None = None

    async def refresh(self) -> None:
        with suppress(Refusal):  # the runtime is down, so the last copy stands
            root, running = self._sandbox.root, self._turns.running
            busy = await self._sandbox.is_busy()
            messages = await self._sandbox.transcript()
            ids = [message["info"]["id"] for message in messages]
            if busy and running and running["message_id"] in ids:
                start = ids.index(running["message_id"])
                messages = [*messages[:start], *takewhile(self._is_logged, messages[start:])]
            saved = {root: copy.deepcopy(messages)}
            waiting = _subagents(messages)
            while waiting:
                if (child := waiting.pop()) not in saved:
                    saved[child] = copy.deepcopy(await self._sandbox.transcript(child))
                    waiting += _subagents(saved[child])
            self.conversations, self.captured_at = saved, timestamp()

    def _is_logged(self, message: Json) -> bool:
        """Whether a message of the running turn is saved. The newer service does that soon after each has ended."""
        values, end = self._sandbox.values, ended_at(message)
        return values.newer_server and end is not None and end + values.log_delay * 1000 <= now_ms()


def _subagents(messages: list[Json]) -> list[str]:
    """The conversations that these messages delegate to. A subagent with a session of its own is saved there."""
    tasks = (part for message in messages for part in message["parts"] if part.get("tool") in ("task", "agent"))
    children = (task["state"].get("metadata", {}).get("sessionId", "") for task in tasks)
    return [child for child in children if child.startswith("ses")]
