"""The documents with their terms, lemmas and entities marked, as XML or CoNLL-U Plus."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from kg.records import TermRecord
from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.terms import Terminology

Records = Mapping[tuple[str, str, str], TermRecord]
"""By language, kind and label, and by each form too, since the user may have changed the label."""


class Word(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str
    term: TermRecord | None
    opens_term: bool
    closes_term: bool


class IndexedDocument(NamedTuple):
    name: str
    language: str
    text: str
    sentences: list[list[Word]]


def indexed(terminologies: Sequence[Terminology], terms: Sequence[TermRecord]) -> Iterator[IndexedDocument]:
    """Where terms overlap, the longest is marked."""
    records: Records = {(term.language, term.kind, form): term for term in reversed(terms) for form in term.forms}
    records = {**records, **{(term.language, term.kind, term.term): term for term in terms}}
    for terminology in terminologies:
        corpus, words = terminology.corpus, _words(terminology, records)
        bounds = np.searchsorted(corpus.sentence_document, np.arange(len(corpus.names) + 1))
        for name, text, first, after in zip(corpus.names, corpus.texts, bounds, bounds[1:], strict=False):
            sentences = [words[slice(*corpus.sentence_bounds[at : at + 2])] for at in range(first, after)]
            yield IndexedDocument(name, corpus.language.code, text, sentences)


def _words(terminology: Terminology, records: Records) -> list[Word]:
    corpus, mentions = terminology.corpus, terminology.candidates.mentions
    marks: dict[int, tuple[TermRecord | None, bool, bool]] = {}
    for mention in terminology.marked().tolist():
        term, start, end = (
            terminology.term(int(mentions.candidate[mention])),
            mentions.start[mention],
            mentions.end[mention],
        )
        record = records.get((term.language, term.kind, term.label)) or records.get(
            (term.language, term.kind, term.forms[0])
        )
        marks |= {at: (record, bool(at == start), bool(at == end - 1)) for at in range(start, end) if record}
    names = [pos.name for pos in Pos]
    columns = (column.tolist() for column in (corpus.start, corpus.end, corpus.lemma, corpus.pos))
    return [
        Word(start, end, corpus.strings[lemma], names[pos], *marks.get(at, (None, False, False)))
        for at, (start, end, lemma, pos) in enumerate(zip(*columns, strict=True))
    ]


def as_xml(documents: Iterator[IndexedDocument]) -> Iterator[str]:
    """With its tags taken out, a `document` element is the document's text."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n'
    for name, language, text, sentences in documents:
        yield f'<document name={quoteattr(name)} xml:lang="{language}" xml:space="preserve">'
        at = 0
        for sentence in sentences:
            for word in sentence:
                tag = "entity" if word.term and word.term.kind == "name" else "term"
                yield escape(text[at : word.start]) + "<s>" * (word is sentence[0])
                if word.term and word.opens_term:
                    yield f"<{tag} ref={quoteattr(word.term.iri)} label={quoteattr(word.term.term)}>"
                yield f'<w lemma={quoteattr(word.lemma)} pos="{word.pos}">{escape(text[word.start : word.end])}</w>'
                yield f"</{tag}>" * word.closes_term
                at = word.end
            yield "</s>"
        yield escape(text[at:]) + "</document>\n"
    yield "</corpus>\n"


def as_conllu(documents: Iterator[IndexedDocument]) -> Iterator[str]:
    yield "# global.columns = ID FORM LEMMA UPOS MISC KG:MARK KG:IRI\n"
    count = 0
    for name, _, text, sentences in documents:
        yield f"# newdoc id = {name}\n" * bool(sentences)
        for sentence in sentences:
            count += 1
            yield f"# sent_id = {count}\n# text = {' '.join(text[sentence[0].start : sentence[-1].end].split())}\n"
            for number, word in enumerate(sentence, 1):
                mark = f"{'BI'[not word.opens_term]}-{word.term.kind}\t{word.term.iri}" if word.term else "O\t_"
                cells = (
                    number,
                    text[word.start : word.end],
                    word.lemma,
                    word.pos,
                    f"TokenRange={word.start}:{word.end}",
                )
                yield "\t".join(map(str, (*cells, mark))) + "\n"
            yield "\n"
