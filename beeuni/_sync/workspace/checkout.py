# Generated from beeuni/_async/workspace/checkout.py by `make generate`. Do not edit.
"""Makes a workspace equal to a local checkout: asks what the sandbox has, and sends it the rest."""

from __future__ import annotations

import io
import os
import posixpath
import tempfile
from contextlib import ExitStack
from typing import IO

from ..._concurrency.threads import finish, offload
from ..._core.workspace import checkout, setup, snapshot
from ..._disk.checkout import LocalCheckout
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .scripts import Scripts
from .setup import find_repositories


class CheckoutUpload:
    def __init__(self, http: Transport, sandbox: SandboxRef, *, overwrite: bool) -> None:
        self._http = http
        self._sandbox = sandbox
        self._scripts = Scripts(http, sandbox)
        self._branch = sandbox.ids[1]
        self._overwrite = overwrite
        self._local_files = ExitStack()

    def run(self, path: str | os.PathLike[str]) -> str:
        """Return a checkpoint. The checkout is read first, so that a mistake wakes no sandbox."""
        try:
            local = offload(LocalCheckout, path, self._local_files)
            repository = setup.only_one(find_repositories(self._http, self._sandbox) or ["."], None)
            return snapshot.checkpoint_name(self._upload(local, repository))
        finally:
            finish(lambda: offload(self._local_files.close))

    def _upload(self, local: LocalCheckout, repository: str) -> str:
        question = io.BytesIO(offload(local.question))
        stock = checkout.read_stock(self._run(repository, checkout.probe(repository), question))
        if stock.last_upload == local.commits.files and not self._overwrite:
            return stock.last_checkpoint

        archive = self._local_files.enter_context(offload(tempfile.TemporaryFile))
        offload(local.pack, stock, archive)
        is_whole = not local.submodules
        install = checkout.install(
            repository, self._branch, local.commits, overwrite=self._overwrite, is_whole=is_whole
        )
        tree = self._run(repository, install, archive)
        if not is_whole:
            for name, submodule in local.submodules.items():
                self._upload(submodule, posixpath.join(repository, name))
            tree = self._run(repository, checkout.finish(repository, local.commits))
        return tree.decode()

    def _run(self, repository: str, script: str, input: IO[bytes] | None = None) -> bytes:
        result, output = self._scripts.run(script, input)
        checkout.check(repository, result)
        return output
