"""Faults that a test can inject into the local server."""

from __future__ import annotations

import fnmatch
from collections.abc import Mapping
from typing import Any, Literal

from ._server.host import Host
from ._server.rules import EventRule, RequestRule
from .script import Gate


class Faults:
    """Reach it as `server.faults`. All of it works on both agents, from any thread.

    An `operation` is an `operationId` from `openapi.yaml`, such as `"create_prompt"`, or a pattern such as `"list_*"`.
    A rule lets `skip` matches through and then hits `times` of them; `times=None` means until `clear()`. With
    `after=True` the server does the work first, so only the reply suffers.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._rules = host.platform.rules

    def fail(
        self,
        operation: str,
        status: int = 503,
        *,
        body: Any = None,
        headers: Mapping[str, str] | None = None,
        after: bool = False,
        times: int | None = 1,
        skip: int = 0,
    ) -> None:
        """Answer with this status and body: a string as HTML, anything else as JSON."""
        body = {"error": True, "message": "injected fault", "status": status} if body is None else body
        self._add(RequestRule(operation, times, skip, after=after, reply=(status, body, dict(headers or {}))))

    def drop(self, operation: str, *, after: bool = False, times: int | None = 1, skip: int = 0) -> None:
        """Close the connection without a reply."""
        self._add(RequestRule(operation, times, skip, after=after, drop=True))

    def delay(
        self, operation: str, wait: float | Gate, *, after: bool = False, times: int | None = 1, skip: int = 0
    ) -> None:
        """Hold the request for some seconds, or until a gate opens."""
        self._add(RequestRule(operation, times, skip, after=after, wait=wait))

    def stall(self, operation: str, *, after: bool = False, times: int | None = 1, skip: int = 0) -> None:
        """Keep the connection open and never answer."""
        self.delay(operation, Gate(), after=after, times=times, skip=skip)

    def cut_stream(self, at: str = "*", *, mid_frame: bool = False, times: int | None = 1, skip: int = 0) -> None:
        """Drop an event stream at the next event whose type matches `at`. That event is lost."""
        self._rules.events.append(EventRule(at, times, skip, action="tear" if mid_frame else "cut"))

    def silence_stream(self, at: str = "*", *, times: int | None = 1, skip: int = 0) -> None:
        """From the next event whose type matches `at`, keep an event stream open and send nothing on it."""
        self._rules.events.append(EventRule(at, times, skip, action="silence"))

    def swallow(self, event_type: str, *, times: int | None = 1, skip: int = 0) -> None:
        """Leave events of this type out of a stream that otherwise goes on."""
        self._rules.events.append(EventRule(event_type, times, skip, action="swallow"))

    def emit(self, session_id: str, *events: Mapping[str, Any]) -> None:
        """Send your own events, such as `{"type": ..., "properties": ...}`, on the session's streams."""
        for event in events:
            self._host.call(self._host.platform.session(session_id).sandbox.bus.publish, {"payload": event})

    def replace_ids(self, enabled: bool = True) -> None:
        """Give every prompt a new message id on delivery, as a real server does with those that had to wait."""
        self._rules.replace_ids = enabled

    def fail_delivery(self, reason: str = "the runtime refused the prompt") -> None:
        """Give up delivering the next prompt, which stays in the inbox as `failed`."""
        self._rules.delivery_errors.append(reason)

    def fail_boot(self, reason: str = "the provider has no capacity", *, times: int = 1) -> None:
        """Make the next boots fail."""
        self._rules.boot_errors += [reason] * times

    def slow_boot(self, wait: float | Gate) -> None:
        """Make each boot take some seconds, or last until a gate opens."""
        self._rules.boot_wait = wait

    def slow_stop(self, wait: float | Gate) -> None:
        """Make each stop answer `"stopping"`, and take some seconds or last until a gate opens."""
        self._rules.stop_wait = wait

    def lag_transcript(self, session_id: str, wait: float | Gate) -> None:
        """Keep serving the transcript as it is now, for some seconds or until a gate opens."""
        self._host.run(self._host.platform.session(session_id).sandbox.freeze_transcript(wait))

    def restart_runtime(self, session_id: str, *, recover: Literal["redeliver", "continue"] | None = None) -> None:
        """Kill the runtime and start it again. The server may then send the prompt again, or continue its turn.

        One OpenCode process serves all sessions, so on that agent every session's turn is cut off.
        """
        session = self._host.platform.session(session_id)
        session.inbox.recovery = recover
        self._host.run(session.sandbox.crash())

    def time_out_turn(self, session_id: str) -> None:
        """End the running turn as pi does after ten minutes with no progress. Its transcript shows only an abort."""
        self._host.run(self._host.platform.session(session_id).inbox.turns.time_out())

    def park_asks(self, session_id: str) -> None:
        """On the newer service, park the session's open asks now, as if nobody had answered for three minutes."""
        self._host.run(self._host.platform.session(session_id).asks.park_now())

    def stop_as_idle(self, session_id: str) -> None:
        """Stop the sandbox as the service does once it has been idle. That holds no prompt, and ends any command."""
        self._host.run(self._host.platform.session(session_id).stop())

    def slow_setup(self, wait: float | Gate) -> None:
        """On the newer service, make each clone take some seconds, or last until a gate opens."""
        self._rules.setup_wait = wait

    def fail_setup(self, reason: str = "the clone was refused") -> None:
        """On the newer service, make the next clone fail. The sandbox is ready all the same."""
        self._rules.setup_errors.append(reason)

    def lose_report(self) -> None:
        """Lose the next report of a background subagent on pi."""
        self._rules.lost_reports += 1

    def move_runtime(self, session_id: str) -> None:
        """Give the sandbox a new address. Its streams end, and the old address answers 404."""
        self._host.call(self._host.platform.session(session_id).sandbox.move)

    def rotate_key(self) -> str:
        """Replace `server.api_key`, and return the new one. The old one gets 401."""
        return self._host.platform.rotate_key()

    def clear(self) -> None:
        """Remove every rule."""
        self._rules.clear()

    def _add(self, rule: RequestRule) -> None:
        if not fnmatch.filter(self._host.operations, rule.pattern):
            raise ValueError(f"no operation matches {rule.pattern!r}; there are: {', '.join(self._host.operations)}")
        self._rules.requests.append(rule)
