"""The ids that the client mints."""

import hashlib
import re
import secrets
import string
import uuid

ALPHABET = string.digits + string.ascii_letters
# The service's format: its ids lag the wall clock, so that the runtime's own sort after them.
BACKDATE_MS = 120_000


def message_id(now: float, newest: str | None, key: str | None = None) -> str:
    """Return an id above `newest`, however slow the clock. Older runtimes never answer a lower one.

    With a prompt's `key` the id's end is made from that, so that a caller with the same key can find the message.
    """
    ticks = (int(now * 1000) - BACKDATE_MS) * 4096 % 2**48
    if found := re.match(r"msg_([0-9a-f]{12})", newest or ""):
        ticks = max(ticks, int(found[1], 16) + 1) % 2**48
    end = _end_for(key) if key else ""
    return f"msg_{ticks:012x}{''.join(secrets.choice(ALPHABET) for _ in range(14 - len(end)))}{end}"


def is_made_from(key: str, message_id: str) -> bool:
    return message_id.endswith(_end_for(key))


# Other processes and releases find work by these derivations, so they must never change.


def prompt_key(idempotency_key: str) -> str:
    return f"key:{hashlib.sha256(idempotency_key.encode()).hexdigest()}"


def _end_for(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:8]


def session_id(project_id: str, idempotency_key: str) -> str:
    digest = hashlib.sha256(f"{project_id.lower()}\n{idempotency_key}".encode()).digest()
    return str(uuid.UUID(bytes=digest[:16], version=4))
