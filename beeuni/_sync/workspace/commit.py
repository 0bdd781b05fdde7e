# Generated from beeuni/_async/workspace/commit.py by `make generate`. Do not edit.
"""Gets a workspace ready for the server's commit."""

import logging
import os

from ..._core.workspace import commit, snapshot
from ...errors import ApiError
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .scripts import Scripts

log = logging.getLogger("beeuni")


def prepare_commit(http: Transport, sandbox: SandboxRef) -> None:
    """Keep attachments out, and refuse what would be pushed broken. It wakes the sandbox."""
    try:
        result, output = Scripts(http, sandbox).run(commit.preparation("."))
    except ApiError as error:
        if error.code != "feature_not_supported" and error.status != 403:
            raise
        log.warning("the commit may hold attachments or conflict markers, as no command can check it: %s", error)
        return
    commit.check(result)
    if names := sorted(set(os.fsdecode(output).split("\0")[:-1])):
        log.warning("the commit leaves out what is in a submodule, or cannot be read: %s", snapshot.listed(names))
