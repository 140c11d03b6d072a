"""Walks over a hierarchy that is given as each node's neighbours. Users' axioms may put cycles in it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from ontoloom.ontology.exports.triples import Triples
from ontoloom.ontology.statements import iri, text
from ontoloom.ontology.vocabulary import PREFIXES

Links = Mapping[str, Collection[str]]


def links_of(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, set[str]]:
    links: defaultdict[str, set[str]] = defaultdict(set)
    for one, other in pairs:
        links[one].add(other)
    return links


def reached(starts: Iterable[str], links: Links) -> set[str]:
    """The starts, and all that any number of links leads to."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        for node in links.get(waiting.pop(), ()):
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found


def nearest(parents: Collection[str], above: Links) -> list[str]:
    """Those that none of the others implies."""
    implied = {parent: reached([parent], above) for parent in parents}
    return sorted(
        one for one in parents if not any(one in implied[other] and other not in implied[one] for other in parents)
    )


def event_classes(triples: Triples) -> set[str]:
    return reached([iri("kg:Event")], links_of((parent, child) for child, parent in triples.pairs("rdfs:subClassOf")))


def domain_classes(triples: Triples) -> list[str]:
    """All but the classes of events, and those of Ontoloom's and OWL's own vocabularies."""
    events, built_in = event_classes(triples), (PREFIXES["kg"], PREFIXES["owl"])
    return [name for name in triples.instances("owl:Class") if name not in events and not name.startswith(built_in, 1)]


def is_root(triples: Triples, name: str) -> bool:
    return text("root") in triples.values(name, "kg:method")


def is_scaffolding(triples: Triples, name: str) -> bool:
    """A root that the documents never name. It is there only to hold other classes."""
    return is_root(triples, name) and not triples.values(name, "kg:frequency")
