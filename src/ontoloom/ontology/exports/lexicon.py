"""The words for the classes, entities and relations, as an OntoLex-Lemon lexicon for each language."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ontoloom.ontology.exports import hierarchy
from ontoloom.ontology.exports.metadata import Metadata
from ontoloom.ontology.exports.triples import Triples
from ontoloom.ontology.statements import Statements, integer, iri, short_hash, text
from ontoloom.ontology.vocabulary import PREFIXES

_SPACES = {
    "decomp": "http://www.w3.org/ns/lemon/decomp#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "void": "http://rdfs.org/ns/void#",
}
_LEAST_LIKENESS = 0.6  # of an inflected form to its entry's label


class Attested(Protocol):
    """A term as the documents spell it."""

    @property
    def iri(self) -> str: ...
    @property
    def term(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def forms(self) -> Sequence[str]: ...


class _Entry(NamedTuple):
    language: str
    label: str
    part_of_speech: str


def lexicon_prefixes(base: str, languages: Iterable[str]) -> dict[str, str]:
    return _SPACES | {code: f"{base}lexicon/{code}/" for code in languages}


def is_acronym(form: str, term: str) -> bool:
    return form.isupper() and len(form) < len(term) / 2


def lexicon_lines(graph: Triples, terms: Iterable[Attested], metadata: Metadata) -> set[str]:
    lexicon, attested = _Lexicon(graph), defaultdict(list)
    for term in terms:
        attested[f"<{term.iri}>"].append(term)
    for name, part_of_speech in _lexicalised(graph):
        lexicon.add(name, part_of_speech, attested[name])
    return lexicon.finish(metadata)


def _lexicalised(graph: Triples) -> Iterator[tuple[str, str]]:
    for name in hierarchy.domain_classes(graph):
        if not hierarchy.is_scaffolding(graph, name) and not graph.is_deprecated(name):
            yield name, "noun"
    yield from ((name, "properNoun") for name in graph.instances("kg:Entity") if not graph.is_deprecated(name))
    yield from ((name, "verb") for name, parent in graph.pairs("rdfs:subPropertyOf") if parent == iri("kg:relation"))


def _term(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"<{_SPACES[prefix]}{local}>"


def _segment(words: str) -> str:
    """Different words give different segments of an IRI.

    >>> _segment("50/60 Hz più")
    '50%2F60_Hz_più'
    """
    escaped = re.sub(r"[^\w -]|_", lambda odd: "".join(f"%{byte:02X}" for byte in odd[0].encode()), words)
    return escaped.replace(" ", "_")


def _letters(form: str) -> str:
    """Spellings that share these are one form, written in several ways."""
    return re.sub(r"[\s‐‑-]", "", form).casefold()


class _Lexicon:
    def __init__(self, graph: Triples) -> None:
        self._graph, self._part = graph, Statements()
        self._dataset = f"{graph.ontology[:-1]}lexicon>"
        self._entries: dict[_Entry, str] = {}

    def add(self, name: str, part_of_speech: str, terms: list[Attested]) -> None:
        """Each label that is a different word, as an acronym is, gets an entry. Inflections go to the likest one."""
        labels = [*self._graph.texts(name, "rdfs:label"), *self._graph.texts(name, "skos:altLabel")]
        spellings = [(label.language, label.text) for label in labels if label.language and label.text.strip()]
        spellings += [(term.language, term.term) for term in terms]
        for language in dict(spellings):
            own = [spelling for code, spelling in spellings if code == language]
            heads = {_letters(spelling): spelling for spelling in reversed(own)}
            forms: dict[str, dict[str, str]] = defaultdict(dict)
            for form in own + [form for term in terms if term.language == language for form in term.forms]:
                forms[_letters(form)].setdefault(form.casefold(), form)
            entries = {key: self._entry(_Entry(language, head, part_of_speech), name) for key, head in heads.items()}
            for key, written in forms.items():
                for likest in difflib.get_close_matches(key, heads, 1, _LEAST_LIKENESS):
                    self._add_form(entries[likest], list(written.values()), language, is_canonical=key == likest)
            for key, head in heads.items():
                if is_acronym(head, own[0]):
                    self._part.add(entries[key], _term("lexinfo:termType"), _term("lexinfo:acronym"))

    def finish(self, metadata: Metadata) -> set[str]:
        part = self._part
        part.add(self._dataset, "rdf:type", _term("void:Dataset"))
        metadata.describe(part, self._dataset)
        for language in {entry.language for entry in self._entries}:
            lexicon = f"{self._dataset[:-1]}/{language}>"
            entries = [name for entry, name in self._entries.items() if entry.language == language]
            part.add(self._dataset, _term("void:subset"), lexicon)
            part.add(lexicon, "rdf:type", _term("lime:Lexicon"))
            part.add(lexicon, _term("lime:language"), f'"{language}"^^{iri("xsd:language")}')
            part.add(lexicon, _term("lime:lexicalEntries"), integer(len(entries)))
            part.add(lexicon, _term("lime:entry"), *entries)
        for entry, name in self._entries.items():
            part.add(name, _term("decomp:subterm"), *self._subterms(entry))
        return part.lines()

    def _entry(self, entry: _Entry, reference: str) -> str:
        part, graph = self._part, self._graph
        name = f"{self._dataset[:-1]}/{entry.language}/{_segment(entry.label)}-{entry.part_of_speech}>"
        self._entries[entry], sense = name, f"{name[:-1]}.sense-{short_hash(reference)}>"
        part.add(name, "rdf:type", _term("ontolex:LexicalEntry"))
        part.add(name, "rdf:type", _term("ontolex:MultiWordExpression" if " " in entry.label else "ontolex:Word"))
        part.add(name, "rdfs:label", text(entry.label, entry.language))
        part.add(name, _term("lexinfo:partOfSpeech"), _term(f"lexinfo:{entry.part_of_speech}"))
        part.add(name, _term("ontolex:denotes"), reference)
        part.add(name, _term("ontolex:sense"), sense)
        part.add(sense, "rdf:type", _term("ontolex:LexicalSense"))
        part.add(sense, _term("ontolex:isSenseOf"), name)
        part.add(sense, _term("ontolex:reference"), reference)
        part.add(sense, "skos:definition", *graph.values(reference, "skos:definition"))
        for synset in graph.values(reference, "skos:closeMatch"):
            if synset.startswith(PREFIXES["wn"], 1):
                part.add(name, _term("ontolex:evokes"), synset)
                part.add(sense, _term("ontolex:isLexicalizedSenseOf"), synset)
                part.add(synset, "rdf:type", _term("ontolex:LexicalConcept"))
        return name

    def _add_form(self, entry: str, spellings: list[str], language: str, *, is_canonical: bool) -> None:
        form = f"{entry[:-1]}.form{'' if is_canonical else '-' + _segment(_letters(spellings[0]))}>"
        self._part.add(entry, _term("ontolex:canonicalForm" if is_canonical else "ontolex:otherForm"), form)
        self._part.add(form, "rdf:type", _term("ontolex:Form"))
        self._part.add(form, _term("ontolex:writtenRep"), *(text(spelling, language) for spelling in spellings))

    def _subterms(self, entry: _Entry) -> Iterator[str]:
        """The longest entries that stand within a noun phrase."""
        words, covered = entry.label.split(), set[tuple[int, int]]()
        for length in range(len(words) - 1, 0, -1) if entry.part_of_speech == "noun" else ():
            for start in range(len(words) - length + 1):
                inner = entry._replace(label=" ".join(words[start : start + length]))
                if inner in self._entries and not any(a <= start and start + length <= b for a, b in covered):
                    covered.add((start, start + length))
                    yield self._entries[inner]
