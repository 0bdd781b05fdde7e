"""Fans a sandbox's events out to its open streams."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from .._wire import Json, encode, runtime_id
from ..values import Values
from .rules import Rules, take

HEARTBEAT_SECONDS = 10
# pi has no heartbeat, so only the daemon's keepalive breaks a silence.
KEEPALIVE_SECONDS = 20
# A listener that falls this far behind is dropped, as a proxy would drop it.
MOST_QUEUED_BYTES = 128 * 2**20


class Listener:
    def __init__(self) -> None:
        self.queued = bytearray()
        self.changed = asyncio.Event()
        self.silent = False
        self.ended = False

    def end(self) -> None:
        self.ended = True
        self.changed.set()


class Bus:
    def __init__(self, rules: Rules, values: Values) -> None:
        self._rules = rules
        self._values = values
        self._listeners: set[Listener] = set()
        self.restart()

    def publish(self, frame: Json) -> None:
        event, number = frame["payload"], next(self._numbers)
        if self._listeners:
            encoded = _encode({**event, "id": f"{self._epoch}:{number}"} if self._is_pi else frame)
            for listener in self._listeners:
                self._offer(listener, event.get("type", ""), encoded)

    def restart(self) -> None:
        """End the streams, and number pi's events anew."""
        self._epoch, self._numbers = secrets.token_hex(4), itertools.count(1)
        self.end_streams()

    def end_streams(self) -> None:
        for listener in self._listeners:
            listener.end()

    async def stream(self, hang_up: Callable[[], None]) -> AsyncIterator[bytes]:
        listener = Listener()
        self._listeners.add(listener)
        try:
            self._offer_own(listener, "server.connected")
            while listener.queued or not listener.ended:
                if listener.queued:
                    chunk, listener.queued = bytes(listener.queued), bytearray()
                    yield chunk
                    continue
                listener.changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(KEEPALIVE_SECONDS if self._is_pi else HEARTBEAT_SECONDS):
                        await listener.changed.wait()
                if not listener.changed.is_set():
                    self._offer_own(listener, "beeuni.keepalive" if self._is_pi else "server.heartbeat")
            hang_up()
        finally:
            self._listeners.discard(listener)

    @property
    def _is_pi(self) -> bool:
        return self._values.harness == "pi"

    def _offer_own(self, listener: Listener, kind: str) -> None:
        event = {"type": kind} if kind == "beeuni.keepalive" else {"type": kind, "properties": {}}
        self._offer(listener, kind, _encode(event if self._is_pi else {"payload": {"id": runtime_id("evt"), **event}}))

    def _offer(self, listener: Listener, kind: str, encoded: bytes) -> None:
        if listener.silent or listener.ended:
            return
        rule = take(self._rules.events, kind)
        if rule is None:
            listener.queued += encoded
            listener.changed.set()
        elif rule.action == "silence":
            listener.silent = True
        elif rule.action != "swallow":
            listener.queued += encoded[: len(encoded) // 2] if rule.action == "tear" else b""
            listener.end()
        if len(listener.queued) > MOST_QUEUED_BYTES:
            listener.end()


def _encode(frame: Json) -> bytes:
    return b"data: %s\n\n" % encode(frame)
