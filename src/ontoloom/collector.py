"""Pausing the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """Nearly all that work on a whole graph allocates stays alive, so the collector's passes over it only cost time."""
    threshold = gc.get_threshold()[0]
    gc.set_threshold(0)  # not gc.disable(), which spaCy's loader would undo
    try:
        yield
    finally:
        if threshold:
            gc.set_threshold(threshold)


@contextmanager
def long_lived() -> Iterator[None]:
    """For loading what stays loaded. It joins the oldest generation at once, and not by surviving two passes."""
    with without_collection():
        yield
        if not gc.get_freeze_count():  # or we would undo what the program that uses us has frozen
            gc.freeze()
            gc.unfreeze()
