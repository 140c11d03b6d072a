"""WordNet, as far as the graph touches it: the senses of entities and verbs, and the relations among all senses."""

from collections import Counter

from ontoloom.extractors.findings import Findings
from ontoloom.extractors.wordnet import wordnet
from ontoloom.ontology import event_vocabulary
from ontoloom.ontology.events import Individuals
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri, text

_POINTERS = {
    "@": "gwn:hypernym",
    "@i": "gwn:instance_hypernym",
    "%p": "gwn:mero_part",
    "%m": "gwn:mero_member",
    "%s": "gwn:mero_substance",
    "!": "gwn:antonym",
    "*": "gwn:entails",
    ">": "gwn:causes",
}


def link_entities(graph: Graph, findings: Findings, individuals: Individuals) -> None:
    corpus = findings.corpus
    for entity, name in individuals.entities.names.items():
        if entity.link and entity.language == corpus.language.code:
            evidence = graph.cite(corpus, entity.sentences[:1])
            sense = graph.synset(entity.link.synset)
            graph.individuals.add_edge(name, "skos:closeMatch", sense, "name", entity.link.confidence, evidence)


def link_verbs(graph: Graph, findings: Findings, individuals: Individuals) -> None:
    """Each event gets its verb's sense, and each relation the sense that most of its events have."""
    corpus, senses = findings.corpus, findings.verb_senses
    for part, events in ((graph.individuals, individuals.events), (graph.unasserted, individuals.unasserted_events)):
        for fact, name in events.items():
            if fact.is_verbal and (sense := senses.get((fact.verb, fact.frame))):
                part.add(name, "kg:sense", graph.synset(sense[0]))
    for relation in findings.relations:
        name, facts = graph.iris.verb("relation", relation.verb), [link.fact for link in relation.links]
        evidence = graph.cite(corpus, [max(facts, key=lambda fact: fact.confidence).sentence])
        for sense, count in Counter(senses.get((relation.verb, fact.frame)) for fact in facts).most_common(1):
            if sense and count > len(facts) / 2:
                graph.ontology.add_edge(name, "skos:closeMatch", graph.synset(sense[0]), "sense", sense[1], evidence)
        for link, slot in (("kg:prefersSubject", relation.subjects), ("kg:prefersObject", relation.objects)):
            if preferred := slot.preferred_synset:
                synset = graph.synset(preferred.kind)
                graph.ontology.add_edge(name, link, synset, "selectional association", preferred.share, evidence)


def add_synsets(graph: Graph) -> None:
    """Every synset that a statement points to, with those above it, and WordNet's relations among them all."""
    synsets = {above for synset in graph.synsets for above in wordnet().ancestors(synset)}
    if synsets:
        graph.ontology.declare(event_vocabulary.OF_WORDNET)
    for synset in map(wordnet().synset, synsets):
        name = iri(f"wn:{synset.id}")
        graph.ontology.add(name, "rdfs:label", text(synset.lemmas[0], "en"))
        for symbol, target in synset.pointers:
            if symbol in _POINTERS and target in synsets:
                graph.ontology.add(name, _POINTERS[symbol], iri(f"wn:{target}"))
