"""All output. Text from an agent or a server is cleaned for a terminal, and exact for a pipe."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TextIO

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ._exits import CommandError, Exit

# A sequence that is cut in two loses its ESC with the other control characters, which leaves harmless text.
_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)"
_CONTROL = re.compile(_SEQUENCE + r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def clean(text: str) -> str:
    """Remove what could move the cursor, reorder the line or instruct the terminal."""
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def spelled_out(text: str) -> str:
    """Show invisible characters as escapes, for text that is approved and so must hide nothing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def write(text: str, stream: TextIO | None = None) -> None:
    """Write to stdout, or to `stream`: as UTF-8 and unchanged, unless it is a terminal."""
    stream = stream or sys.stdout
    if stream.isatty():
        stream.write(clean(text))
    else:
        stream.buffer.write(text.encode(errors="replace"))
    stream.flush()


def coloured_diff(lines: Iterable[str], indent: str = "") -> Text:
    """Colour a patch's lines. What is invisible in them is spelled out, as a patch is read to be judged."""
    styles = {"+": "green", "-": "red", "@": "cyan"}
    return Text("\n").join(Text(indent + spelled_out(line.expandtabs()), styles.get(line[:1], "")) for line in lines)


def write_json(value: object) -> None:
    write(json.dumps(value, indent=2) + "\n")


def write_table(headers: Sequence[str], rows: Iterable[Sequence[object]], *, unwrapped: int = 1) -> None:
    """The first `unwrapped` columns stay whole, so that an id can be copied. A pipe gets one line for each row."""
    cells = [list(map(_cell, row)) for row in rows]
    if not sys.stdout.isatty():  # nothing wraps, and rich's layout would take half a millisecond for each row
        lines = [list(headers), *cells] if any(headers) else cells
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        write("".join("  ".join(map(set_cell_size, line, widths)).rstrip() + "\n" for line in lines))
        return
    columns = [Column(header, overflow="fold", no_wrap=index < unwrapped) for index, header in enumerate(headers)]
    table = Table(*columns, box=None, pad_edge=False, show_header=any(headers))
    for row in cells:
        table.add_row(*map(Text, row))
    console = Console()
    with console.capture() as capture:  # rich has an exit status of its own for a closed pipe
        console.print(table)
    print(*(line.rstrip() for line in capture.get().splitlines()), sep="\n", flush=True)


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return text if text.isprintable() else one_line(text)  # each space in a file's name counts


def note(text: str | Text, style: str = "dim", end: str = "\n") -> None:
    """Write to stderr, which often ends up on a terminal even when it is none."""
    console = _console(sys.stderr)
    if isinstance(text, str) and not console.is_terminal:  # rich would take longer than the turn does
        shown = clean(text) + end
    else:
        with console.capture() as capture:
            console.print(Text(clean(text), style) if isinstance(text, str) else text, end=end)
        shown = capture.get()
    with suppress(OSError):  # a closed window must not keep us from cleaning up
        print(shown, end="", file=sys.stderr, flush=True)


@lru_cache(1)
def _console(stream: TextIO) -> Console:
    return Console(file=stream, soft_wrap=True)


def read_line(prompt: str) -> str | None:
    """Ask the person at the terminal. Returns None for Ctrl-D."""
    from ._editor import line_editor  # loads prompt_toolkit

    try:
        return line_editor().prompt([("bold", clean(prompt)), ("", " ")]).strip()
    except EOFError:
        return None


def discard_typed_keys() -> None:
    """What was typed before a question showed must not answer it."""
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def require_a_person(why: str) -> None:
    """Fail before any request, if `confirm` would have nobody to ask."""
    if not is_interactive():
        raise CommandError(f"{why}, and there is no terminal to ask on; pass --yes")


def confirm(question: str, otherwise: str) -> None:
    """Raise with the message `otherwise`, unless the person says yes."""
    discard_typed_keys()
    if (read_line(f"{one_line(question)} [y/N]") or "").lower() not in ("y", "yes"):
        raise CommandError(otherwise, Exit.FAILED)
