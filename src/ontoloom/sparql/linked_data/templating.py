"""The Jinja environment of every page."""

from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

from ontoloom.sparql.linked_data.marking import marked, role_name
from ontoloom.sparql.linked_data.neighbourhood import neighbourhood
from ontoloom.sparql.linked_data.resources import Resource

STATIC = Path(__file__).with_name("static")


def environment(*overrides: Path) -> Environment:
    """A template in one of `overrides` replaces ours of that name, which it can extend as `ontoloom/NAME`."""
    ours = FileSystemLoader(Path(__file__).with_name("templates"))
    loader = ChoiceLoader([FileSystemLoader(overrides), ours, PrefixLoader({"ontoloom": ours})])
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"marked": marked, "role_name": role_name}
    templates.globals |= {"neighbourhood": neighbourhood}
    templates.tests |= {"resource": lambda value: isinstance(value, Resource)}
    return templates
