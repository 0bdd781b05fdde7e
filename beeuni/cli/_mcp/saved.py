"""Keeps each turn's receipt for a later server, as a turn may outlast this one."""

import json
import time
from contextlib import suppress

from beeuni import Receipt

from .._exits import CommandError
from .._options import state_folder

VERSION = 1
"""A file that names no version has this one."""
DAYS_KEPT = 30


def save(turn_id: str, receipt: Receipt, *, is_ours: bool) -> None:
    """`is_ours` says that this server started the sandbox."""
    with suppress(OSError):
        folder = state_folder("turns")
        saved = {"version": VERSION, "receipt": receipt.to_dict(), "is_ours": is_ours}
        (folder / f"{turn_id}.json").write_text(json.dumps(saved))
        for path in folder.glob("*.json"):
            if path.stat().st_mtime < time.time() - DAYS_KEPT * 86400:
                path.unlink()


def load(turn_id: str) -> tuple[Receipt, bool]:
    """Return the receipt, and `is_ours`."""
    path = state_folder("turns") / f"{turn_id}.json"
    try:
        saved = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise CommandError("no turn has this turn_id; start_session and send_prompt each give one") from None
    except ValueError:
        saved = None
    match saved:
        case {"receipt": dict(receipt), "is_ours": bool(is_ours)} if saved.get("version", VERSION) == VERSION:
            return Receipt.from_dict(receipt), is_ours
    raise CommandError(f"{path} is damaged, or is from a later version of beeuni")
