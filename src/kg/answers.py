"""A query's result as Python values."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ontoloom.ontology.vocabulary import PREFIXES
from ontoloom.sparql.jobs import Answer

if TYPE_CHECKING:
    import rdflib

_CONVERTERS: dict[str, Callable[[str], Any]] = {
    PREFIXES["xsd"] + "integer": int,
    PREFIXES["xsd"] + "boolean": "true".__eq__,
    **{PREFIXES["xsd"] + name: float for name in ("decimal", "double", "float")},
}


def as_python(answer: Answer) -> "list[dict[str, Any]] | bool | rdflib.Graph":
    """IRIs and text become `str`; numbers and booleans their own types; an unbound variable None."""
    if answer.kind == "graph":
        import rdflib

        return rdflib.Graph().parse(data=answer.body, format="turtle")
    result = json.loads(answer.body)
    if answer.kind == "ask":
        return bool(result["boolean"])
    names = result["head"]["vars"]
    return [{name: _value(row.get(name)) for name in names} for row in result["results"]["bindings"]]


def _value(term: dict[str, Any] | None) -> Any:
    if term is None:
        return None
    try:
        return _CONVERTERS.get(term.get("datatype", ""), str)(term["value"])
    except ValueError:  # a query can write "many"^^xsd:integer
        return term["value"]
