"""Colours an agent's Markdown, and changes none of its characters.

Rendering it would: `__init__.py` loses its underscores, a table cell ends at `str | None`, and code gains padding.
"""

import re
from itertools import accumulate

from markdown_it import MarkdownIt
from rich.syntax import Syntax
from rich.text import Text

from ._terminal import clean

_BLOCKS = MarkdownIt("js-default").disable("inline")
_INLINE = re.compile(r"(?P<cyan>`[^`\n]+`)|(?P<bold>(?<![\w/*])\*\*[^*\s][^*\n]*\*\*(?![\w/*]))")


def highlighted(markdown: str) -> Text:
    source = clean(markdown)
    text = Text(source)
    line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    for block in _BLOCKS.parse(source):
        if not block.map:
            continue
        first, last = block.map
        start, end = line_starts[first], line_starts[last]
        if block.type == "heading_open":
            text.stylize("bold", start, end)
        elif block.type == "inline":
            for match in _INLINE.finditer(source, start, end):
                text.stylize(match.lastgroup or "", *match.span())
        elif block.type == "fence":
            code_start = line_starts[first + 1]
            code_end = line_starts[first + 1 + block.content.count("\n")]
            text.stylize("dim", start, code_start)
            _colour_code(text, code_start, code_end, block.info)
            text.stylize("dim", code_end, end)
    return text


def _colour_code(text: Text, start: int, end: int, info: str) -> None:
    language = info.strip().partition(" ")[0]
    syntax = Syntax("", language, theme="ansi_dark", tab_size=0)  # a tab stays one character
    for span in syntax.highlight(text.plain[start:end]).spans:
        text.stylize(span.style, start + span.start, start + span.end)
