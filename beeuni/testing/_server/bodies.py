"""Bodies of requests and replies: JSON, and files."""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from .._wire import Refusal, encode

BLOCK = 256 * 1024


class JSONResponse(Response):
    """Starlette's own fails on half an emoji, which a runtime leaves where it cuts a long line."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return encode(content)


class FileReply(Response):
    """Starlette's `FileResponse` leaves its file open if the server stops while it closes it."""

    def __init__(self, path: Path, mime: str) -> None:
        super().__init__(headers={"Content-Type": mime})
        self._path = path
        path.open("rb").close()  # while the route can still answer a failure

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._path.open("rb") as file:
            left = os.fstat(file.fileno()).st_size
            self.headers["Content-Length"] = str(left)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while block := file.read(min(left, BLOCK)):
                left -= len(block)
                await send({"type": "http.response.body", "body": block, "more_body": True})
                await asyncio.sleep(0)  # other requests go on
            await send({"type": "http.response.body"})


@asynccontextmanager
async def form_with_file(request: Request) -> AsyncIterator[tuple[dict[str, str], UploadFile]]:
    """Yield the text fields, and the field named `file`."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise Refusal(400, "the body must be multipart/form-data")
    try:
        form = await MultiPartParser(request.headers, request.stream()).parse()
    except (MultiPartException, ValueError) as error:
        raise Refusal(400, f"the form is malformed: {error}") from None
    try:
        if not isinstance(file := form.get("file"), UploadFile):
            raise Refusal(400, "file is required")
        yield {name: value for name, value in form.items() if isinstance(value, str)}, file
    finally:
        await form.close()
