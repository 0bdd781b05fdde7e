"""Has git in the sandbox write a diff or a checkpoint."""

import logging

from attrs import evolve

from ..._concurrency.tasks import offload
from ..._core.workspace import diff, snapshot
from ...diffs import Diff
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from .scripts import AsyncScripts
from .setup import find_repository

log = logging.getLogger("beeuni")


async def read_diff(
    http: AsyncTransport, sandbox: AsyncSandboxRef, *, base_ref: str | None, since: str | None, paths: list[str]
) -> Diff:
    """`since` is the tree of a checkpoint. With neither it nor `base_ref`, the diff is against the last commit."""
    scripts = AsyncScripts(http, sandbox)
    repository = await find_repository(http, sandbox)
    request = diff.Request(repository, base_ref, since, diff.patterns_in(repository, paths))

    async def read(request: diff.Request, *, as_binary: bool) -> Diff:
        result, output = await scripts.run(request.script(as_binary=as_binary))
        diff.check(result)
        return await offload(diff.read, output, request.patterns)

    found = await read(request, as_binary=False)
    if names := diff.not_unicode(found):
        found = diff.with_binary_patches(found, await read(request.narrowed_to(names), as_binary=True))
    for path, reason in found.left_out.items():
        log.warning("the diff leaves out %r: %s", path, reason)
    checkpoint = snapshot.checkpoint_name(since) if since else None
    return evolve(found, session_id=sandbox.ids[1], since=checkpoint)


async def save_checkpoint(http: AsyncTransport, sandbox: AsyncSandboxRef) -> str:
    repository = await find_repository(http, sandbox)
    result, tree = await AsyncScripts(http, sandbox).run(snapshot.script(snapshot.CHECKPOINT, repository))
    snapshot.check(result)
    return snapshot.checkpoint_name(tree.decode())
