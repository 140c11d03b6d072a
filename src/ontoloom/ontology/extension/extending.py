"""The steps of extending: match before the taxonomy is drawn, then join the finished graph to theirs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ontoloom.extractors.findings import Findings
from ontoloom.extractors.roots import UNCLASSIFIED, Root, root_above
from ontoloom.extractors.terms import Term
from ontoloom.extractors.wordnet import lexicon, wordnet
from ontoloom.ontology import parts
from ontoloom.ontology.builder import Built
from ontoloom.ontology.exports.triples import TYPE, Triple, local_name
from ontoloom.ontology.extension.concepts import Rank, Theirs
from ontoloom.ontology.extension.grafting import Graft
from ontoloom.ontology.extension.matching import Match, Matches
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import Statements, integer, iri
from ontoloom.ontology.vocabulary import OF_EXTENSIONS

_LEAST_SENSE_CONFIDENCE = 0.65


class Extension:
    def __init__(self, theirs: Theirs, findings: Sequence[Findings]) -> None:
        """Call it before anything else is asked of `findings`, since it adds to their terms."""
        self.theirs = theirs
        self.languages = [(found, Matches(theirs, found.terminology)) for found in findings]
        self.counterparts: dict[str, str] = {}
        """Their IRI for each of ours that means the same."""
        self.unranked: dict[Term, str] = {}
        """Mentions that were no terms to term extraction, each with its IRI."""
        self._wrong_guesses: list[Triple] = []
        self.graft: Graft | None = None
        self.part = parts.THEIR_THESAURUS if theirs.is_thesaurus else parts.THEIR_ONTOLOGY

    def matches(self) -> Iterator[tuple[Matches, Match]]:
        return ((matches, match) for _, matches in self.languages for match in matches.found.values())

    def name_in_graph(self, ours: str) -> str:
        return ours if self.theirs.is_thesaurus else self.counterparts.get(ours, ours)

    def join(self, built: Built, *, with_taxonomy: bool) -> None:
        graph = built.graph
        self._add_prefix(graph)
        self._pair_terms(graph, with_taxonomy)
        self._pair_entities(built)
        if self.theirs.is_thesaurus:
            return
        self._pair_other_classes(graph)
        for found, matches in self.languages if with_taxonomy else ():
            self._add_hypernyms(graph, found, matches)
        self.graft = Graft(graph, self.theirs, self.counterparts, self._wrong_guesses)
        graph.classes = {self.name_in_graph(name): concept for name, concept in graph.classes.items()}
        for name in self.graft.orphans:
            graph.classes.pop(unclassified := graph.iris.of(UNCLASSIFIED), None)
            graph.add_class(UNCLASSIFIED, self.languages[0][0].corpus)
            graph.ontology.add_edge(name, "rdfs:subClassOf", unclassified, "root", 1)
        self._measure(graph)
        self._credit(graph)

    def write(self, snapshot: Path) -> int:
        """Their part file. Returns its number of triples."""
        part = Statements()
        part.add_triples(self.theirs.source.rows if self.theirs.is_thesaurus else self._without_headers())
        return part.write(snapshot / self.part)

    def _pair_terms(self, graph: Graph, with_taxonomy: bool) -> None:
        for matches, match in self.matches():
            kind = self.theirs.concepts[match.concept].kind
            for term in matches.terms(match):
                if term.candidate < 0 and kind == "concept":
                    graph.iris.reserve([term])
                    name = self.unranked[term] = graph.add_class(term, matches.corpus)
                    if with_taxonomy:
                        root = graph.add_class(UNCLASSIFIED, matches.corpus)
                        graph.ontology.add_edge(name, "rdfs:subClassOf", root, "root", 1)
                elif term.candidate < 0:
                    self.unranked[term] = match.concept
                    continue
                if kind == "concept" or (kind == "class") == (term.kind == "concept"):
                    part = graph.ontology if term.kind == "concept" else graph.individuals
                    evidence = graph.cite(matches.corpus, term.sentences[:1])
                    self._pair(part, graph.iris.of(term), match.concept, *match.grounds, evidence)

    def _pair_entities(self, built: Built) -> None:
        graph = built.graph
        by_language = {matches.corpus.language.code: matches for _, matches in self.languages}
        for entity, name in built.individuals.entities.names.items():
            matches = by_language[entity.language]
            entry = matches.named(entity.label, "individual", "concept") or matches.named(entity.label, "class")
            if entry is None or entry.concept not in matches.found:
                continue
            grounds = (*matches.found[entry.concept].grounds, graph.cite(matches.corpus, entity.sentences[:1]))
            if self.theirs.is_class(entry.concept):  # "a Margherita" was taken for someone's name
                graph.individuals.add_edge(name, "rdf:type", entry.concept, *grounds)
                if entity.typing:
                    self._wrong_guesses.append((name, TYPE, graph.iris.of(entity.typing.kind)))
            else:
                self._pair(graph.individuals, name, entry.concept, *grounds)

    def _pair(self, part: Statements, ours: str, theirs: str, method: str, confidence: float, cited: list[str]) -> None:
        if ours not in self.counterparts:
            self.counterparts[ours] = theirs
            if self.theirs.is_thesaurus:
                part.add_edge(ours, "skos:exactMatch", theirs, method, confidence, cited)

    def _pair_other_classes(self, graph: Graph) -> None:
        """Roots and bare heads, which the text need not mention, must not stand beside a class of the same name."""
        for _, matches in self.languages:
            code = matches.corpus.language.code
            for name, concept in graph.classes.items():
                label = concept.labels[code] if isinstance(concept, Root) else concept.label
                if isinstance(concept, Root) or (concept.language == code and concept.method == "head"):
                    entry = matches.named(label, "class")
                    if entry and entry.rank <= Rank.NAME and concept is not UNCLASSIFIED:
                        self.counterparts.setdefault(name, entry.concept)

    def _add_hypernyms(self, graph: Graph, found: Findings, matches: Matches) -> None:
        """Hang our top classes beneath one of theirs that the text need not mention: cheese is a food."""
        words = lexicon(found.corpus.language.code)
        for edge in found.taxonomy.edges if words.ranked else ():
            name, meaning = graph.iris.of(edge.child), found.meanings.of(edge.child)
            if not isinstance(edge.parent, Root) or name in self.counterparts or not meaning.synset:
                continue
            for above in wordnet().ancestors(meaning.synset)[1:]:
                label = wordnet().synset(above).lemmas[0]
                is_main_sense = words.senses(label)[0] == above and root_above(above) is root_above(meaning.synset)
                entry = matches.named(label, "class") if is_main_sense else None
                if entry and entry.rank <= Rank.NAME and meaning.confidence >= _LEAST_SENSE_CONFIDENCE:
                    if entry.concept != self.counterparts.get(graph.iris.of(edge.parent)):
                        grounds = (min(meaning.confidence, 0.8), graph.cite(found.corpus, edge.child.sentences[:1]))
                        graph.ontology.add_edge(name, "rdfs:subClassOf", entry.concept, "wordnet", *grounds)
                    break

    def _measure(self, graph: Graph) -> None:
        counts: Counter[str] = Counter()
        for matches, match in self.matches():
            part = graph.ontology if self.theirs.is_class(match.concept) else graph.individuals
            if match.concept not in counts:
                part.justify(match.concept, *match.grounds, [])
            part.add(match.concept, "kg:evidence", *graph.cite(matches.corpus, matches.sentences(match)))
            counts[match.concept] += len(match.spans)
        for name, count in counts.items():
            (graph.ontology if self.theirs.is_class(name) else graph.individuals).add(
                name, "kg:frequency", integer(count)
            )

    def _credit(self, graph: Graph) -> None:
        """Our header names theirs, and the imports that could not be read. Tools would fetch an `owl:imports`."""
        source, header = self.theirs.source, f"<{graph.iris.base}>"
        named = [name for name in source.typed("owl:Ontology") if name[0] == "<" and name != header]
        missing = [f"<{name}>" for name in source.unresolved_imports]
        for declaration, values in zip(OF_EXTENSIONS[1:], (named, missing), strict=True):
            if values and iri(declaration[0]) not in source.typed("owl:ObjectProperty", "owl:DatatypeProperty"):
                graph.ontology.add(header, declaration[0], *values)
                graph.ontology.declare([declaration] * (iri(declaration[0]) not in source.about))

    def _without_headers(self) -> Iterator[Triple]:
        """A file has one header. What theirs say, such as the licence, stays as annotations of their IRIs."""
        source = self.theirs.source
        headers = source.typed("owl:Ontology")
        notes = {node for node, about in source.pairs("owl:annotatedSource") if about in headers}
        for subject, link, value in source.rows:
            if subject in headers and (
                link in (iri("owl:imports"), iri("owl:versionIRI")) or value == iri("owl:Ontology")
            ):
                continue
            yield subject, link, iri("owl:Axiom") if subject in notes and link == TYPE else value

    def _add_prefix(self, graph: Graph) -> None:
        """For their commonest namespace, named after its last word: `pizza:`."""
        spaces = Counter(name[1 : -1 - len(local_name(name))] for name in self.theirs.concepts)
        space = spaces.most_common(1)[0][0]
        words = re.findall(r"[a-z][a-z0-9]*", re.sub(r"\.(owl|rdf|ttl|xml)\b", "", space.lower()))
        free = (
            word for word in (*words[-1:], "their") if word not in graph.iris.prefixes and not word.startswith("xml")
        )
        if space not in graph.iris.prefixes.values() and space.endswith(("/", "#", ":")):
            graph.iris.prefixes[next(free)] = space
