"""What the tools return. Each type is a tool's output schema, and each reply is cut to fit a model's context.

A client cuts a longer reply where it likes, which loses its end and breaks its JSON. So no reply has over 40,000 bytes.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypeVar

from pydantic import Field
from typing_extensions import TypedDict  # pydantic takes that of `typing` only from Python 3.12

from beeuni import Diff, FileDiff, models

from .._changes import without_binary_data

T = TypeVar("T")

# Sizes are in bytes of JSON.
PIECE_BYTES = 24_000
"""Of an answer or a patch."""
FILES_BYTES = 10_000
LIST_BYTES = 5_000
"""Of the asks, the refusals, or the paths that a diff leaves out."""
SESSIONS_BYTES = 36_000
LINE_BYTES = 1_000
"""Of one ask, one name, or one session's metadata."""
# Such as a picture in a notebook or a style sheet. A + at its start may be the patch's own.
_ENCODED_DATA = re.compile(r"(?<![A-Za-z0-9/])[A-Za-z0-9/][A-Za-z0-9+/]{1000,}")

State = Literal["starting", "queued", "running", "needs_input", "done", "failed", "unknown"]
NextOffset = Annotated[int | None, Field(description="If there is more, call again with this as offset.")]


class Usage(TypedDict):
    input_tokens: int
    output_tokens: int
    reasoning_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost: Annotated[float, Field(description="The runtime's estimate, in US dollars.")]
    steps: int


class Error(TypedDict):
    code: str
    message: str


class SentTurn(TypedDict):
    session_id: str
    turn_id: Annotated[str, Field(description="For poll_result.")]
    state: State
    refused: NotRequired[Annotated[list[str], Field(description="The latest asks that nobody could be asked about.")]]


class TurnReport(SentTurn):
    asks: NotRequired[Annotated[list[str], Field(description="With needs_input: what waits for the user.")]]
    text: NotRequired[Annotated[str, Field(description="With done: the answer, or a piece of a long one.")]]
    next_offset: NotRequired[NextOffset]
    usage: NotRequired[Usage]
    error: NotRequired[Error]


class ChangedFile(TypedDict):
    path: str
    status: Literal["added", "modified", "deleted"]
    additions: int
    deletions: int


class DiffPiece(TypedDict):
    file_count: int
    files: Annotated[list[ChangedFile], Field(description="In the first piece only, and as many as fit.")]
    patch: Annotated[str, Field(description="For reading: binary and encoded data is left out.")]
    next_offset: NextOffset
    left_out: NotRequired[Annotated[dict[str, str], Field(description="Changes that no patch can hold, and why.")]]


class ListedSession(TypedDict):
    session_id: str
    name: str | None
    status: str
    labels: list[str] | None
    metadata: Annotated[dict[str, Any], Field(description="Its shorter entries, as many as fit.")]
    branch_name: str | None
    updated_at: str | None


class SessionList(TypedDict):
    sessions: list[ListedSession]
    has_more: bool
    next_offset: NextOffset


class StoppedSession(TypedDict):
    session_id: str
    status: Literal["stopped"]


def readable(text: str) -> str:
    """Spell out what UTF-8 cannot hold, such as a byte of a Latin-1 file name. A reply with one could not be sent."""
    return text.encode(errors="backslashreplace").decode()


def piece(text: str, offset: int, size: int = PIECE_BYTES) -> tuple[str, int | None]:
    """Return what fits from `offset` on, and the offset of the rest if there is any."""
    most = text[offset : offset + size]
    length = bisect_right(range(len(most) + 1), size, key=lambda length: _size(readable(most[:length]))) - 1
    end = offset + length
    return readable(most[:length]), end if end < len(text) else None


def shortened(text: str, size: int = LINE_BYTES) -> str:
    start, rest = piece(text, 0, size)
    return start if rest is None else f"{start}..."


def latest(lines: Sequence[str]) -> list[str]:
    return _those_that_fit(map(shortened, reversed(lines)), LIST_BYTES)[::-1]


def diff_piece(diff: Diff, files: list[FileDiff], offset: int) -> DiffPiece:
    patches = [_ENCODED_DATA.sub("(encoded data)", without_binary_data(file.patch)) for file in files]
    patches.sort(key=lambda patch: len(patch) > PIECE_BYTES)  # or a lock file would bury the code that follows it
    patch, next_offset = piece("".join(patches), offset)
    listed = [] if offset else _those_that_fit(map(_changed_file, files), FILES_BYTES)
    reply = DiffPiece(file_count=len(files), files=listed, patch=patch, next_offset=next_offset)
    if diff.left_out and not offset:
        entries = ((shortened(path), shortened(reason)) for path, reason in diff.left_out.items())
        reply["left_out"] = dict(_those_that_fit(entries, LIST_BYTES))
        if more := len(diff.left_out) - len(reply["left_out"]):
            reply["left_out"]["..."] = f"and {more} more"
    return reply


def session_list(infos: list[models.SessionInfo], offset: int, limit: int) -> SessionList:
    """`infos` has one more than `limit`, if there are more."""
    sessions = _those_that_fit(map(_listed_session, infos[:limit]), SESSIONS_BYTES)
    has_more = len(infos) > len(sessions)
    return SessionList(sessions=sessions, has_more=has_more, next_offset=offset + len(sessions) if has_more else None)


def _changed_file(file: FileDiff) -> ChangedFile:
    return ChangedFile(path=readable(file.path), status=file.status, additions=file.additions, deletions=file.deletions)


def _listed_session(info: models.SessionInfo) -> ListedSession:
    sendable = json.loads(json.dumps(info.metadata, ensure_ascii=False).encode(errors="replace"))
    return ListedSession(
        session_id=info.session_id,
        name=info.name and shortened(info.name),
        status=info.status,
        labels=info.labels and list(map(readable, info.labels)),
        metadata=dict(_those_that_fit(sorted(sendable.items(), key=_size), LINE_BYTES)),
        branch_name=info.branch_name,
        updated_at=info.updated_at.isoformat() if info.updated_at else None,
    )


def _those_that_fit(items: Iterable[T], size: int) -> list[T]:
    kept = []
    for item in items:
        size -= _size(item) + 1
        if size < 0:
            break
        kept.append(item)
    return kept


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())
