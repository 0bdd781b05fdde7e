"""What a map with a key stores on its sessions, which are its only record.

A label finds them all. The metadata has one entry from the session's creation, and gains another when `work` ends.
The server merges metadata by entry, so where two maps share a session, a failure never overwrites a value.

Other processes and releases read these names and derivations, so they must never change.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import Any, Literal

from attrs import frozen

from beeuni_client import models

from ...errors import BeeuniError, ExecError, TurnError
from ...turns import Usage
from .. import checks, ids
from ..sessions import boot
from ..turn.ending import Ending

VERSION = 1
BEGUN = "beeuni_map"
DONE = "beeuni_map_done"
FAILED = "beeuni_map_failed"
MOST_ANSWERED = 300
"""So many digests fit in the metadata."""


@frozen(kw_only=True)
class Record:
    """One attempt at a task."""

    info: models.SessionInfo
    task: str
    """The digest of its name, which may be long."""
    attempt: int
    state: Literal["open", "done", "failed"]
    usage: Usage
    value: str | None
    """As JSON text, which no server's parser can round or reorder. None if it was not stored."""
    answered: frozenset[str]
    """In place of a value: the digests of the keys of its answered prompts, which cost nothing to join."""

    @property
    def is_awake(self) -> bool:
        return self.info.status not in boot.ASLEEP

    @property
    def knows_its_cost(self) -> bool:
        """With no budget, a turn does not read the server's bill, and the runtime may have reported no cost."""
        return self.state != "open" and (self.usage.cost > 0 or self.usage.steps == 0)


class MapKey:
    def __init__(self, project_id: str, key: checks.Id) -> None:
        self._project_id = project_id
        self._key = checks.idempotency_key(key, "key")
        self.label = f"beeuni-map:{digest(self._key)}"

    def session_key(self, task: str, attempt: int) -> str:
        return f"{self.label}:{task}:{attempt}"

    def read(self, info: models.SessionInfo) -> Record | None:
        """Return None for a session that only has a copy of the label, as a fork may."""
        entries = {name: info.metadata[name] for name in (BEGUN, DONE, FAILED) if name in info.metadata}
        if BEGUN not in entries:
            return None
        try:
            record = _parsed(info, entries)
        except (ValueError, TypeError, KeyError) as cause:
            # To pass over it would pay for its task again.
            problem = f"the record of map {self._key!r} on session {info.session_id} cannot be read ({cause!r})"
            raise ValueError(f"{problem}; upgrade beeuni, or delete that session to do its task again") from None
        expected = ids.session_id(self._project_id, self.session_key(record.task, record.attempt))
        return record if info.session_id.lower() == expected else None


def _parsed(info: models.SessionInfo, entries: dict[str, Any]) -> Record:
    for entry in entries.values():
        if entry["version"] != VERSION:
            raise ValueError(f"its version is {entry['version']}, and this release reads {VERSION}")
    end = entries.get(DONE) or entries.get(FAILED) or {"usage": Usage().to_dict()}
    if "value" in end:
        json.loads(end["value"])
    return Record(
        info=info,
        task=checks.text("task", entries[BEGUN]["task"]),
        attempt=checks.count("attempt", entries[BEGUN]["attempt"], 2**31),
        state="done" if DONE in entries else "failed" if FAILED in entries else "open",
        usage=Usage.from_dict(end["usage"]),
        value=end.get("value"),
        answered=frozenset(end.get("answered", ())),
    )


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def prompt_key(text_digest: str, repeat: int) -> str:
    return ids.prompt_key(f"beeuni-map:{text_digest}:{repeat}")


def latest(records: Iterable[Record]) -> dict[str, Record]:
    """Return the attempt that counts for each task: one that is done, or else the last."""
    return {each.task: each for each in sorted(records, key=lambda each: (each.state == "done", each.attempt))}


def begun(task: str, attempt: int) -> dict[str, Any]:
    return {BEGUN: {"version": VERSION, "task": task, "attempt": attempt}}


def failed(usage: Usage) -> dict[str, Any]:
    return {FAILED: {"version": VERSION, "usage": usage.to_dict()}}


def done(usage: Usage, value: object, answered: Iterable[str] = ()) -> dict[str, Any]:
    """The value is left out unless JSON gives it back unchanged, and it fits."""
    end = {"version": VERSION, "usage": usage.to_dict()}
    bare = {**end, "answered": sorted(answered)[:MOST_ANSWERED]}
    try:
        text = json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
        whole = {DONE: {**end, "value": text}}
        length = len(json.dumps(whole, ensure_ascii=False).encode("utf-16-le")) // 2  # as JavaScript counts
        return whole if length <= checks.MAX_METADATA_LENGTH and _is_plain(value) else {DONE: bare}
    except (TypeError, ValueError, RecursionError):
        return {DONE: bare}


def _is_plain(value: object) -> bool:
    """A tuple would come back as a list, an enum as a string, and the key 1 as "1"."""
    if type(value) is dict:
        return all(type(key) is str and _is_plain(item) for key, item in value.items())
    if type(value) is list:
        return all(map(_is_plain, value))
    return value is None or type(value) in (bool, int, float, str)


def ends_the_attempt(error: Exception) -> bool:
    """Whether the same session would only fail again. After any other error it still holds work that is paid for."""
    if isinstance(error, TurnError):
        return error.result is not None and Ending(error.code).is_final
    if isinstance(error, ExceptionGroup):
        return any(map(ends_the_attempt, error.exceptions))
    return isinstance(error, ExecError) or not isinstance(error, BeeuniError)
