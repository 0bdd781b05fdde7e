"""Shows a turn in the chat: its text as rendered Markdown, under a spinner while the agent works."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.markdown import Markdown, MarkdownElement, TableElement
from rich.segment import SegmentLines
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from ._display import Display
from ._terminal import clean

# Longer text is previewed plain, as the preview is rendered again several times a second.
PREVIEW_CHARACTERS = 6000


class WholeTable(TableElement):
    """Wraps a long word, which rich would cut short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            if isinstance(table, Table):
                for column in table.columns:
                    column.overflow = "fold"
            yield table


class AgentMarkdown(Markdown):
    """Hides nothing: a link shows its target, and what looks like HTML, such as `List<String>`, is text."""

    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {"table_open": WholeTable}

    def __init__(self, text: str) -> None:
        super().__init__("", hyperlinks=False)
        parser = MarkdownIt("js-default").disable(["image", "reference"])
        self.parsed = parser.parse(clean(text))
        for block in self.parsed:
            for token in block.children or ():
                token.content = clean(token.content)  # parsing decodes &#x202e; and a link's %1b
                if token.type == "softbreak":
                    token.type = "hardbreak"


class ChatDisplay(Display):
    """A part's text is previewed as it comes, and printed for good once it is whole."""

    def __init__(self) -> None:
        super().__init__(streams=True)
        self._console = Console()
        self._spinner = Spinner("dots", Text("Ctrl-C aborts the turn", "dim"))
        self._live: Live | None = None
        self._chunks: list[str] = []

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if text := "".join(self._chunks):
            is_long = len(text) > PREVIEW_CHARACTERS
            preview = Text(clean(text[-PREVIEW_CHARACTERS:])) if is_long else AgentMarkdown(text)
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

    def add_text(self, text: str) -> None:
        self._chunks.append(text)

    def drop_text(self, *, is_latest: bool) -> None:
        if is_latest and self._chunks:
            self._chunks = []
        else:
            super().drop_text(is_latest=is_latest)

    def end_line(self) -> None:
        text, self._chunks = "".join(self._chunks), []
        if text.strip():
            if self._live:
                self._live.refresh()
            self._console.print(AgentMarkdown(text))

    def _start(self) -> None:
        self._live = Live(self, console=self._console, transient=True, refresh_per_second=8)
        self._live.start()

    def _stop(self) -> None:
        try:
            self.end_line()
        finally:
            if self._live:
                self._live.stop()
            self._live = None
