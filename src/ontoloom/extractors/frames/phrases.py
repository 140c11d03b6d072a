"""Where an argument's phrase starts and ends, and the things that it names."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.frames.wording import Wording

_MODIFIERS = frozenset({"det", "amod", "compound", "nummod", "poss", "advmod", "flat", "fixed"})
_SETS_OFF = frozenset(",(–—;:")
_OUTER_PUNCTUATION = frozenset(",;:.–—-!?")
_DEBRIS = re.compile(r"[;=<>\[\]{}|_^*()]")
_CURRENCY_SIGNS = frozenset("$€£¥%")


class Filler(NamedTuple):
    """One thing that fills a role. Positions are in the sentence; the end is exclusive."""

    head: int
    start: int
    end: int


def extent(head: Word, apart: Iterable[Word]) -> tuple[int, int]:
    """The phrase under `head`, short of asides and of the phrases of the words in `apart`."""
    words, start, end = head.sentence, head.start, head.end
    for child in head.children:
        is_aside = child.relation in ("relcl", "acl", "appos", "parataxis") and child.i > head.i
        if is_aside and (words[child.start - 1].text in _SETS_OFF or words[child.start].text in _SETS_OFF):
            end = min(end, child.start)
    for other in apart:
        if other is not head and start <= other.i < end:
            clause = next((above for above in (other, *other.ancestors()) if above.head is head), other)
            top = clause if clause.is_clause else other
            start, end = (start, min(end, top.start)) if other.i > head.i else (max(start, top.end), end)
    start, end = min(start, head.i), max(end, head.i + 1)
    while end - 1 > head.i and (words[end - 1].text in _OUTER_PUNCTUATION or words[end - 1].text == "("):
        end -= 1
    while start < head.i and (words[start].text in _OUTER_PUNCTUATION or words[start].relation == "cc"):
        start += 1
    return start, end


def members(head: Word, wording: Wording) -> Iterator[Word]:
    """The coordinated heads of a phrase, less those that it sets aside: "Globex but not Initech"."""
    yield head
    for conjunct in head.having("conj"):
        opening = head.sentence[max(head.i, conjunct.start - 1) : conjunct.i]
        is_set_aside = any(word.text in wording.denials or word.text in wording.marks for word in opening)
        is_alike = (conjunct.pos in NOMINAL) == (head.pos in NOMINAL) and not conjunct.child("cop")
        # In "sold coal to Iran and 500 tonnes to Iraq" the second conjunct is a clause with its verb left out.
        is_alike &= not (head.marks and head.pos == "PROPN" and conjunct.child("nummod"))
        is_alike &= conjunct.next_text(conjunct.start - conjunct.i - 1) != "(" != head.sentence[conjunct.start].text
        if is_alike and not is_set_aside and not _in_one_name(head, conjunct):
            yield from members(conjunct, wording)


def filler(head: Word, target: Word, wording: Wording) -> Filler | None:
    """None where the phrase names nothing in the world."""
    if head.pos == "VERB" and not _DEBRIS.search(head.text):
        return Filler(head.i, head.i, head.i + 1)
    counted = _counted(head, wording)
    is_predicate = head.is_clause and head not in target.ancestors()  # "said that it is a company"
    if is_predicate or not _names_something(counted, wording) or counted is target:
        return None
    start, end = _noun_phrase(head)
    end = max([end, *(conjunct.i + 1 for conjunct in head.having("conj") if _in_one_name(head, conjunct))])
    last = head
    while inner := _complement(last, end, wording):
        last, end = inner, _noun_phrase(inner)[1]
    if start <= target.i < end:
        start, end = (start, target.i) if head.i < target.i else (target.i + 1, end)
    return Filler(counted.i if start <= counted.i < end else head.i, start, end)


def points_into_document(word: Word, wording: Wording) -> bool:
    """Whether it is "Figure 4.12", or just the number in it."""
    if word.pos == "NUM" or word.text[-1].isdigit():
        return not wording.pointers.isdisjoint((word.next_text(-1), word.next_text(-2) * (word.next_text(-1) in "(.")))
    if word.lemma not in wording.pointers and word.text not in wording.pointers:
        return False
    following = word.next_text(2 if word.next_text() in "(." else 1)
    return following[:1].isdigit() or (len(following) == 1 and following.isalpha()) or _is_pointed_at(word)


def is_time(word: Word, wording: Wording) -> bool:
    if word.lemma in wording.times or word.text in wording.times:
        return True
    is_year = len(word.text) == 4 and word.text[:2] in ("16", "17", "18", "19", "20") and word.text.isdigit()
    if is_year:
        return word.next_text(-1) not in _CURRENCY_SIGNS
    return word.pos == "NUM" and any(child.text in wording.times for child in word.children)


def _in_one_name(first: Word, last: Word) -> bool:
    """As in "Harper and Row"."""
    return last.pos == "PROPN" and all(word.continues_name for word in first.sentence[first.i + 1 : last.i + 1])


def _is_pointed_at(noun: Word) -> bool:
    return any(child.inflection.personal for child in noun.having("det"))  # "this chapter"


def _names_something(word: Word, wording: Wording) -> bool:
    if word.pos == "PRON":
        return word.inflection.personal
    if word.pos not in NOMINAL:
        is_misread = word.pos == "ADJ" and word.relation in ("nsubj", "obj") and word.child("compound") is not None
        return is_misread or word.text in wording.times
    is_variable = len(word.text) == 1 and word.pos != "NUM" and word.text not in _CURRENCY_SIGNS
    return not is_variable and not _DEBRIS.search(word.text) and not points_into_document(word, wording)


def _noun_phrase(head: Word) -> tuple[int, int]:
    """The noun with its modifiers, names and numbers, but no preposition before it and no phrase after it."""
    start, end = head.i, head.i + 1
    for child in head.children:
        if child.i < head.i:
            is_range = child.relation == "advmod" and head.pos == "NUM"
            if child.relation in _MODIFIERS and (child.relation != "advmod" or is_range):
                start = min(start, child.start)
        elif child.start == end or (child.pos == "NUM" and child.start == end + 1 and child.relation != "appos"):
            is_label = child.relation in ("appos", "nmod") and child.pos in ("NUM", "PROPN", "SYM") and not child.marks
            if (child.relation in _MODIFIERS or is_label) and head.sentence[child.start].pos != "PUNCT":
                end = _noun_phrase(child)[1]
    return start, end


def _complement(noun: Word, end: int, wording: Wording) -> Word | None:
    """What "of" or "per" adds straight after the noun."""
    for child in noun.having("nmod"):
        linker = noun.sentence[child.start].text
        if child.start == end and (linker in wording.genitives or linker in wording.rates):
            return child
    return None


def _counted(head: Word, wording: Wording) -> Word:
    """The turbines of "a number of turbines"."""
    is_count = head.pos == "NUM" and head.text.isalpha() and not head.child("nummod", "compound")
    if is_count or head.lemma in wording.quantifiers or (head.lemma in wording.measures and _is_vague(head, wording)):
        inner = _complement(head, _noun_phrase(head)[1], wording)
        if inner and inner.pos in NOMINAL:
            return _counted(inner, wording)
    return head


def _is_vague(noun: Word, wording: Wording) -> bool:
    return all(child.text in wording.indefinite_articles for child in noun.having("det", "poss"))
