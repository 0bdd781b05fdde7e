"""Reading and writing a session's folder."""

import asyncio
import base64
import errno
import functools
import mimetypes
import os
import secrets
import shutil
from pathlib import Path
from typing import IO, Any

from starlette.datastructures import UploadFile

from ..._wire import Json, Refusal, now_ms
from ..bodies import FileReply, form_with_file
from ..folder import Folder, is_binary, readable
from ..routing import RUNTIME, Call, Handler, route
from ..store import shorten

STATUSES = {errno.ENOENT: 404, **dict.fromkeys((errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.EINVAL), 400)}
LONGEST_NAME = 255


def on_disk(handler: Handler) -> Handler:
    """Answer a failure of the file system as the service does."""

    @functools.wraps(handler)
    async def guarded(call: Call) -> Any:
        try:
            return await handler(call)
        except OSError as error:
            number = error.errno or 0
            status = 400 if number == errno.ENAMETOOLONG else STATUSES.get(number, 500)
            raise Refusal(status, error.strerror or "I/O error", code=errno.errorcode.get(number, "EIO")) from None

    return guarded


def folder_of(call: Call) -> Folder:
    sandbox = call.sandbox
    session = next(session for session in call.platform.sessions.values() if session.sandbox is sandbox)
    return Folder(call.platform.workspaces.folder(session.id))


@route("GET", RUNTIME + "/file")
@on_disk
async def list_files(call: Call) -> list[Json]:
    folder = folder_of(call)
    children = list(folder.locate(call.request.query_params.get("path")).iterdir())
    listing = await asyncio.to_thread(folder.git, "ls-files", "-z", "-o", "-i", "--exclude-standard", "--directory")
    ignored = {folder.root / name for name in [*(listing or ()), ".git"]}
    entries = [
        {
            "name": readable(child.name),
            "path": folder.relative(child),
            "absolute": folder.absolute(child),
            "type": "directory" if os.path.isdir(child) else "file",
            "ignored": not ignored.isdisjoint([child, *child.parents]),
        }
        for child in children
    ]
    return sorted(entries, key=lambda entry: (entry["type"], entry["name"]))


@route("GET", RUNTIME + "/file/content")
@on_disk
async def read_file(call: Call) -> Json:
    path = _existing_file(call)
    data, mime = await asyncio.to_thread(path.read_bytes), _mime(path)
    about = {"mimeType": mime, "size": len(data)}
    if is_binary(path, data):
        return {"type": "binary", "content": base64.b64encode(data).decode(), "encoding": "base64", **about}
    return {"type": "text", "content": data.decode(errors="replace"), **about}


@route("GET", RUNTIME + "/file/raw")
@on_disk
async def read_file_bytes(call: Call) -> FileReply:
    path = _existing_file(call)
    return FileReply(path, _mime(path))


@route("POST", RUNTIME + "/file/upload")
@on_disk
async def upload_file(call: Call) -> list[Json]:
    folder = folder_of(call)
    async with form_with_file(call.request) as (fields, file):
        path = _destination(folder, fields, file)
        if os.path.lexists(path):
            path = path.with_name(shorten(path.name, LONGEST_NAME, f"-{now_ms():x}-{secrets.token_hex(4)}"))
        with path.open("xb") as target:
            return [_write(folder, path, file.file, target)]


@route("POST", RUNTIME + "/file/append")
@on_disk
async def append_file(call: Call) -> Json:
    folder = folder_of(call)
    async with form_with_file(call.request) as (fields, file):
        path, is_first = folder.locate(str(_destination(folder, fields, file))), fields.get("first") == "true"
        size = 0 if is_first else path.stat().st_size
        if fields.get("offset") != str(size):
            if fields.get("offset") != str(size - (file.size or 0)):
                raise Refusal(409, f"the file has {size} bytes, which is not the offset")
            return {"path": folder.absolute(path), "size": size}  # a repeat
        with path.open("wb" if is_first else "ab") as target:
            return _write(folder, path, file.file, target)


@route("DELETE", RUNTIME + "/file")
@on_disk
async def remove_file(call: Call) -> bool:
    path = _below_root(folder_of(call), call.fields("path", path=str)["path"])
    await asyncio.to_thread(shutil.rmtree if path.is_dir() and not path.is_symlink() else os.unlink, path)
    return True


@route("POST", RUNTIME + "/file/mkdir")
@on_disk
async def make_folder(call: Call) -> bool:
    folder_of(call).locate(call.fields("path", path=str)["path"]).mkdir(parents=True, exist_ok=True)
    return True


@route("POST", RUNTIME + "/file/rename")
@on_disk
async def rename_file(call: Call) -> bool:
    folder, body = folder_of(call), call.fields("from", "to", **{"from": str, "to": str, "overwrite": bool})
    old, new = _below_root(folder, body["from"]), _below_root(folder, body["to"])
    old.lstat()
    if new.is_dir() and not new.is_symlink():
        raise Refusal(409, f"{folder.absolute(new)} is a folder", code="EISDIR")
    if os.path.lexists(new) and not body.get("overwrite", True):
        raise Refusal(409, f"{folder.absolute(new)} exists", code="EEXIST")
    new.parent.mkdir(parents=True, exist_ok=True)
    old.replace(new)
    return True


def _existing_file(call: Call) -> Path:
    given = call.request.query_params.get("path")
    path = folder_of(call).locate(given)
    if not path.exists():
        raise Refusal(404, f"no such file: {given}", code="ENOENT")
    if not path.is_file():
        raise Refusal(400, f"not a file: {given}", code="EISDIR")
    return path


def _below_root(folder: Folder, given: str) -> Path:
    path = folder.locate(given, follow=False)
    if path == folder.root:
        raise Refusal(403, "the session's folder itself stays")
    return path


def _destination(folder: Folder, fields: dict[str, str], file: UploadFile) -> Path:
    name = (file.filename or fields.get("filename", "")).rpartition("/")[2]
    if name in ("", ".", "..") or "\0" in name:
        raise Refusal(400, "filename is required")
    parent = folder.locate(fields.get("path") or ".")
    parent.mkdir(parents=True, exist_ok=True)
    return parent / name


def _write(folder: Folder, path: Path, content: IO[bytes], target: IO[bytes]) -> Json:
    # On the loop, so that a repeat of a chunk never finds it half written.
    shutil.copyfileobj(content, target)
    return {"path": folder.absolute(path), "size": target.tell()}


def _mime(path: Path) -> str:
    return mimetypes.guess_type(f"file{path.suffix}")[0] or "application/octet-stream"
