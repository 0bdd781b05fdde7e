"""`beeuni files`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter, validators

from beeuni import Session

from ._exits import CommandError
from ._options import Json, ProjectId, SessionId, open_session
from ._progress import progress_bar
from ._terminal import note, write, write_json, write_table
from ._visit import stop

LocalFile: TypeAlias = Annotated[Path, Parameter(validator=validators.Path(exists=True, dir_okay=False))]
Keep: TypeAlias = Annotated[bool, Parameter(help="Leave the sandbox running, if this had to start it.")]


def ls(
    session: SessionId, folder: str = ".", /, *, project: ProjectId = None, keep: Keep = False, json: Json = False
) -> None:
    """List a folder.

    Args:
        folder: Default is the workspace.
    """
    with _awake(project, session, keep) as handle:
        entries = handle.files.list(folder)
        if json:
            write_json([entry.to_dict() for entry in entries])
        else:
            write_table(["PATH", "TYPE"], [(entry.path, entry.type) for entry in entries], unwrapped=0)


def get(
    session: SessionId,
    path: str,
    to: str = ".",
    /,
    *,
    overwrite: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Download a file, and print where it is.

    Args:
        path: The file in the sandbox.
        to: A local file or folder, or - for stdout. Default is the working directory.
        overwrite: Replace a local file.
    """
    if to == "-" and json:
        raise CommandError("- and --json both need stdout; drop one")
    with _awake(project, session, keep) as handle:
        if to != "-":
            try:
                with progress_bar(f"[download] {path}") as report:
                    saved = str(handle.files.download(path, to, overwrite=overwrite, on_progress=report))
            except FileExistsError as error:
                fix = "pass --overwrite to replace it" if os.path.isfile(error.filename) else "choose another place"
                raise CommandError(f"{error.filename} exists; {fix}") from error
            write_json({"path": saved}) if json else write(f"{saved}\n")
        elif sys.stdout.isatty():
            write(handle.files.read_blob(path).decode(errors="replace"))
        else:
            # A download may start over, which a pipe cannot, and the file may be larger than memory.
            with tempfile.TemporaryDirectory(prefix="beeuni-") as scratch:
                with handle.files.download(path, Path(scratch, "copy")).open("rb") as copy:
                    shutil.copyfileobj(copy, sys.stdout.buffer)
                sys.stdout.flush()


def put(
    session: SessionId,
    file: LocalFile,
    /,
    *files: LocalFile,
    to: str = ".",
    overwrite: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Upload files, and print where they are. A name that is taken gets a suffix.

    Args:
        file: A local file.
        files: More of them.
        to: The folder in the sandbox. Default is the workspace.
        overwrite: Replace a file of the same name.
    """
    names = [each.name for each in (file, *files)]
    if overwrite and (twice := next((name for name in names if names.count(name) > 1), None)):
        raise ValueError(f"two of the files are named {twice!r}, and with --overwrite one would replace the other")
    written = []
    with _awake(project, session, keep) as handle:
        for each in (file, *files):
            with progress_bar(f"[upload] {each}") as report:
                written.append(handle.files.upload(each, to, overwrite=overwrite, on_progress=report))
            if not json:
                write(f"{written[-1].path}\n")
        if json:
            write_json([each.to_dict() for each in written])


@contextmanager
def _awake(project: str | None, session: str, keep: bool) -> Iterator[Session]:
    """Files are served by the sandbox, which is billed, so one that was stopped is stopped again."""
    with open_session(project, session) as handle:
        if keep or handle.get().status not in ("stopped", "completed"):
            yield handle
            return
        note("[sandbox] starting for this call; --keep leaves it running")
        try:
            yield handle
        finally:
            stop(handle, sys.exception(), unless_busy=True)  # someone may have begun a turn meanwhile
