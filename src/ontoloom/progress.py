"""How long-running code tells its caller what it is doing, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Hears nothing. The command line overrides both methods to draw on standard error."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Yield a function that takes the number of units just finished."""
        yield lambda finished: None

    def note(self, message: str) -> None:
        """Something that the user should know, such as a licence condition."""


SILENT = Progress()
