"""`beeuni transcript`."""

from __future__ import annotations

from collections.abc import Iterator

from beeuni import Session, models

from ._display import describe_tool
from ._exits import CommandError, Exit
from ._options import Json, ProjectId, SessionId, open_session
from ._terminal import note, one_line, write, write_json

WINDOW = 500


def transcript(session: SessionId, /, *, project: ProjectId = None, json: Json = False) -> None:
    """Print a session's whole conversation, without starting it. A turn shows once it has ended."""
    with open_session(project, session) as handle:
        messages = [message for window in reversed(_windows(handle)) for message in window.messages]
    if json:
        write_json([message.to_dict() for message in messages])
        return
    speaker = None
    for message in messages:
        if not (lines := list(_lines(message))):
            continue
        if message.info.role != speaker or speaker == "user":
            write(("\n" if speaker else "") + f"## {message.info.role}\n\n")
            speaker = message.info.role
        write("\n".join(lines) + "\n")


def _windows(session: Session) -> list[models.SavedTranscript]:
    """Newest first."""
    windows, cursors = [session.transcript_sync(limit=WINDOW)], set()
    while cursor := windows[-1].next_cursor:
        if cursor in cursors:
            raise CommandError("the server repeats a page of the transcript; try again later", Exit.FAILED)
        cursors.add(cursor)
        windows.append(session.transcript_sync(limit=WINDOW, before=cursor))
    if not windows[0].messages:
        note(f"[transcript] nothing is saved: {one_line(windows[0].reason or 'no turn has ended')}")
    return windows


def _lines(message: models.Message) -> Iterator[str]:
    if message.info.summary is True:  # the runtime's note to itself, after a compaction
        return
    for part in message.parts:
        if isinstance(part, models.TextPart) and part.text and not (part.synthetic or part.ignored):
            yield part.text
        elif isinstance(part, models.ToolPart):
            yield describe_tool(part)
        elif isinstance(part, models.FilePart):
            yield f"[file] {one_line(part.filename or '')}"
    if error := message.info.error:
        yield f"[error] {one_line((error.data and error.data.message) or error.name or '')}"
