"""Inconsistency and unsatisfiable classes, each with a set of axioms that causes it and has none to spare."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontoloom.ontology.checks.hermit import Hermit, ReasonerError, logical_axioms
from ontoloom.ontology.checks.pitfalls import BUILT_IN
from ontoloom.ontology.checks.problems import Fault
from ontoloom.ontology.exports.axioms import Axiom
from ontoloom.ontology.exports.hierarchy import links_of, reached
from ontoloom.ontology.exports.triples import TYPE, Triples
from ontoloom.ontology.statements import iri

_HARMLESS = "rdf:type rdfs:subClassOf rdfs:subPropertyOf rdfs:domain rdfs:range owl:Restriction owl:onProperty"
_NEVER_DENIES = {*map(iri, _HARMLESS.split()), iri("owl:someValuesFrom")}
_MOST_IN_A_RUN, _AXIOMS_IN_A_RUN = 24, 20_000


def clashes(graph: Triples, axioms: Sequence[Axiom], seconds: float) -> Iterator[tuple[str, Fault]]:
    """Each with the name of the check that it fails. Raises `ReasonerError` if there is no verdict."""
    hermit, logical = Hermit(graph, seconds), logical_axioms(graph, axioms)
    unsatisfiable = hermit.unsatisfiable(logical)
    if unsatisfiable is None:
        yield "consistency", _explained(hermit, logical, graph.ontology, "The ontology is inconsistent.", [])
        return
    above = links_of(graph.pairs("rdfs:subClassOf"))
    causes = {name: reached([name], above).intersection(unsatisfiable) for name in unsatisfiable}
    for name in unsatisfiable:
        if all(name in causes[cause] for cause in causes[name]):  # the classes below it only inherit the fault
            heirs = sum(name in causes[other] for other in unsatisfiable) - 1
            message = "It can have no members" + (f", nor can the {heirs:,} below it." if heirs else ".")
            yield "satisfiability", _explained(hermit, logical, name, message, [Axiom.of("<urn:x:one>", TYPE, name)])


def _explained(hermit: Hermit, axioms: list[Axiom], subject: str, message: str, given: list[Axiom]) -> Fault:
    try:
        return Fault(subject, message, sorted(_minimal_clash(hermit, axioms, given)))
    except ReasonerError as error:
        return Fault(subject, f"{message} The cause was not found: {error}", [])


def _minimal_clash(hermit: Hermit, candidates: list[Axiom], given: list[Axiom]) -> list[Axiom]:
    """The axiom that first makes a growing list clash is needed, and those after it are not.

    The list starts with what is nearest to the axioms found so far, so that HermiT mostly sees small ontologies.
    """
    needed = list(given)
    while candidates:
        candidates = _nearest_first(candidates, needed)
        size = _fewest_that_clash(hermit, needed, candidates)
        if size == 0:
            break
        needed.append(candidates[size - 1])
        candidates = candidates[: size - 1]
    return needed[len(given) :]


def _fewest_that_clash(hermit: Hermit, needed: list[Axiom], candidates: list[Axiom]) -> int:
    """The length of the shortest start of `candidates` that clashes with `needed`. The whole of it does."""
    too_few, enough = -1, len(candidates)
    sizes = [*range(_MOST_IN_A_RUN), *(_MOST_IN_A_RUN * 2**doubling for doubling in range(6))]
    while sizes := [size for size in sizes if too_few < size < enough]:
        first = hermit.first_inconsistent([needed + candidates[:size] for size in sizes])
        too_few, enough = [too_few, *sizes][first], [*sizes, enough][first]
        ways = max(2, min(_MOST_IN_A_RUN, _AXIOMS_IN_A_RUN // (enough + 1)))
        sizes = sorted({too_few + (enough - too_few) * step // ways for step in range(1, ways)})
    return enough


def _nearest_first(candidates: list[Axiom], needed: list[Axiom]) -> list[Axiom]:
    """Breadth first, by shared names. With nothing to start from, it starts from all that could deny something."""
    names = [{name for name in axiom.mentions() if not name.startswith(BUILT_IN, 1)} for axiom in candidates]
    mentioning = defaultdict(list)
    for number, its_names in enumerate(names):
        for name in its_names:
            mentioning[name].append(number)
    order = {} if needed else dict.fromkeys(number for number, axiom in enumerate(candidates) if _may_deny(axiom))
    frontier = {name for axiom in needed or [candidates[number] for number in order] for name in axiom.mentions()}
    while frontier:
        level = {number for name in frontier for number in mentioning.pop(name, ())} - order.keys()
        # What is said of a name bears on it more often than what is said of others with it.
        order |= dict.fromkeys(sorted(level, key=lambda number: (candidates[number].subject not in frontier, number)))
        frontier = {name for number in level for name in names[number]}
    return [candidates[number] for number in order | dict.fromkeys(range(len(candidates)))]


def _may_deny(axiom: Axiom) -> bool:
    return any(name.startswith(BUILT_IN, 1) for name in axiom.mentions() - _NEVER_DENIES)
