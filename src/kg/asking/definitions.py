"""What a class or an entity is: its definition, and its place in the taxonomy."""

from collections.abc import Iterator
from dataclasses import replace

from kg.asking.index import Index
from kg.records import Reply
from ontoloom.extractors.questions.forms import pieces
from ontoloom.extractors.questions.parsing import COPULA, Reading
from ontoloom.extractors.questions.phrases import SUBJECT
from ontoloom.extractors.questions.words import Kind, question_words
from ontoloom.extractors.roots import UNCLASSIFIED

# The node is named again, or Oxigraph would join all the evidence in the graph before it picks this axiom's.
_EVIDENCE = """  OPTIONAL {
    ?axiom owl:annotatedSource %(node)s ; kg:evidence ?sentence .
    ?sentence kg:text ?text ; kg:document/rdfs:label ?document .
  }"""
_DEFINITION = f"""SELECT ?answer ?confidence ?text ?document ?sentence WHERE {{
  ?axiom owl:annotatedSource %(node)s ; owl:annotatedProperty skos:definition ;
         owl:annotatedTarget ?answer ; kg:confidence ?confidence .
{_EVIDENCE}
}}
ORDER BY ?answer ?sentence"""
_PARENTS = f"""SELECT ?answer ?confidence ?text ?document ?sentence ?class WHERE {{
  VALUES ?link {{ rdfs:subClassOf rdf:type }}
  ?axiom owl:annotatedSource %(node)s ; owl:annotatedProperty ?link ;
         owl:annotatedTarget ?class ; kg:confidence ?confidence .
  ?class rdfs:label ?answer .
{_EVIDENCE}
}}
ORDER BY ?answer ?sentence"""
_FULL_NAME = """SELECT ?answer (1 AS ?confidence) ?text ?document ?sentence WHERE {
  %(node)s rdfs:label ?answer ; kg:evidence ?sentence .
  ?sentence kg:text ?text ; kg:document/rdfs:label ?document .
}
ORDER BY ?answer ?sentence"""
# A parent tells less than a definition, and what WordNet says is not what the documents say.
_PARENT, _ACRONYM, _WITHOUT_EVIDENCE = 0.6, 0.7, 0.8


def define(reading: Reading, index: Index) -> Iterator[Reply]:
    is_meaning = reading.verb in question_words(index.code).meaning_verbs
    is_plain = (
        reading.kind in (Kind.WHAT, Kind.WHO)
        and not reading.focus
        and [one.function for one in reading.phrases] == [SUBJECT]
    )
    if not is_plain or not (reading.verb == COPULA or is_meaning):
        return
    words = [piece for token in reading.phrases[0].tokens for piece in pieces(token.text)]
    for node in index.named(words):
        if reading.kind is Kind.WHO and not node.startswith(index.prefixes["entity"]):
            continue
        name = {"node": index.short(node)}
        yield from _replies(_DEFINITION % name, node, index)
        for reply in _replies(_FULL_NAME % name, node, index):
            initials = [piece[0] for piece in pieces(reply.answer) if piece in pieces(reply.evidence)]
            if len(words) == 1 and words[0] in pieces(reply.evidence) and set(words[0]) <= set(initials):
                yield replace(reply, score=1.0 if is_meaning else _ACRONYM)
        yield from _replies(_PARENTS % name, None, index)


def _replies(query: str, defined: str | None, index: Index) -> Iterator[Reply]:
    for row in index.select(query):
        answer, confidence, text, document, sentence = (row[at] and row[at].value for at in range(5))
        if defined or (row["answer"].language == index.code and answer != UNCLASSIFIED.labels[index.code]):
            score = round(float(confidence) * (1 if defined else _PARENT) * (1 if text else _WITHOUT_EVIDENCE), 2)
            iri = defined or row["class"].value
            yield Reply(
                answer, score, text or "", query, document, iri, sentence, "definition" if defined else "taxonomy"
            )
