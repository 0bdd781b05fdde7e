"""Shows a turn as it goes."""

from __future__ import annotations

from beeuni import TurnEvent, models

from ._terminal import note, one_line, write

SUMMARY_LENGTH = 120


def describe_tool(part: models.ToolPart) -> str:
    outcome = f" failed: {_shortened(part.state.error or '')}" if part.state.status == "error" else ""
    return describe_call(part) + outcome


def describe_call(part: models.ToolPart) -> str:
    state = part.state
    subject = next((value for value in (state.input or {}).values() if isinstance(value, str)), state.title or "")
    return f"[{one_line(part.tool)}] {_shortened(subject)}"


def _shortened(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= SUMMARY_LENGTH else line[:SUMMARY_LENGTH] + "..."


class Display:
    """Progress goes to stderr. With `streams`, the text of every step goes to stdout."""

    def __init__(self, *, streams: bool) -> None:
        self._streams = streams
        self._phase: str | None = None
        self._text_part: str | None = None
        self._shown: dict[str, list[str]] = {}
        self._line_is_open = False
        self._tools: set[str] = set()

    def on_boot(self, start: models.StartResult) -> None:
        self.show_phase((start.boot and start.boot.phase) or start.stage)

    def show_phase(self, phase: str) -> None:
        if phase != self._phase:
            self._phase = phase
            note(f"[sandbox] {one_line(phase)}")

    def on_event(self, event: TurnEvent) -> None:
        if event.type == "text" and self._streams and event.text:
            if event.part_id != self._text_part:
                self.end_line()
            self._text_part = event.part_id
            self._shown.setdefault(event.part_id, []).append(event.text)
            self.add_text(event.text)
        elif event.type == "tool":
            self.on_tool(event.part)
        elif event.type == "retry":
            self._note(f"[retry] {_shortened(event.status.message or 'the model is called again')}")
        elif event.type == "discard" and self._shown.pop(event.part_id, None) is not None:
            self.drop_text(is_latest=event.part_id == self._text_part)
        elif event.type in ("permission", "question"):
            self.end_line()

    def on_tool(self, part: models.ToolPart, prefix: str = "") -> None:
        status = part.state.status
        # A call has no arguments while it is pending, and a quick one may never be seen running.
        is_news = status == "error" or (status != "pending" and part.id not in self._tools)
        if is_news and part.tool != "question":
            self._tools.add(part.id)
            self._note(prefix + describe_tool(part))

    def on_answer(self, text: str) -> None:
        """Show the answer whole if it is not what stands last, as when a reply was cut off and continued."""
        shown, self._shown = self._shown, {}
        if self._streams and text.strip() not in ("", "".join(shown.get(self._text_part or "", ())).strip()):
            self._note("[answer]")
            self.add_text(text)
        self.end_line()

    def add_text(self, text: str) -> None:
        write(text)
        self._line_is_open = not text.endswith("\n")

    def drop_text(self, *, is_latest: bool) -> None:
        self._note(f"[retry] the agent dropped {'the text' if is_latest else 'some earlier text'} above")

    def end_line(self) -> None:
        if self._line_is_open:
            self._line_is_open = False
            write("\n")

    def _note(self, text: str) -> None:
        self.end_line()
        note(text)
