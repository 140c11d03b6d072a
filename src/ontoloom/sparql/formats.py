"""The formats of answers, and which of them fits a query."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ontoloom.sparql.failures import UnfitFormat

Kind = Literal["select", "ask", "graph"]


class Format(NamedTuple):
    name: str
    holds_graphs: bool
    media_type: str
    other_media_types: tuple[str, ...] = ()


# In order of preference where the client has none.
FORMATS = (
    Format("json", False, "application/sparql-results+json", ("application/json",)),
    Format("xml", False, "application/sparql-results+xml", ("application/xml", "text/xml")),
    Format("csv", False, "text/csv"),
    Format("tsv", False, "text/tab-separated-values", ("text/plain",)),
    Format("turtle", True, "text/turtle", ("application/x-turtle", "application/turtle", "text/n3")),
    Format("ntriples", True, "application/n-triples", ("text/plain",)),
    Format("rdfxml", True, "application/rdf+xml", ("application/xml", "text/xml")),
    Format("jsonld", True, "application/ld+json", ("application/json",)),
)

_GRAPH_COUNTERPARTS = {"json": "jsonld", "xml": "rdfxml"}


def formats_named(name: str) -> tuple[Format, ...]:
    """The formats that a name can stand for: two for `json` and `xml`, none for an unknown name."""
    return tuple(format for format in FORMATS if format.name in (name, _GRAPH_COUNTERPARTS.get(name)))


def first_fitting(wanted: Iterable[Format], kind: Kind) -> Format:
    """The first wanted format that can hold this kind of answer."""
    fitting = [format for format in FORMATS if format.holds_graphs == (kind == "graph")]
    for format in wanted:
        if format in fitting:
            return format
    form = "CONSTRUCT or DESCRIBE" if kind == "graph" else kind.upper()
    choices = ", ".join(f"{format.name} ({format.media_type})" for format in fitting)
    raise UnfitFormat(f"The format asked for cannot hold the answer to {form}. Ask for one of: {choices}.")
