"""Progress and messages, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ontoloom.progress import Progress


class TerminalProgress(Progress):
    """Draws bars on a terminal. In a log, each task is one line."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        if not sys.stderr.isatty():
            self.note(f"{description}...")
            yield lambda finished: None
            return
        from rich import console, progress

        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
        )
        with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bars:
            bar = bars.add_task(description, total=total)
            yield lambda finished: bars.advance(bar, finished)

    def note(self, message: str) -> None:
        print(message, file=sys.stderr)
