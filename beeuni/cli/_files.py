"""`beeuni files`."""

import os
import posixpath
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import Annotated, Any, TypeAlias

from cyclopts import Parameter, validators

from beeuni import ApiError, NotFoundError, Session

from ._exits import CommandError
from ._options import Json, Keep, ProjectId, SessionId, open_session
from ._progress import progress_bar
from ._sandbox import awake
from ._terminal import spelled_out, write, write_json, write_table

LocalFile: TypeAlias = Annotated[Path, Parameter(validator=validators.Path(exists=True))]
WORKSPACE = "/workspace"


def ls(
    session: SessionId, folder: str = ".", /, *, project: ProjectId = None, keep: Keep = False, json: Json = False
) -> None:
    """List a folder.

    Args:
        folder: Default is the workspace.
    """
    with open_session(project, session) as handle, awake(handle, keep):
        entries = handle.files.list(folder)
        if json:
            write_json([entry.to_dict() for entry in entries])
        else:
            write_table(["PATH", "TYPE"], [(spelled_out(entry.path), entry.type) for entry in entries], unwrapped=0)


def get(
    session: SessionId,
    path: str,
    to: str = ".",
    /,
    *,
    overwrite: bool = False,
    exclude: list[str] | None = None,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Download a file or a folder, and print where it is.

    Args:
        path: The file or folder in the sandbox.
        to: A local file or folder, or - for stdout. Default is the working directory.
        overwrite: Replace local files.
        exclude: Leave out what matches this pattern in a folder, as in .gitignore. Repeatable.
    """
    if to == "-" and json:
        raise CommandError("- and --json both need stdout; drop one")
    with open_session(project, session) as handle, awake(handle, keep):
        is_folder = _is_folder(handle, path)
        if is_folder and to == "-":
            raise CommandError(f"{path!r} is a folder, which cannot go to stdout; name a local folder")
        if is_folder and (os.path.isdir(to) or to.endswith(("/", os.sep))):
            to = os.path.join(to, _own_name(PurePosixPath(path)))
        if to != "-":
            download_dir = partial(handle.files.download_dir, exclude=exclude or ())
            download = download_dir if is_folder else handle.files.download
            try:
                with progress_bar(f"[download] {path}") as report:
                    saved = str(download(path, to, overwrite=overwrite, on_progress=report))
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
    exclude: list[str] | None = None,
    ignored: bool = False,
    project: ProjectId = None,
    keep: Keep = False,
    json: Json = False,
) -> None:
    """Upload files and folders, and print where the files are.

    Args:
        file: A local file or folder.
        files: More of them.
        to: The folder in the sandbox. Default is the workspace.
        overwrite: Replace files of the same name. By default a file gets a suffix, and a folder is refused.
        exclude: Leave out what matches this pattern in a folder, as in .gitignore. Repeatable.
        ignored: Also send the files of a folder that .gitignore names.
    """
    names = [_own_name(each) for each in (file, *files)]
    if overwrite and (twice := next((name for name in names if names.count(name) > 1), None)):
        raise ValueError(f"two of the files are named {twice!r}, and with --overwrite one would replace the other")
    folder_options = {"overwrite": overwrite, "gitignore": not ignored, "exclude": exclude or ()}
    written = []
    with open_session(project, session) as handle, awake(handle, keep):
        for each in (file, *files):
            with progress_bar(f"[upload] {each}") as report:
                if each.is_dir():
                    new = _put_folder(handle, each, to, **folder_options, on_progress=report)
                else:
                    new = [handle.files.upload(each, to, overwrite=overwrite, on_progress=report).to_dict()]
            written += new
            if not json:
                write("".join(f"{entry['path']}\n" for entry in new))
        if json:
            write_json(written)


def _is_folder(session: Session, path: str) -> bool:
    remote = PurePosixPath(posixpath.normpath(posixpath.join(WORKSPACE, path)))
    if path.endswith("/") or len(remote.parts) <= 2:  # the server lists no parent of /workspace or /tmp
        return True
    try:
        entries = session.files.list(remote.parent)
    except NotFoundError:  # the download's error names the path
        return False
    return any(entry.name == remote.name and entry.type == "directory" for entry in entries)


def _own_name(folder: PurePath) -> str:
    """As with `cp -r`, the entries of `.` or `..` go straight into the target."""
    return "" if folder.name == ".." else folder.name


def _put_folder(session: Session, folder: Path, to: str, **options: Any) -> list[dict[str, Any]]:
    try:
        paths = session.files.upload_dir(folder, posixpath.join(to, _own_name(folder)), **options)
    except ApiError as error:
        if error.code == "FILE_EXISTS":
            raise CommandError(str(error).replace("overwrite=True", "--overwrite")) from error
        raise
    return [{"path": path} for path in paths]
