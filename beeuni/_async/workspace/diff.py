"""Has git in the sandbox write a diff, and fetches it as a file, which no limit on a command's output cuts."""

from ..._concurrency.tasks import offload
from ..._core.workspace import diff
from ...diffs import Diff, FileDiff
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from .scripts import AsyncScripts


async def read_diff(http: AsyncTransport, sandbox: AsyncSandboxRef, base_ref: str | None) -> Diff:
    scripts = AsyncScripts(http, sandbox)

    async def read(*, as_binary: bool) -> list[FileDiff]:
        result, output = await scripts.run(diff.script(base_ref, as_binary=as_binary))
        diff.check(result)
        return await offload(diff.parse, output)

    files = await read(as_binary=False)
    if not all(map(diff.is_unicode, files)):
        files = diff.with_binary_patches(files, await read(as_binary=True))
    return Diff(files)
