# Generated from beeuni/_async/transfer/staging.py by `make generate`. Do not edit.
"""Uploads the files of one prompt, and deletes them again if no prompt takes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from attrs import define

from beeuni_client import models

from ..._core.http import retry
from ..._core.transfer.batch import Batch
from ...errors import ApiError
from ...uploads import PromptFile
from ..http.transport import Transport
from .controller import UploadController
from .progress import ProgressHandler


@define
class Staged:
    parts: list[models.FileInput]
    unused: bool = False
    """Set this if the call joined earlier work by its key."""


@contextmanager
def staged_files(
    http: Transport, project_id: str, batch: Batch, may_be_stored: Callable[[ApiError], bool]
) -> Iterator[Staged]:
    """A cancellation deletes the uploads too. If the prompt got through first, the server refuses that."""
    with UploadController(http, project_id, others=batch.uploaded) as uploads:
        ids = uploads.add_many(batch.local)
        staged = Staged(batch.parts(uploads.when_ready(ids, on_progress=batch.on_progress)))
        try:
            yield staged
        except ApiError as error:
            if may_be_stored(error):
                uploads.forget()
            raise
        if not staged.unused:
            uploads.forget()


@contextmanager
def first_prompt(
    http: Transport,
    project_id: str,
    body: models.SessionCreate,
    files: Iterable[PromptFile] | None,
    on_progress: ProgressHandler | None,
) -> Iterator[Staged]:
    """Create the session within the block. With files, the `initial_prompt` of `body` becomes its `pending_prompt`."""
    batch, text = Batch.check(files, on_progress), body.initial_prompt
    if batch is None:
        yield Staged([])
        return
    if text is None:
        raise ValueError("files go with a prompt: pass initial_prompt too, or use session.files.upload()")
    with staged_files(http, project_id, batch, retry.may_have_acted) as staged:
        body.initial_prompt = None
        body.pending_prompt = models.PendingPrompt(
            text=text,
            parts=[models.TextInput(text=text), *staged.parts],
            attachment_names=[part.filename for part in staged.parts if part.filename],
        )
        yield staged
