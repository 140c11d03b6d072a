"""The `kg` command: a thin shell around the Python API."""

import errno
import gc
import io
import os
import sys

import typer

from kg.cli import (
    asking,
    building,
    curating,
    extending,
    learning,
    lexicons,
    looking,
    publishing,
    querying,
    senses,
    serving,
    texts,
)
from ontoloom.errors import OntoloomError, UsageError

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # With the default of 700, loading libraries and graphs is mostly collecting.

app = typer.Typer(
    help="Documents in; an OWL ontology, an event graph and a SPARQL endpoint out. Start with `kg build FOLDER`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    building,
    looking,
    asking,
    curating,
    extending,
    querying,
    publishing,
    serving,
    texts,
    senses,
    lexicons,
    learning,
):
    for command in group.COMMANDS:
        app.command()(command)
for commands in learning.GROUPS:
    app.add_typer(commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ontoloom {version('ontoloom')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Show the version."),
) -> None:
    pass


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="kg")
    except OntoloomError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        remedies = {errno.ENOSPC: "Free some space and try again.", errno.EACCES: "Check the permissions."}
        where = f": {os.fsdecode(error.filename)}" if error.filename else ""
        _fail(f"{error.strerror or error}{where}. {remedies.get(error.errno or 0, 'Check the path and the disk.')}", 1)
    except MemoryError:
        _fail("Out of memory. Build with fewer --workers, or fewer documents.", 1)
    finally:
        gc.freeze()  # The interpreter would search all that is left for cycles, only to exit.


def _fail(message: str, status: int) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)
