"""Shows a transfer on stderr: a bar on a terminal, and a line at its end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TransferSpeedColumn

from ._terminal import note, one_line


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a handler for the bytes so far and the total. Nothing shows unless it is called."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn(), TransferSpeedColumn()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
    task = bar.add_task(label := one_line(label), total=None)

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if console.is_interactive:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
    if bar.finished:
        note(f"{label} {decimal(int(bar.tasks[0].completed))}")
