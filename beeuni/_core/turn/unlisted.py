"""Rebuilds a permission ask that the runtime cannot list, from the sandbox's short record of it and its tool call."""

from __future__ import annotations

import posixpath
import re

from beeuni_client import models

WORKSPACE = "/workspace"
MOVE_TARGET = re.compile(r"\*\*\* Move to:(.*)")


def rebuild(record: models.SnapshotAsk, call: models.ToolPart | None) -> models.PermissionAsk | None:
    """Return None if the ask would lack what a handler must see. `call` is the one that the record names, if any."""
    if not (record.session_id and record.permission):
        return None
    if record.tool and not (call and call.state.input):
        return None
    given = dict(call.state.input or {}) if call else {}
    patterns = list(record.patterns or [])
    metadata = given
    if record.permission == "edit":
        # The patterns leave out where a patch moves a file to.
        patterns += [target.strip() for target in MOVE_TARGET.findall(str(given.get("patchText", "")))]
        metadata = {"input": given}
        if path := given.get("filePath"):
            metadata["filepath"] = posixpath.join(WORKSPACE, str(path))
    return models.PermissionAsk(
        id=record.id,
        session_id=record.session_id,
        permission=record.permission,
        patterns=patterns,
        metadata=metadata,
        tool=record.tool,
    )
