"""Finds the stored files that a transcript refers to."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from attrs import frozen

from beeuni_client import models

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_URL = rf"beeuni-attachment://{_UUID}/{_UUID}/({_UUID})"
# Neither pattern reads past the next `<` or word, which keeps the scan linear.
_TAG = r"<file\s([^<>]*)>"
_ATTRIBUTE = r'(?<![\w-])([\w-]++)="([^"]*)"'
_ENTITIES = {"&quot;": '"', "&lt;": "<", "&gt;": ">", "&amp;": "&"}

_Candidate: TypeAlias = tuple[object, object, object]


@frozen(kw_only=True)
class AttachmentReference:
    """A stored file that a message refers to. Get its bytes from `session.attachments`."""

    url: str
    """Its `beeuni-attachment:` reference."""
    attachment_id: str
    """Its id."""
    filename: str | None
    """Its name as the message gives it, which may not be safe as a local path."""
    mime: str | None
    """Its media type. None for a file that the agent showed."""
    message_id: str
    """The first message that refers to it."""
    role: str | None
    """`user` for an upload, and `assistant` for a file that the agent showed."""


def find_session_attachments(messages: Iterable[models.Message | Mapping[str, Any]]) -> list[AttachmentReference]:
    """List the stored files in a live or saved transcript, in order and once each. Skips whatever is malformed."""
    found: dict[str, AttachmentReference] = {}
    messages = getattr(messages, "messages", messages)  # a whole page or result must not read as empty
    for message in map(_fields, messages if isinstance(messages, Iterable) else ()):
        info = _fields(message.get("info"))
        if not (message_id := _text(info.get("id"))):
            continue
        for part in _items(message.get("parts")):
            for url, filename, mime in _candidates(_fields(part)):
                if isinstance(url, str) and url not in found and (match := re.fullmatch(_URL, url)):
                    found[url] = AttachmentReference(
                        url=url,
                        attachment_id=match[1],
                        filename=_text(filename),
                        mime=_text(mime),
                        message_id=message_id,
                        role=_text(info.get("role")),
                    )
    return list(found.values())


def _candidates(part: Mapping[str, Any]) -> Iterator[_Candidate]:
    if part.get("type") == "file":
        yield part.get("url"), part.get("filename"), part.get("mime")
    elif part.get("type") == "text":
        for tag in re.findall(_TAG, _text(part.get("text")) or ""):
            values = {name: _unescape(value) for name, value in re.findall(_ATTRIBUTE, tag)}
            yield values.get("attachment"), values.get("filename") or _basename(values), values.get("mime")
    elif part.get("type") == "tool" and part.get("tool") in ("show", "show_user"):
        shown = _fields(_fields(part.get("state")).get("input"))
        items = shown.get("items")
        if isinstance(items, str):
            with suppress(ValueError, RecursionError):
                items = json.loads(items)
        for item in (shown, *map(_fields, _items(items))):
            yield item.get("attachment"), _basename(item), None


def _fields(value: Any) -> Mapping[str, Any]:
    with suppress(AttributeError, TypeError):  # neither a dict nor a sound model
        return value if isinstance(value, Mapping) else dict(value.to_dict())
    return {}


def _items(value: object) -> Iterable[Any]:
    return value if isinstance(value, list | tuple) else ()


def _text(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _basename(values: Mapping[str, Any]) -> str:
    return (_text(values.get("path")) or "").rpartition("/")[2]


def _unescape(value: str) -> str:
    return re.sub("|".join(_ENTITIES), lambda entity: _ENTITIES[entity[0]], value)
