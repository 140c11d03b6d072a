"""A definition for each class: the user's glossary's, else the corpus's own, else WordNet's gloss of its sense."""

from dataclasses import dataclass
from typing import Literal

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.taxonomy.hierarchy import Taxonomy
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.wordnet import wordnet

_LEAST_SENSE_CONFIDENCE = 0.85  # a wrong definition misleads more than a wrong link
_FEWEST_WORDS, _MOST_WORDS = 7, 70


@dataclass(frozen=True, slots=True)
class ClassDefinition:
    text: str
    language: str
    """WordNet's glosses are English, whatever the term's language."""
    source: Literal["glossary", "corpus", "wordnet"]
    confidence: float
    sentences: tuple[int, ...]


def find_definitions(terminology: Terminology, meanings: Meanings, taxonomy: Taxonomy) -> dict[Term, ClassDefinition]:
    corpus, found = terminology.corpus, {}
    for term, entry in terminology.glossary.items():
        found[term] = ClassDefinition(entry.text, term.language, "glossary", 1.0, (entry.sentence,))
    for claim, confidence in sorted(taxonomy.believed.items(), key=lambda item: -item[1]):
        if claim.kind == "definition" and claim.is_plain and claim.subject.kind == "concept":
            text = corpus.sentence_at(claim.sentence).text
            if _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS:
                definition = ClassDefinition(text, claim.subject.language, "corpus", confidence, (claim.sentence,))
                found.setdefault(claim.subject, definition)
    for term in taxonomy.classes:
        meaning = meanings.of(term)
        if term not in found and meaning.synset and meaning.confidence >= _LEAST_SENSE_CONFIDENCE:
            found[term] = ClassDefinition(
                wordnet().synset(meaning.synset).definition, "en", "wordnet", meaning.confidence, ()
            )
    return found
