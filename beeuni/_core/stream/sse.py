"""From the bytes of a server-sent event stream to its messages."""

import sseclient

from ...errors import ApiError

CR = ord("\r")  # bytes are searched far faster for a number


def whole_chunks(read: bytes) -> list[bytes] | None:
    """Return the bodies if a read is nothing but whole HTTP chunks in their plainest form, as most reads are."""
    *lines, rest = read.split(b"\r\n")
    if rest or not lines or len(lines) % 2:
        return None
    bodies = lines[1::2]
    for size, body in zip(lines[::2], bodies, strict=True):
        if not body or size.lower() != b"%x" % len(body):
            return None
    return bodies


class _Parser(sseclient.SSEClient):
    """Takes whole frames, and so spares sseclient its line-by-line search for their ends: a third of its time."""

    def __init__(self) -> None:
        self._source = [b""]
        super().__init__(self._source)

    def parse(self, frames: bytes) -> list[sseclient.Event]:
        self._source[0] = frames
        return list(self.events())

    def _read(self) -> list[bytes]:
        return self._source[0][:-2].split(b"\n\n")


class Framer:
    """Takes chunks as they come, and hands whole frames to sseclient.

    sseclient pulls its input, which asyncio cannot offer, and it would dispatch a frame that a drop cut short.
    """

    def __init__(self, max_event_bytes: int) -> None:
        self._limit = max_event_bytes
        self._unfinished = bytearray()
        self._after_cr = False
        self._parse = _Parser().parse

    @property
    def is_mid_frame(self) -> bool:
        return b"data" in self._unfinished[:256]

    def feed(self, chunk: bytes) -> list[sseclient.Event]:
        if not chunk:
            return []
        if self._after_cr:
            chunk, self._after_cr = chunk.removeprefix(b"\n"), False
        if CR in chunk:
            self._after_cr = chunk[-1] == CR
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not self._unfinished and chunk.endswith(b"\n\n") and len(chunk) <= self._limit:
            return self._parse(chunk)  # the usual case: whole frames
        # Search only what is new, so that a huge event costs linear time.
        searched = max(len(self._unfinished) - 1, 0)
        self._unfinished += chunk
        end = self._unfinished.rfind(b"\n\n", searched)
        if len(self._unfinished) > self._limit and max(map(len, self._unfinished.split(b"\n\n"))) > self._limit:
            message = f"an event is over {self._limit} bytes; `max_event_bytes` sets the limit"
            raise ApiError(message, code="EVENT_TOO_LARGE")
        if end < 0:
            return []
        frames = bytes(self._unfinished[: end + 2])
        del self._unfinished[: end + 2]
        return self._parse(frames)
