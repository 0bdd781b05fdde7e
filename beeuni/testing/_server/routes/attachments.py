"""A project's uploads, the storage behind their signed URLs, and sessions' attachments."""

import asyncio
import re
import shutil
import uuid
from urllib.parse import unquote

from starlette.responses import Response

from ..._wire import Json, Refusal
from ..bodies import FileReply, JSONResponse, form_with_file
from ..routing import PROJECT, SESSION, UUID, Call, route
from ..store import (
    MOST_FILE_BYTES,
    STORAGE_PATH,
    Blob,
    Store,
    Upload,
    attachment_url,
    plain_mime,
    refusal,
    safe_name,
    sha256,
    store_of,
)

UPLOAD = PROJECT + "/attachments/{attachment_id}"
MOST_UNFINISHED = 40
MOST_UNSENT_BYTES = 500 * 2**20
LONGEST_GIVEN_NAME = 1024


@route("POST", PROJECT + "/attachments")
async def create_upload(call: Call) -> JSONResponse:
    store = _store(call)
    body = call.fields("filename", "mime", "size", filename=str, mime=str, size=int, attachment_id=str)
    if not 1 <= len(body["filename"]) <= LONGEST_GIVEN_NAME:
        raise Refusal(400, f"filename has 1 to {LONGEST_GIVEN_NAME} characters")
    if not 1 <= body["size"] <= MOST_FILE_BYTES:
        raise refusal(413, "size_limit", f"an attachment has 1 to {MOST_FILE_BYTES} bytes")
    if "attachment_id" in body:
        upload = store.find(body["attachment_id"])
        if upload.state != "uploading":
            raise refusal(409, "not_uploading", "the attachment takes no more bytes")
        if not upload.received:
            upload.chunk_size = store.chunk_size
    else:
        _require_budget(store, body["size"])
        blob = Blob(safe_name(body["filename"]), plain_mime(body["mime"]), body["size"], store.new_path())
        upload = Upload(str(uuid.uuid4()), blob, store.chunk_size, 0)
        store.uploads[upload.id] = upload
        store.renew(upload)
    return JSONResponse({**upload.to_json(), "upload": store.target(upload)}, 201)


@route("PUT", STORAGE_PATH, public=True)
async def put_storage_object(call: Call) -> Json:
    """Storage is another service: it knows only its signature, and states the real status in the body."""
    store, attachment_id = store_of(call.platform), call.params["attachment_id"]
    if not store.is_signed(attachment_id, call.request.query_params.get("token", "")):
        raise Refusal(400, "InvalidSignature", statusCode="400", message="the signature is wrong or has expired")
    arriving = store.new_path()
    try:
        with arriving.open("wb") as file:
            async for block in call.request.stream():
                file.write(block)
                if file.tell() > MOST_FILE_BYTES:
                    raise Refusal(400, "TooLarge", statusCode="413", message="the object is too large")
        if upload := store.uploads.get(attachment_id):
            if upload.received:
                raise Refusal(400, "Duplicate", statusCode="409", message="the object exists")
            arriving.replace(upload.blob.path)
    finally:
        arriving.unlink(missing_ok=True)
    return {"Key": attachment_id}


@route("PUT", UPLOAD + "/chunks/{index}")
async def put_upload_chunk(call: Call) -> Json:
    step, chunk = _upload(call).chunk_size, bytearray()
    if not step:
        raise refusal(409, "upload_mode", "this upload goes directly to storage")
    if not re.fullmatch(r"[0-9]{1,9}", call.params["index"]):
        raise refusal(400, "chunk_invalid", "the index must be a whole number")
    async for block in call.request.stream():
        chunk += block
        if len(chunk) > step:
            raise refusal(413, "chunk_limit", f"a chunk has at most {step} bytes")
    upload, start = _upload(call), int(call.params["index"]) * step  # it may have been deleted meanwhile
    if not chunk:
        raise refusal(400, "empty", "the chunk is empty")
    if start > upload.received:
        raise refusal(409, "chunk_conflict", "chunks go in order")
    if len(chunk) != min(step, upload.blob.size - start):
        raise refusal(400, "chunk_size", "every chunk but the last is full")
    if start == upload.received:
        with upload.blob.path.open("ab") as file:
            file.write(chunk)
    _store(call).renew(upload)
    return {"received_bytes": upload.received, "size": upload.blob.size}


@route("POST", UPLOAD + "/complete")
async def complete_upload(call: Call) -> Json:
    upload = _upload(call)
    if upload.state in ("processing", "failed"):
        raise refusal(409, upload.state, f"the attachment's state is {upload.state}")
    if upload.state == "uploading":
        if upload.chunk_size and upload.received < upload.blob.size:
            raise refusal(409, "not_ready", "some chunks are missing")
        if not upload.received:
            raise refusal(409, "not_uploaded", "storage has no bytes for the attachment")
        if upload.received != upload.blob.size:
            upload.state = "failed"
            raise refusal(
                400, "size_mismatch", f"{upload.received} bytes arrived, and {upload.blob.size} were declared"
            )
        upload.state = "processing"
        upload.blob.sha256 = await asyncio.to_thread(sha256, upload.blob.path)
        upload.state = "ready"
    _store(call).renew(upload)
    return upload.to_json()


@route("DELETE", UPLOAD)
async def delete_upload(call: Call) -> Response:
    store = _store(call)
    if upload := store.uploads.get(call.params["attachment_id"]):
        if any(held and not held.deleted for held in map(call.platform.sessions.get, upload.sessions)):
            raise refusal(409, "in_use", "a prompt holds the attachment")
        if upload.state == "processing":
            raise refusal(409, "processing", "the attachment is being checked")
        del store.uploads[upload.id]
        upload.blob.path.unlink(missing_ok=True)
    return Response(status_code=204)


@route("POST", SESSION + "/attachments")
async def create_session_attachment(call: Call) -> JSONResponse:
    session, store = call.session, _store(call)
    async with form_with_file(call.request) as (fields, file):
        attachment_id = fields.get("attachment_id", "")
        # A form escapes these three in a file's name.
        name = re.sub("%22|%0A|%0D", lambda escaped: unquote(escaped[0]), file.filename or "upload")
        if not UUID.fullmatch(attachment_id) or len(name) > LONGEST_GIVEN_NAME:
            raise Refusal(400, f"attachment_id must be a UUID, and the name at most {LONGEST_GIVEN_NAME} characters")
        if (file.size or 0) > MOST_FILE_BYTES:
            raise Refusal(413, f"an attachment has at most {MOST_FILE_BYTES} bytes")
        blob = Blob(name, plain_mime(file.content_type or ""), file.size or 0, store.new_path())
        with blob.path.open("wb") as copy:
            await asyncio.to_thread(shutil.copyfileobj, file.file, copy)
    blob.sha256 = await asyncio.to_thread(sha256, blob.path)
    stored = store.attachments.setdefault((session.id, attachment_id), blob)
    if stored is not blob:
        blob.path.unlink()
        if (stored.sha256, stored.mime) != (blob.sha256, blob.mime):
            raise Refusal(409, "that attachment_id has other content")
    url = attachment_url(call.platform.project_id, session.id, attachment_id)
    return JSONResponse({**stored.describe(attachment_id), "url": url}, 201)


@route("GET", SESSION + "/attachments/{attachment_id}")
async def read_session_attachment(call: Call) -> FileReply:
    blob = _store(call).attachments.get((call.session.id, call.params["attachment_id"]))
    if blob is None:
        raise Refusal(404, "attachment not found")
    return FileReply(blob.path, blob.mime)


def _store(call: Call) -> Store:
    call.require_project()
    return store_of(call.platform)


def _upload(call: Call) -> Upload:
    return _store(call).find(call.params["attachment_id"])


def _require_budget(store: Store, size: int) -> None:
    unsent = [upload for upload in store.uploads.values() if not upload.sessions and not upload.expired]
    unfinished = sum(upload.state == "uploading" for upload in unsent)
    if unfinished >= MOST_UNFINISHED or size + sum(upload.blob.size for upload in unsent) > MOST_UNSENT_BYTES:
        raise refusal(429, "budget_exceeded", "too many uploads are unfinished or unsent; delete some")
