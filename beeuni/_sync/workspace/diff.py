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

log = logging.getLogger("beeuni")


def read_diff(http: Transport, sandbox: SandboxRef, request: diff.Request) -> Diff:
    scripts = Scripts(http, sandbox)

    def read(request: diff.Request, *, as_binary: bool) -> Diff:
        result, output = scripts.run(request.script(as_binary=as_binary))
        diff.check(result)
        return offload(diff.read, output, request.patterns)

    found = read(request, as_binary=False)
    if names := diff.not_unicode(found):
        found = diff.with_binary_patches(found, read(request.narrowed_to(names), as_binary=True))
    for path, reason in found.left_out.items():
        log.warning("the diff leaves out %r: %s", path, reason)
    since = snapshot.checkpoint_name(request.since) if request.since else None
    return evolve(found, session_id=sandbox.ids[1], since=since)


def save_checkpoint(http: Transport, sandbox: SandboxRef, repository: str) -> str:
    result, tree = Scripts(http, sandbox).run(snapshot.script(snapshot.CHECKPOINT, repository))
    snapshot.check(result)
    return snapshot.checkpoint_name(tree.decode())
