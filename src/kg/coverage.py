"""What `kg coverage` lists: which of their concepts the documents mention, and which terms they lack."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kg.extended_listings import ExtendedListings
from kg.records import CoverageRecord
from ontoloom.ontology.exports.triples import local_name
from ontoloom.ontology.statements import iri

_MISSING_FROM = 2  # mentions
_WORDS = {iri("rdf:type"): "an instance of", iri("rdfs:subClassOf"): "a kind of"}
_WORDS |= {iri("kg:hasPart"): "has part", iri("kg:partOf"): "part of"}


def coverage(listings: ExtendedListings) -> list[CoverageRecord]:
    def commonest_first(records: Iterator[CoverageRecord]) -> list[CoverageRecord]:
        return sorted(records, key=lambda record: (-record.frequency, record.label.casefold(), record.iri))

    mentioned, ambiguous = commonest_first(_mentioned(listings)), commonest_first(_ambiguous(listings))
    seen = {record.iri for record in mentioned}
    unmentioned = (
        CoverageRecord("unmentioned", listings.label(name), name[1:-1])
        for name, concept in listings.theirs.concepts.items()
        if not concept.is_deprecated and name[1:-1] not in seen
    )
    missing = _missing(listings)
    return [*mentioned, *commonest_first(missing), *ambiguous, *_withheld(listings), *commonest_first(unmentioned)]


def _mentioned(listings: ExtendedListings) -> Iterator[CoverageRecord]:
    records: dict[str, CoverageRecord] = {}
    for matches, match in listings.extension.matches():
        name, corpus = match.concept, matches.corpus
        first = CoverageRecord("mentioned", listings.label(name), name[1:-1], note=f"by its {match.grounds[0]}")
        known = records.get(name, first)
        documents = set(corpus.sentence_document[corpus.sentence[list(match.spans.values())]].tolist())
        records[name] = replace(
            known,
            frequency=known.frequency + len(match.spans),
            documents=known.documents + len(documents),
            forms=list(dict.fromkeys([*known.forms, *matches.forms(match)])),
        )
    yield from records.values()


def _ambiguous(listings: ExtendedListings) -> Iterator[CoverageRecord]:
    for _, matches in listings.extension.languages:
        corpus = matches.corpus
        for rivals, spans in matches.ambiguous.items():
            if forms := [form for form, _ in Counter(corpus.text(*span) for span in spans).most_common()]:
                documents = {corpus.sentence_document[corpus.sentence[start]] for start, _ in spans}
                note = " or ".join(f"{listings.label(name)} {name}" for name in rivals)
                yield CoverageRecord("ambiguous", forms[0], "", len(spans), len(documents), forms, note)


def _missing(listings: ExtendedListings) -> Iterator[CoverageRecord]:
    """The "cream" of their "ice cream" is not missing, and an ontology of classes does not lack people's names."""
    extension, theirs = listings.extension, listings.theirs
    parents, alike = defaultdict(list), _by_shortened_label(listings)
    for edge in listings.edges:
        parents[f"<{edge.child_iri}>"].append(f"<{edge.parent_iri}>")
    for found, matches in extension.languages:
        corpus = found.corpus
        for term in found.terminology.terms if theirs.is_thesaurus else found.terminology.concepts:
            name, starts = listings.graph.iris.of(term), matches.free_mentions(term)
            if name in extension.counterparts or len(starts) < _MISSING_FROM:
                continue
            above = [name]
            for one in above:
                above += [parent for parent in parents[one] if parent not in above]
            nearest = [one for one in (extension.counterparts.get(one, one) for one in above) if one in theirs.concepts]
            notes = [f"under {listings.label(one)}" for one in nearest[:1]]
            notes += [f"compare {label}" for label in alike.get(term.label.casefold(), ())[:2]]
            counts = len(starts), len(set(corpus.sentence_document[corpus.sentence[starts]].tolist()))
            yield CoverageRecord("missing", term.label, name[1:-1], *counts, list(term.forms), "; ".join(notes))


def _by_shortened_label(listings: ExtendedListings) -> dict[str, list[str]]:
    """Classes are often named with their parent's last word: "Mozzarella Topping", for what a text calls mozzarella."""
    found, theirs = defaultdict(list), listings.theirs
    for name in filter(theirs.is_class, theirs.concepts):
        start, _, last = (label := listings.label(name)).rpartition(" ")
        if start and any(listings.label(parent).endswith(last) for parent in theirs.axioms.parents.get(name, ())):
            found[start.casefold()].append(label)
    return found


def _withheld(listings: ExtendedListings) -> list[CoverageRecord]:
    """Statements that differ only in the event's participant that they are about are counted as one."""
    graft, counts = listings.extension.graft, Counter[tuple[str, str, str]]()
    for subject, link, value, cause, anchors in graft.withheld if graft else ():
        is_thing = subject.startswith(f"<{listings.graph.iris.base}thing/")
        wording = _WORDS.get(link, local_name(link))
        statement = (
            f"{'something mentioned' if is_thing else listings.label(subject)}: {wording} {listings.label(value)}"
        )
        reason = cause.format(" and ".join(sorted(map(listings.label, anchors))))
        counts[statement, (value if is_thing else subject)[1:-1], reason] += 1
    return [CoverageRecord("withheld", *key[:2], count, note=key[2]) for key, count in sorted(counts.items())]
