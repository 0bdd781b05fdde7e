# Generated from beeuni/_async/workspace/diff.py by `make generate`. Do not edit.
"""Has git in the sandbox write a diff, and fetches it as a file, which no limit on a command's output cuts."""

from ..._concurrency.threads import offload
from ..._core.workspace import diff
from ...diffs import Diff, FileDiff
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .commands import Commands
from .files import Files


def read_diff(http: Transport, sandbox: SandboxRef, base_ref: str | None) -> Diff:
    commands = Commands(http, sandbox)

    def read(*, as_binary: bool) -> list[FileDiff]:
        with commands.scratch() as scratch:
            diff.check(commands.run_script(scratch, diff.script(base_ref, as_binary=as_binary)))
            output = Files(http, sandbox).read_blob(f"{scratch}/output")
        return offload(diff.parse, output)

    files = read(as_binary=False)
    if not all(map(diff.is_unicode, files)):
        files = diff.with_binary_patches(files, read(as_binary=True))
    return Diff(files)
