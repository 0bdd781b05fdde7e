# Generated from beeuni/_async/transfer/controller.py by `make generate`. Do not edit.
"""Uploads files in the background while a person writes the prompt."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Self, TypeAlias

from beeuni_client import models

from ..._concurrency.deadline import Deadline
from ..._concurrency.threads import (
    DONE,
    Done,
    MaybeAwaitable,
    Place,
    Signal,
    Work,
    Worker,
    detach,
    finish,
    here,
    offload,
)
from ..._core import checks
from ..._core.http import failures, retry
from ..._core.transfer import limits, upload
from ..._core.transfer.batch import as_part
from ..._core.transfer.queue import ACTIVE, Entry, Queue
from ..._disk.source import Source, open_attachments
from ...errors import BeeuniError
from ...uploads import LocalFile, UploadHandle, UploadSnapshot
from ..http.transport import Transport
from .progress import Progress, ProgressHandler
from .uploader import Uploader, delete_unused, join_all

SnapshotListener: TypeAlias = Callable[[UploadSnapshot], MaybeAwaitable[object]]
"""Is given each new state of an upload controller."""

# An upload that is only beginning waits for its id, and `dispose` waits this long for that.
STOP_SECONDS = 1.0


class UploadController:
    """The files of a prompt that is being written. Get one from `project.attachments.create_controller()`.

    Any thread or task may call it; on the async client, await it on one event loop. Leaving a `with` block calls
    `dispose()`. A method that changes items ignores an id that is no longer there.

    Each file is an item, whose status goes through `pending`, `uploading` and `processing` to `ready`, or ends as
    `error` or `aborted`. A ready item that has expired turns to `error` at the next call. On the blocking client an
    abort returns at once, but an upload that waits for the API's reply keeps its connection until then.
    """

    def __init__(
        self, http: Transport, project_id: str, concurrency: int = 2, others: Sequence[tuple[str, int]] = ()
    ) -> None:
        self._http = http
        self._project_id = project_id
        self._queue = Queue(checks.count("concurrency", concurrency, limits.MAX_FILES), others)
        self._lock = threading.RLock()  # never held while waiting, or while a listener runs
        self._place: Place | None = None
        self._sources: dict[str, Source] = {}
        self._running: dict[Entry, tuple[Uploader, Worker]] = {}
        self._stopped: dict[Uploader, Worker] = {}
        self._deleting: dict[str, Worker] = {}
        self._waiters: set[Signal] = set()
        self._listeners: dict[object, SnapshotListener] = {}
        self._snapshot = self._queue.snapshot()
        self._unannounced: deque[UploadSnapshot] = deque()
        self._announcing = threading.Lock()
        self._disposed = False

    def add(self, file: LocalFile) -> str:
        """Check a file, start to upload it, and return its item's id. Raises what `add_many` does."""
        return (self.add_many([file]))[0]

    def add_many(self, files: Iterable[LocalFile]) -> list[str]:
        """Add all of the files or none, and return their items' ids. An open file must stay open until it is ready.

        Raises:
            ValueError: A file is empty or over 50 MiB, or the list would pass 20 files or 100 MiB.
            OSError: A path is missing, unreadable or a folder.
            BeeuniError: The controller is disposed.
        """
        listed, self._place = limits.file_list(files), here()
        sources = offload(open_attachments, listed)
        with self._changing():
            try:
                if self._disposed:
                    raise BeeuniError("the upload controller is disposed")
                ids = self._queue.add(listed, sources)
            except (BeeuniError, ValueError):
                for source in sources:
                    source.close()
                raise
            self._sources.update(zip(ids, sources, strict=True))
        return ids

    def get_snapshot(self) -> UploadSnapshot:
        """Return the present state. It is the same object until something changes."""
        with self._changing():  # an upload may have expired
            pass
        return self._snapshot

    def subscribe(self, listener: SnapshotListener) -> Callable[[], None]:
        """Call `listener` with each new snapshot, in order, and return a function that unsubscribes.

        Progress comes in whole percents, ten times a second at most for each file. A listener may run on an
        upload's thread, and may call the controller but not wait on it. What it raises is logged.
        """
        key = object()
        self._listeners[key] = checks.function("listener", listener)

        def unsubscribe() -> None:
            self._listeners.pop(key, None)

        return unsubscribe

    def when_ready(
        self,
        ids: Iterable[str],
        *,
        timeout: checks.Seconds | None = None,
        on_progress: ProgressHandler | None = None,
    ) -> list[models.FileInput]:
        """Wait for these items, and return their parts in that order, for a prompt's `files=`.

        `on_progress` is given the bytes sent and the total of them all. `timeout` has no default, and stops the
        waiting, not the uploads.

        Raises:
            ApiError: An item's own error; `AbortError` if one is aborted or removed; or `RequestTimeoutError`.
            ValueError: An id is unknown.
        """
        wanted, progress, changed = checks.strings("ids", ids), Progress(on_progress), Signal()
        deadline = self._http.deadline.sooner(
            Deadline(math.inf if timeout is None else checks.seconds("timeout", timeout))
        )
        with self._changing():
            if unknown := set(wanted) - self._queue.entries.keys():
                raise ValueError(f"the controller has no item {min(unknown)!r}")
            self._waiters.add(changed)
        try:
            while True:
                with self._lock:
                    changed.clear()
                    items = self._queue.awaited(wanted)
                progress.report(sum(item.received_bytes for item in items), sum(item.size for item in items))
                parts = [part for item in items if (part := as_part(item.attachment))]
                if len(parts) == len(items):
                    return parts
                if not changed.wait(deadline.cap()):
                    raise failures.timed_out(deadline.seconds)
        finally:
            with self._lock:
                self._waiters.discard(changed)

    def submit(self, ids: Iterable[str]) -> Done:
        """Hand items to a send. They leave the snapshot and the limits, and go on uploading even after `dispose()`."""
        return self._hand_over(ids, True)

    def reclaim(self, ids: Iterable[str]) -> Done:
        """Put submitted items back, because their send failed."""
        return self._hand_over(ids, False)

    def forget(self, ids: Iterable[str] | None = None) -> Done:
        """Drop items, because their prompt was sent. Deletes no upload. Default is all that are not submitted."""
        with self._changing():
            for entry in self._queue.listed if ids is None else self._queue.known(checks.strings("ids", ids)):
                self._drop(entry, delete=False)
        return DONE

    def retry(self, item_id: str) -> Done:
        """Resume an item that failed or was aborted. If the server rejected its bytes, it starts as a new upload.

        Raises `ApiError` with code `attachment_expired` if it is too old to resume.
        """
        with self._changing():
            for entry in self._queue.known([item_id]):
                if refusal := entry.retry():
                    raise refusal
        return DONE

    def abort(self, item_id: str) -> Done:
        """Stop an unfinished item. It stays, for `retry` or `remove`."""
        with self._changing():
            for entry in self._queue.known([item_id]):
                entry.abort()
        return DONE

    def remove(self, item_id: str) -> Done:
        """Drop an item at once. Its upload is stopped and deleted in the background, as far as that works."""
        with self._changing():
            for entry in self._queue.known([item_id]):
                self._drop(entry, delete=True)
        return DONE

    def dispose(self) -> None:
        """Remove every item that is not submitted, and drop the listeners. Waits a few seconds at most."""
        with self._changing():
            self._disposed = True
            self._listeners.clear()
            for entry in self._queue.listed:
                self._drop(entry, delete=True)
        finish(self._settle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.dispose()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(project_id={self._project_id!r}, items={len(self._snapshot.attachments)})"

    def _hand_over(self, ids: Iterable[str], submitted: bool) -> Done:
        with self._changing():
            for entry in self._queue.known(checks.strings("ids", ids)):
                if not self._disposed:
                    entry.submitted = submitted
        return DONE

    def _drop(self, entry: Entry, *, delete: bool) -> None:
        entry.abort()
        del self._queue.entries[entry.item.id]
        self._sources.pop(entry.item.id).close()
        if delete and entry.handle:
            self._delete(entry.handle.attachment_id)

    def _delete(self, attachment_id: str) -> None:
        def work() -> None:
            try:
                delete_unused(self._http, self._project_id, attachment_id)
            finally:
                with self._lock:
                    self._deleting.pop(attachment_id, None)

        self._deleting[attachment_id] = Worker(work, self._place)

    def _settle(self) -> None:
        # An upload that was only beginning learns its id, and then deletes itself.
        for workers, seconds in ((self._stopped, STOP_SECONDS), (self._deleting, upload.CLEAN_UP_SECONDS)):
            with self._lock:
                present = list(workers.values())
            join_all(present, seconds)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Change the items within the block. The work and the listeners then follow."""
        try:
            with self._lock:
                try:
                    yield
                finally:
                    self._follow()
        finally:
            self._announce()

    def _follow(self) -> None:
        for entry in [entry for entry in self._running if entry.item.status not in ACTIVE]:
            uploader, worker = self._running.pop(entry)
            self._stopped[uploader] = worker
            uploader.stop()
        for entry in self._queue.advance():
            uploader = Uploader(self._http.within(), self._project_id, self._sources[entry.item.id], entry.handle)
            work: Callable[[], Work[None]] = partial(self._upload, entry, uploader)
            self._running[entry] = uploader, Worker(work, self._place)
        if (snapshot := self._queue.snapshot()) != self._snapshot:
            self._snapshot = snapshot
            self._unannounced.append(snapshot)
        for waiter in self._waiters:
            waiter.set()

    def _announce(self) -> None:
        # Whoever announces takes along the snapshots that others, or its own listeners, add meanwhile.
        while self._unannounced and self._announcing.acquire(blocking=False):
            try:
                while self._unannounced:
                    snapshot = self._unannounced.popleft()
                    for listener in list(self._listeners.values()):
                        try:
                            detach(listener(snapshot), self._place)
                        except Exception:
                            retry.log.exception("an upload listener raised")
            finally:
                self._announcing.release()

    def _upload(self, entry: Entry, uploader: Uploader) -> None:
        def on_progress(sent: int, total: int) -> None:
            with self._changing():
                if not uploader.is_stopped:
                    entry.progress(sent, self._http.clock.now())

        def on_upload(handle: UploadHandle) -> None:
            with self._changing():
                if not uploader.is_stopped:
                    entry.checkpoint(handle)

        outcome: models.Attachment | Exception | None = None
        try:
            with self._http.operation(repeatable=True):
                outcome = uploader.run(Progress(on_progress), on_upload)
        except Exception as error:
            outcome = error
        finally:
            self._conclude(entry, uploader, outcome)

    def _conclude(self, entry: Entry, uploader: Uploader, outcome: models.Attachment | Exception | None) -> None:
        with self._changing():
            if self._stopped.pop(uploader, None) is None:
                del self._running[entry]
                if outcome is None:  # the event loop is ending
                    self._queue.abort_all()
                elif isinstance(outcome, Exception):
                    entry.fail(outcome)
                else:
                    entry.succeed(outcome)
            mine, kept = uploader.handle, entry.handle
            if outcome and mine and not (kept and kept.attachment_id == mine.attachment_id):
                self._delete(mine.attachment_id)
