"""Shows a turn in the chat: its text, its commands and its subagents, above a spinner while the agent works."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.segment import SegmentLines, Segments
from rich.spinner import Spinner
from rich.text import Text

from beeuni import TurnEvent, models

from ._display import Display, describe_call
from ._markdown import highlighted
from ._terminal import clean

# Longer text is previewed plain, as the preview is rendered again several times a second.
PREVIEW_CHARACTERS = 6000
# Of a command's output, the end is shown: that is where a test run or a build gives its result.
OUTPUT_LINES = 12
OUTPUT_LINE_LENGTH = 500
SUBAGENT = "  [subagent] "


class ChatDisplay(Display):
    """A part's text and a command's output are previewed as they come, and printed for good once they are whole."""

    def __init__(self) -> None:
        super().__init__(streams=True)
        self._console = Console()
        shape = "line" if self._console.options.ascii_only else "dots"
        self._spinner = Spinner(shape, Text("Ctrl-C aborts the turn", "dim"))
        self._live: Live | None = None
        self._chunks: list[str] = []
        self._latest_tool: str | None = None
        self._activity = ""
        """The end of what a running command or a subagent has written."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        text = "".join(self._chunks)
        if len(text) > PREVIEW_CHARACTERS:
            preview = Text(clean(text[-PREVIEW_CHARACTERS:]))
        elif text:
            preview = highlighted(text)
        else:
            preview = Text("\n".join(_lines(self._activity)[-OUTPUT_LINES:]), "dim")
        if preview:
            # What has scrolled off the screen could not be erased.
            lines = console.render_lines(preview, options, pad=False)[-max(console.height - 3, 1) :]
            yield SegmentLines(lines, new_lines=True)
        yield self._spinner

    @contextmanager
    def working(self) -> Iterator[None]:
        self._start()
        try:
            yield
        finally:
            self._stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._stop()
        yield
        self._start()

    def on_event(self, event: TurnEvent) -> None:
        if event.type == "output":
            self._add_activity(event.text)
        elif event.type != "subagent":
            super().on_event(event)
        elif event.event.type == "tool":
            self.on_tool(event.event.part, SUBAGENT)
        elif event.event.type == "output" or event.event.type == "text":
            self._add_activity(event.event.text)

    def on_tool(self, part: models.ToolPart, prefix: str = "") -> None:
        has_ended = part.state.status in ("completed", "error")
        if has_ended:
            self._activity = ""
        if has_ended and part.tool == "bash":
            self._show_outcome(part, prefix)
        else:
            super().on_tool(part, prefix)
        if part.state.status != "pending":
            self._latest_tool = part.id

    def add_text(self, text: str) -> None:
        self._chunks.append(text)

    def drop_text(self, *, is_latest: bool) -> None:
        if is_latest and self._chunks:
            self._chunks = []
        else:
            super().drop_text(is_latest=is_latest)

    def end_line(self) -> None:
        text = "".join(self._chunks).rstrip("\n")
        self._chunks = []
        if text.strip():
            if self._live:
                self._live.refresh()
            # Rich would break long lines and expand tabs. When the terminal does that, a copy is still exact.
            self._console.print(Segments(highlighted(text).render(self._console, end="\n")), soft_wrap=True)

    def _show_outcome(self, command: models.ToolPart, prefix: str) -> None:
        if command.id != self._latest_tool:  # or its output would stand under a command that ran beside it
            self._note(prefix + describe_call(command))
        lines = _lines(command.state.output or command.state.error or "")
        left_out = [f"... {len(lines) - OUTPUT_LINES:,} earlier lines"] if len(lines) > OUTPUT_LINES else []
        indent = "    " if prefix else "  "
        self._note("\n".join(indent + line for line in [*left_out, *lines[-OUTPUT_LINES:], _status(command.state)]))

    def _add_activity(self, text: str) -> None:
        self._activity = (self._activity + text)[-PREVIEW_CHARACTERS:]

    def _start(self) -> None:
        self._live = Live(self, console=self._console, transient=True, refresh_per_second=8)
        self._live.start()

    def _stop(self) -> None:
        self._activity = ""
        try:
            self.end_line()
        finally:
            if self._live:
                self._live.stop()
            self._live = None


def _lines(output: str) -> list[str]:
    """Return a command's lines as a terminal would leave them: a progress bar shows only its last state."""
    if not output.strip():
        return []
    lines = (clean(line.rstrip("\r").rpartition("\r")[2]) for line in output.rstrip().split("\n"))
    return [line if len(line) <= OUTPUT_LINE_LENGTH else line[:OUTPUT_LINE_LENGTH] + "..." for line in lines]


def _status(state: models.ToolState) -> str:
    """OpenCode gives the exit status, or None for a command that it ended. On pi, any status but 0 is an error."""
    metadata = state.metadata or {}
    if isinstance(metadata.get("exit"), int):
        return f"[exit {metadata['exit']}]"
    if state.status == "error":
        return "[failed]"
    return "[ended early]" if "exit" in metadata else "[done]"
