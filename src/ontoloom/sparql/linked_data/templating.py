"""The Jinja environment of every page."""

from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

STATIC = Path(__file__).with_name("static")


def environment(*overrides: Path) -> Environment:
    """A template in one of `overrides` replaces ours of that name, which it can extend as `ontoloom/NAME`."""
    ours = FileSystemLoader(Path(__file__).with_name("templates"))
    loader = ChoiceLoader([FileSystemLoader(overrides), ours, PrefixLoader({"ontoloom": ours})])
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
