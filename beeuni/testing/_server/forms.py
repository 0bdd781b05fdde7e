"""Multipart bodies."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from .wire import Refusal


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
