"""A prompt's parts, from what the inbox takes to what the runtime is given."""

from __future__ import annotations

import asyncio
import base64
import os
import re
import shutil
import uuid
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape

from attrs import evolve

from .._agents.opencode import OpenCodeAgent
from .._wire import Json, Refusal
from .folder import Folder
from .store import Blob, attachment_url, plain_mime, refusal, safe_name, store_of

if TYPE_CHECKING:
    from .platform import Session

MOST_PARTS = 64
MOST_UPLOADS = 20
MOST_BYTES = 100 * 2**20
INBOX = "uploads/.beeuni-inbox"


def accept(session: Session, prompt_id: str, parts: list[Json]) -> list[Json]:
    """Check the parts of a new prompt, bind its uploads, and return the parts as they are stored."""
    if not 1 <= len(parts) <= MOST_PARTS:
        raise Refusal(400, f"a prompt has 1 to {MOST_PARTS} parts")
    if any(not isinstance(part, dict) or part.get("type") not in ("text", "agent", "file") for part in parts):
        raise Refusal(400, "a part is text, a file or an agent")
    if any(part["type"] == "text" and not isinstance(part.get("text"), str) for part in parts):
        raise Refusal(400, "a text part needs text")
    if all(part["type"] == "text" and not part["text"].strip() for part in parts):
        raise Refusal(400, "the prompt is empty")
    ids = [str(part["attachment_id"]) for part in parts if part["type"] == "file" and "attachment_id" in part]
    if len(ids) > MOST_UPLOADS:
        raise refusal(400, "count_limit", f"a prompt has at most {MOST_UPLOADS} attachments")
    if len(set(ids)) < len(ids):
        raise refusal(400, "duplicate", "an attachment is named twice")
    blobs = {index: _blob(session, part) for index, part in enumerate(parts) if part["type"] == "file"}
    if sum(blob.size for blob in blobs.values()) > MOST_BYTES:
        raise refusal(413, "message_limit", f"a prompt's files are at most {MOST_BYTES} bytes")
    for attachment_id in ids:
        store_of(session.platform).find(attachment_id).sessions.add(session.id)
    return [
        {**part, "filename": blobs[index].filename, "mime": blobs[index].mime} if index in blobs else part
        for index, part in enumerate(parts)
    ]


async def for_runtime(session: Session, prompt_id: str, parts: list[Json]) -> list[Json]:
    """Write each file into the workspace, and put a reference to it after the other parts."""
    files = [part for part in parts if part["type"] == "file"]
    references = [await _deliver(session, prompt_id, index, part) for index, part in enumerate(files)]
    return [part for part in parts if part["type"] != "file"] + references


def _blob(session: Session, part: Json) -> Blob:
    store = store_of(session.platform)
    if ("attachment_id" in part) == ("url" in part):
        raise refusal(400, "parts_invalid", "a file part has either attachment_id or url")
    if "attachment_id" in part:
        upload = store.find(part["attachment_id"])
        if upload.state != "ready":
            raise refusal(409, "not_ready", "the attachment is not complete")
        return upload.blob
    url = str(part["url"])
    if stored := store.attachments.get((session.id, url.removeprefix(_url(session, "")))):
        return stored
    try:
        content = base64.b64decode(re.split(r"^data:[^,]*;base64,", url, maxsplit=1)[1], validate=True)
    except (IndexError, ValueError):
        raise refusal(400, "parts_invalid", "url must be base64 data, or an attachment of this session") from None
    name, mime = safe_name(str(part.get("filename", ""))), plain_mime(str(part.get("mime", "")))
    blob = Blob(name, mime, len(content), store.new_path())
    blob.path.write_bytes(content)
    return blob


async def _deliver(session: Session, prompt_id: str, index: int, part: Json) -> Json:
    platform, blob = session.platform, _blob(session, part)
    folder, store = Folder(platform.workspaces.folder(session.id)), store_of(platform)
    path = folder.locate(f"{INBOX}/{prompt_id}/{index}-{safe_name(blob.filename)}")
    path.parent.mkdir(parents=True, exist_ok=True)
    await asyncio.to_thread(shutil.copyfile, blob.path, path)

    url = part.get("url", "")
    if not url.startswith(_url(session, "")):
        # The transcript keeps a copy, which outlives the upload.
        copy_id = str(uuid.uuid5(uuid.UUID(prompt_id), str(index)))
        copy = store.attachments[session.id, copy_id] = evolve(blob, path=store.new_path())
        os.link(blob.path, copy.path)
        url = _url(session, copy_id)

    seen_as = str(path) if isinstance(platform.agent, OpenCodeAgent) else folder.absolute(path)
    values = {"path": seen_as, "mime": blob.mime, "filename": blob.filename, "attachment": url}
    attributes = " ".join(f'{name}="{_quoted(value)}"' for name, value in values.items())
    return {"type": "text", "text": f"<file {attributes}>The user attached this file. Read it at its path.</file>"}


def _url(session: Session, attachment_id: str) -> str:
    return attachment_url(session.platform.project_id, session.id, attachment_id)


def _quoted(value: str) -> str:
    return escape(value, {'"': "&quot;"})
