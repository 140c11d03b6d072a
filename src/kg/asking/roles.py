"""Answers from the events and sentences of the graph, each with a query that returns it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pyoxigraph import Literal

from kg.asking.index import Index
from kg.records import Reply
from ontoloom.extractors.questions.answers import Found
from ontoloom.extractors.questions.forms import pieces
from ontoloom.extractors.questions.matching import Matcher, rephrased
from ontoloom.extractors.questions.parsing import Reading
from ontoloom.extractors.questions.sentences import KnownEvent, KnownFiller, Sentence

_ROLES = """SELECT ?event ?class ?word ?role ?filler ?label WHERE {
    ?event kg:evidence $this ; kg:predicate [] ; a ?class ; rdfs:label ?word ; ?role ?filler .
    FILTER(?class != owl:NamedIndividual && EXISTS { ?role rdfs:subPropertyOf kg:role })
    ?filler rdfs:label ?label }"""
_UNASSERTED = """SELECT ?event ?word WHERE {
    GRAPH kg:unasserted { ?event kg:evidence $this ; kg:modality [] ; rdfs:label ?word } }"""
_NAMES = "SELECT ?name WHERE { $this a kg:Entity ; rdfs:label|skos:altLabel ?name }"
_KINDS = "SELECT DISTINCT ?kind WHERE { $this a/rdfs:subClassOf*/rdfs:label ?kind }"
_SENTENCES_READ = 12
_SENTENCES_KEPT = 2_000
_SENTENCES_BACK = 12
_WITHOUT_A_ROLE = 0.97


class Reader:
    """Reads the graph's sentences as they are needed, and keeps the latest."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._sentence = lru_cache(maxsize=_SENTENCES_KEPT)(self._read)
        self._variants = lru_cache(maxsize=_SENTENCES_KEPT)(index.variants)

    def answers(self, asked: Reading) -> Iterator[Reply]:
        for reading in rephrased(asked, self.index.code):
            matcher = Matcher(reading, self.index.code, lambda words: self._variants(tuple(words)))
            for number in self.index.likeliest(matcher.wanted, matcher.welcome, matcher.verbs, _SENTENCES_READ):
                for found in matcher.answers(self._sentence(number)):
                    yield self._reply(number, found)

    def _read(self, number: int) -> Sentence:
        index, stored = self.index, self.index.sentences[number]
        return Sentence(
            stored.text,
            index.code,
            self._events(stored.iri),
            lambda: map(self._sentence, index.before(number, _SENTENCES_BACK)),
        )

    def _events(self, sentence: str) -> list[KnownEvent]:
        index, frames = self.index, self.index.prefixes["frame"]
        fillers = defaultdict(list)
        for event, kind, word, role, node, label in index.select(_ROLES, sentence):
            if label.language == index.code:
                names, kinds = (self._labels(query, node.value) for query in (_NAMES, _KINDS))
                name = role.value.rpartition("." if role.value.startswith(frames) else "#")[2]
                filler = KnownFiller(name, label.value, names, kinds, (role.value, node.value))
                frame = kind.value.removeprefix(frames) if kind.value.startswith(frames) else ""
                fillers[event.value, word.value, frame].append(filler)
        events = [KnownEvent(word, frame, True, sorted(its), key) for (key, word, frame), its in fillers.items()]
        unasserted = index.select(_UNASSERTED, sentence)
        events += [KnownEvent(word.value, "", False, [], event.value) for event, word in unasserted]
        return sorted(events, key=lambda event: (len(event.key), event.key))  # the order of their words

    def _labels(self, query: str, node: str) -> tuple[str, ...]:
        labels = (label for [label] in self.index.select(query, node))
        return tuple(sorted(label.value for label in labels if label.language == self.index.code))

    def _reply(self, number: int, found: Found) -> Reply:
        index, stored, sentence = self.index, self.index.sentences[number], self._sentence(number)
        start, end = found.source.offsets(found.start, found.end)
        words, filler = found.source.text[start:end], found.filler
        node = filler or found.source.known.get(found.head)
        lines = [f"VALUES ?sentence {{ {index.short(stored.iri)} }}"]
        if found.predicate and (event := sentence.events.get(found.predicate)) and event.is_asserted:
            lines += self._event_pattern(event, found)
        if node and (found.is_whole or pieces(node.label) == pieces(words)):
            subject, words = "?filler" if filler else index.short(node.key[1]), node.label
            lines.append(f"{subject} rdfs:label ?answer . FILTER(LANG(?answer) = {Literal(index.code)})")
            lines.append("?sentence kg:text ?text .")
        else:
            lines.append("?sentence kg:text ?text .")
            if found.source is not sentence:
                earlier = (index.sentences[at] for at in index.before(number, _SENTENCES_BACK))
                source = next(one for one in earlier if one.text == found.source.text)
                lines.append(f"{index.short(source.iri)} kg:text ?context .")
            text = "?text" if found.source is sentence else "?context"
            lines.append(f"BIND(SUBSTR({text}, {start + 1}, {end - start}) AS ?answer)")
        query = "SELECT ?answer ?text WHERE {\n" + "".join(f"  {line}\n" for line in lines) + "}"
        score = round(found.score * (1 if filler else _WITHOUT_A_ROLE), 2)
        return Reply(
            words,
            score,
            stored.text,
            query,
            stored.document,
            node and node.key[1],
            stored.iri,
            "role" if filler else "sentence",
        )

    def _event_pattern(self, event: KnownEvent, found: Found) -> list[str]:
        short = self.index.short
        kind = (
            f"a {short(self.index.prefixes['frame'] + event.frame)}"
            if event.frame
            else f"rdfs:label {Literal(event.word, language=self.index.code)}"
        )
        parts = [kind, *(f"{short(role)} {short(node)}" for role, node in sorted({one.key for one in found.given}))]
        parts += [f"{short(found.filler.key[0])} ?filler"] if found.filler else []
        return ["?event " + " ;\n         ".join([*parts, "kg:evidence ?sentence ."])]
