"""Content negotiation: rank formats by an Accept header (RFC 9110, section 12.5.1)."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from pyoxigraph import RdfFormat

from ontoloom.sparql.formats import FORMATS, Format, formats_named

_QUALITY = re.compile(r";\s*q\s*=\s*(\d+\.?\d*|\.\d+)")


HTML = ".html"
_DOCUMENTS = {
    **{
        suffix: formats_named(name)[0]
        for suffix, name in {
            ".ttl": "turtle",
            ".owl": "rdfxml",
            ".rdf": "rdfxml",
            ".jsonld": "jsonld",
            ".nt": "ntriples",
        }.items()
    },
    ".trig": Format("trig", True, "application/trig"),
    ".nq": Format("nquads", True, "application/n-quads"),
}
RDF_SUFFIXES = tuple(_DOCUMENTS)
_PAGE = Format("html", False, "text/html", ("application/xhtml+xml",))


def rdf_format(suffix: str) -> RdfFormat:
    return RdfFormat.from_media_type(_DOCUMENTS[suffix].media_type) or RdfFormat.TURTLE


def preferred_suffix(headers: Mapping[str, str], offered: Collection[str]) -> str | None:
    """That of the best RDF format on offer, or HTML if the client prefers a page to them all."""
    qualities = _qualities(headers.get("accept", "").strip() or "*/*")
    ranks = {suffix: _rank(_DOCUMENTS[suffix], qualities) for suffix in offered}
    best, page = max(ranks, key=ranks.__getitem__), _rank(_PAGE, qualities)
    is_java = list(qualities)[:3] == ["text/html", "image/gif", "image/jpeg"]
    # Java's URLConnection, which older OWL tools use as it comes, puts HTML first whatever it is after.
    if page[0] > 0 and page > ranks[best] and not (is_java and ranks[best][0] > 0):
        return HTML
    return best if ranks[best][0] > 0 else None


@lru_cache(maxsize=64)
def acceptable_formats(accept: str) -> tuple[Format, ...]:
    """The formats that the header allows, best first: by quality, then a named one before a wildcard's."""
    qualities = _qualities(accept.strip() or "*/*")
    ranks = {format: _rank(format, qualities) for format in FORMATS}
    allowed = sorted((format for format in FORMATS if ranks[format][0] > 0), key=ranks.__getitem__, reverse=True)
    # rdflib asks for SPARQL JSON whatever the query. For a graph, JSON-LD serves it better than a refusal.
    akin = (other for format in allowed for other in formats_named(format.name) if other.media_type not in qualities)
    return tuple(dict.fromkeys([*allowed, *akin]))


def _qualities(accept: str) -> dict[str, float]:
    qualities = {}
    for entry in accept.lower().split(","):
        quality = _QUALITY.search(entry)
        qualities[entry.partition(";")[0].strip()] = float(quality[1]) if quality else 1.0
    return qualities


def _rank(format: Format, qualities: dict[str, float]) -> tuple[float, int]:
    """The quality of the most specific range that covers the format, and how specific that is."""
    ranges = (format.media_type, *format.other_media_types, format.media_type.partition("/")[0] + "/*", "*/*")
    for index, media_range in enumerate(ranges):
        if media_range in qualities:
            return qualities[media_range], 3 if index == 0 else 2 - media_range.count("*")
    return 0, 0
