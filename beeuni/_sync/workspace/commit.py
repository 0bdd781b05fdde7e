# Generated from beeuni/_async/workspace/commit.py by `make generate`. Do not edit.
"""Has the server commit and push a workspace, once it is ready for that."""

import logging
import os

from beeuni_client import api, models

from ..._core.workspace import commit, setup, snapshot
from ...errors import ApiError
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .scripts import Scripts
from .setup import find_repositories

log = logging.getLogger("beeuni")


def commit_and_push(
    http: Transport, sandbox: SandboxRef, body: models.CommitRequest, timeout: float
) -> models.CommitResult:
    with http.operation(repeatable=True) as preparing:
        repository = _prepare(preparing, sandbox)
    with http.operation() as pushing:
        try:
            result = pushing.send(api.commit_session(*sandbox.ids, body=body), timeout=timeout, long=True)
        except ApiError as error:
            commit.explain(error)
            raise
        if repository != ".":
            head, _ = Scripts(pushing, sandbox).run(snapshot.script(commit.READ_HEAD, repository))
            commit.check_head(repository, head, result.head_sha)
    return result


def _prepare(http: Transport, sandbox: SandboxRef) -> str:
    """Keep attachments out, refuse what would be pushed broken, and return the repository's folder."""
    try:
        found = find_repositories(http, sandbox)
        # Where there is none, a newer server makes one around the files.
        repository = setup.only_one(found or ["."], None)
        result, output = Scripts(http, sandbox).run(commit.preparation(repository))
    except ApiError as error:
        if error.code != "feature_not_supported" and error.status != 403:
            raise
        log.warning("the commit may hold attachments or conflict markers, as no command can check it: %s", error)
        return "."
    commit.check(result)
    if names := sorted(set(os.fsdecode(output).split("\0")[:-1])):
        log.warning("the commit leaves out what is in a submodule, or cannot be read: %s", snapshot.listed(names))
    return repository
