"""The stretches of a sentence that belong with a word: its name, its phrase, its clause."""

from collections.abc import Collection, Iterable

from ontoloom.extractors.frames.arguments import subject_of
from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.forms import pieces, singulars
from ontoloom.extractors.questions.sentences import Sentence


def is_definite(word: Word, sentence: Sentence) -> bool:
    """Whether the phrase takes for granted what it names, as "the stake" and a title do."""
    is_title = word.relation == "compound" and sentence.is_name(word.head)
    is_marked = any(child.text in sentence.asking.definite or child.relation == "poss" for child in word.children)
    return is_title or is_marked or word.relation == "appos"


def subtree(word: Word, without: Collection[Word] = ()) -> list[Word]:
    found = [word]
    for one in found:
        found += [child for child in one.children if child not in without]
    return found


def clause_words(predicate: Word, sentence: Sentence) -> list[Word]:
    """The words of the predicate's own clause: none of a clause inside it, nor of a later conjunct's own phrases."""
    found = [predicate, *(slot.word for slot in sentence.slots(predicate) if slot.word.head is not predicate)]
    found = [word for word in found if word is predicate or not word.is_clause or word.pos in NOMINAL]
    for word in found:
        for child in word.children:
            is_clause = child.is_clause and child.relation not in ("amod", "compound", "aux", "auxpass", "cop")
            is_gapped = word.relation == "conj" and word is not predicate and is_own_phrase(child, sentence)
            if not is_clause and not is_gapped and child not in found:
                found.append(child)
    return found


def speakers(word: Word, sentence: Sentence) -> list[Word]:
    """The words of the subjects of the clauses above: "Acme" in "Acme said profit rose"."""
    subjects = (subject_of(above, sentence.wording) for above in word.ancestors() if above.is_clause)
    return [one for subject in subjects if subject for one in subtree(subject)]


def is_own_phrase(word: Word, sentence: Sentence) -> bool:
    """A prepositional phrase, but not one with "of"."""
    return word.relation in ("nmod", "obl") and sentence.wording.genitives.isdisjoint(word.marks)


def core(word: Word, sentence: Sentence) -> list[Word]:
    """The words that say what a phrase is, as against those that describe it."""
    found = [word]
    if word.relation == "appos":
        found.append(word.head)
    if word.child("cop") and not word.marks:  # "Acme is a firm owned by Globex"
        found += word.having("nsubj") * bool(word.child("acl", "relcl"))
    for one in found:
        is_collective = (
            one.lemma in sentence.asking.collectives
            or one.lemma in sentence.cues.companies
            or one.text in language(sentence.code).company_suffixes
        )
        found += [part for part in name_of(one, sentence) if part not in found]
        for child in one.children:
            is_measured = child.relation == "nmod" and child.i > one.i and _only_measures(one, child, sentence)
            is_title = child.relation == "compound" and sentence.is_name(one) and child.pos == "NOUN"
            is_called = child.relation == "compound" and is_collective and sentence.is_name(child)
            is_called |= child.relation == "poss" and one.lemma in sentence.asking.organs
            if (child.relation == "appos" or is_measured or is_title or is_called) and child not in found:
                found.append(child)
    return found


def spelt(words: Iterable[Word], sentence: Sentence) -> set[str]:
    """All the ways in which the words, and what they refer to, can be named."""
    found: set[str] = set()
    for word in words:
        found.update(sentence.pieces[word.i])
        if not sentence.is_name(word) or word.inflection.plural:
            found.update(base for piece in sentence.pieces[word.i] for base in singulars(piece, sentence.code))
            found.add(word.lemma.partition(" ")[0])
        known = sentence.known.get(word)
        if known and (known.names or sentence.points_back(word)):
            found.update(piece for name in (known.label, *known.names) for piece in pieces(name))
        elif referent := sentence.referent(word):
            found |= spelt(core(referent[1], referent[0]), referent[0])
    return found


def name_of(word: Word, sentence: Sentence) -> list[Word]:
    """The unbroken run of capitalised words that a name's head is in."""
    if not sentence.is_name(word):
        return []
    parts = [word]
    for part in parts:
        parts += [
            child
            for child in part.having("compound", "flat", "nummod")
            if child.pos != "NOUN" or sentence.is_name(child)
        ]
        parts += [child for child in part.having("conj", "nmod") if child.continues_name and word.i < child.i]
    return parts


def _only_measures(noun: Word, inner: Word, sentence: Sentence) -> bool:
    """As "5 tonnes" does in "5 tonnes of wheat", and "part" in "part of Globex"."""
    is_measure = noun.lemma in sentence.wording.quantifiers | sentence.wording.measures or noun.child("nummod")
    if sentence.is_amount(noun) and inner.pos == "NOUN" and not sentence.is_time(inner):  # "5 mln dlrs in notes"
        return sentence.preposition(inner) not in sentence.asking.directions
    return bool(is_measure or sentence.is_amount(noun)) and not sentence.wording.genitives.isdisjoint(inner.marks)
