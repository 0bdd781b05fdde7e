"""Gets a workspace ready for the server's commit."""

import logging
import os

from ..._core.workspace import commit, snapshot
from ...errors import ApiError
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from .scripts import AsyncScripts

log = logging.getLogger("beeuni")


async def prepare_commit(http: AsyncTransport, sandbox: AsyncSandboxRef) -> None:
    """Keep attachments out, and refuse what would be pushed broken. It wakes the sandbox."""
    try:
        result, output = await AsyncScripts(http, sandbox).run(commit.preparation("."))
    except ApiError as error:
        if error.code != "feature_not_supported" and error.status != 403:
            raise
        log.warning("the commit may hold attachments or conflict markers, as no command can check it: %s", error)
        return
    commit.check(result)
    if names := sorted(set(os.fsdecode(output).split("\0")[:-1])):
        log.warning("the commit leaves out what is in a submodule, or cannot be read: %s", snapshot.listed(names))
