"""Makes a workspace equal to a local checkout: asks what the sandbox has, and sends it the rest."""

from __future__ import annotations

import io
import os
import posixpath
import tempfile
from contextlib import ExitStack
from typing import IO

from ..._concurrency.tasks import finish, offload
from ..._core.workspace import checkout, setup, snapshot
from ..._disk.checkout import LocalCheckout
from ..http.transport import AsyncTransport
from ..sandbox.owner import AsyncSandboxRef
from .scripts import AsyncScripts
from .setup import find_repositories


class AsyncCheckoutUpload:
    def __init__(self, http: AsyncTransport, sandbox: AsyncSandboxRef, *, overwrite: bool) -> None:
        self._http = http
        self._sandbox = sandbox
        self._scripts = AsyncScripts(http, sandbox)
        self._branch = sandbox.ids[1]
        self._overwrite = overwrite
        self._local_files = ExitStack()

    async def run(self, path: str | os.PathLike[str]) -> str:
        """Return a checkpoint. The checkout is read first, so that a mistake wakes no sandbox."""
        try:
            local = await offload(LocalCheckout, path, self._local_files)
            repository = setup.only_one(await find_repositories(self._http, self._sandbox) or ["."], None)
            return snapshot.checkpoint_name(await self._upload(local, repository))
        finally:
            await finish(lambda: offload(self._local_files.close))

    async def _upload(self, local: LocalCheckout, repository: str) -> str:
        question = io.BytesIO(await offload(local.question))
        stock = checkout.read_stock(await self._run(repository, checkout.probe(repository), question))
        if stock.last_upload == local.commits.files and not self._overwrite:
            return stock.last_checkpoint

        archive = self._local_files.enter_context(await offload(tempfile.TemporaryFile))
        await offload(local.pack, stock, archive)
        is_whole = not local.submodules
        install = checkout.install(
            repository, self._branch, local.commits, overwrite=self._overwrite, is_whole=is_whole
        )
        tree = await self._run(repository, install, archive)
        if not is_whole:
            for name, submodule in local.submodules.items():
                await self._upload(submodule, posixpath.join(repository, name))
            tree = await self._run(repository, checkout.finish(repository, local.commits))
        return tree.decode()

    async def _run(self, repository: str, script: str, input: IO[bytes] | None = None) -> bytes:
        result, output = await self._scripts.run(script, input)
        checkout.check(repository, result)
        return output
