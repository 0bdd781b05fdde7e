"""Has the server commit and push a workspace, once it is ready for that."""

import logging
import os

from beeuni_client import api, models

from ..._core.workspace import commit, setup, snapshot
from ...errors import ApiError
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from .scripts import AsyncScripts
from .setup import find_repositories

log = logging.getLogger("beeuni")


async def commit_and_push(
    http: AsyncTransport, sandbox: AsyncSandboxRef, body: models.CommitRequest, timeout: float
) -> models.CommitResult:
    async with http.operation(repeatable=True) as preparing:
        repository = await _prepare(preparing, sandbox)
    async with http.operation() as pushing:
        try:
            result = await pushing.send(api.commit_session(*sandbox.ids, body=body), timeout=timeout, long=True)
        except ApiError as error:
            commit.explain(error)
            raise
        if repository != ".":
            head, _ = await AsyncScripts(pushing, sandbox).run(snapshot.script(commit.READ_HEAD, repository))
            commit.check_head(repository, head, result.head_sha)
    return result


async def _prepare(http: AsyncTransport, sandbox: AsyncSandboxRef) -> str:
    """Keep attachments out, refuse what would be pushed broken, and return the repository's folder."""
    try:
        found = await find_repositories(http, sandbox)
        # Where there is none, a newer server makes one around the files.
        repository = setup.only_one(found or ["."], None)
        result, output = await AsyncScripts(http, sandbox).run(commit.preparation(repository))
    except ApiError as error:
        if error.code != "feature_not_supported" and error.status != 403:
            raise
        log.warning("the commit may hold attachments or conflict markers, as no command can check it: %s", error)
        return "."
    commit.check(result)
    if names := sorted(set(os.fsdecode(output).split("\0")[:-1])):
        log.warning("the commit leaves out what is in a submodule, or cannot be read: %s", snapshot.listed(names))
    return repository
