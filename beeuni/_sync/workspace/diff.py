# Generated from beeuni/_async/workspace/diff.py by `make generate`. Do not edit.
"""Has git in the sandbox write a diff or a checkpoint."""

import logging

from attrs import evolve

from ..._concurrency.threads import offload
from ..._core.workspace import diff, snapshot
from ...diffs import Diff
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .scripts import Scripts
from .setup import find_repository

log = logging.getLogger("beeuni")


def read_diff(
    http: Transport, sandbox: SandboxRef, *, base_ref: str | None, since: str | None, paths: list[str]
) -> Diff:
    """`since` is the tree of a checkpoint. With neither it nor `base_ref`, the diff is against the last commit."""
    scripts = Scripts(http, sandbox)
    repository = find_repository(http, sandbox)
    request = diff.Request(repository, base_ref, since, diff.patterns_in(repository, paths))

    def read(request: diff.Request, *, as_binary: bool) -> Diff:
        result, output = scripts.run(request.script(as_binary=as_binary))
        diff.check(result)
        return offload(diff.read, output, request.patterns)

    found = read(request, as_binary=False)
    if names := diff.not_unicode(found):
        found = diff.with_binary_patches(found, read(request.narrowed_to(names), as_binary=True))
    for path, reason in found.left_out.items():
        log.warning("the diff leaves out %r: %s", path, reason)
    checkpoint = snapshot.checkpoint_name(since) if since else None
    return evolve(found, session_id=sandbox.ids[1], since=checkpoint)


def save_checkpoint(http: Transport, sandbox: SandboxRef) -> str:
    repository = find_repository(http, sandbox)
    result, tree = Scripts(http, sandbox).run(snapshot.script(snapshot.CHECKPOINT, repository))
    snapshot.check(result)
    return snapshot.checkpoint_name(tree.decode())
