# Generated from beeuni/_async/workspace/diff.py by `make generate`. Do not edit.
"""Has git in the sandbox write a diff, and fetches it as a file, which no limit on a command's output cuts."""

from ..._concurrency.threads import offload
from ..._core.workspace import diff
from ...diffs import Diff, FileDiff
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .scripts import Scripts


def read_diff(http: Transport, sandbox: SandboxRef, base_ref: str | None) -> Diff:
    scripts = Scripts(http, sandbox)

    def read(*, as_binary: bool) -> list[FileDiff]:
        result, output = scripts.run(diff.script(base_ref, as_binary=as_binary))
        diff.check(result)
        return offload(diff.parse, output)

    files = read(as_binary=False)
    if not all(map(diff.is_unicode, files)):
        files = diff.with_binary_patches(files, read(as_binary=True))
    return Diff(files)
