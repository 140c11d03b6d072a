"""What may be an answer of each kind, and which of the sentence's words it takes."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.frames.phrases import extent, members
from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.conditions import Condition
from ontoloom.extractors.questions.forms import pieces, singulars
from ontoloom.extractors.questions.phrases import TIME
from ontoloom.extractors.questions.reach import core, is_definite, name_of, subtree
from ontoloom.extractors.questions.sentences import PERIODS, KnownFiller, Quantity, Sentence, Slot
from ontoloom.extractors.questions.words import Kind
from ontoloom.extractors.roots import ROOTS, root_above
from ontoloom.extractors.wordnet import lexicon, wordnet

_AGENTS = frozenset({"person", "group"})
_PLACES = frozenset({"place", "spatial region", "built structure"})
_THINGS = frozenset({"physical object"})
_PLACE_TYPES = frozenset({"GPE", "LOC", "FAC"})
_LONGEST_PHRASE = 22
_RESOLVED = 0.95
_LATER_CONJUNCT = 0.95  # parsers often join it to the wrong noun


class Found(NamedTuple):
    """An answer: words `start` to `end` (exclusive) of `source`."""

    source: Sentence
    head: Word
    start: int
    end: int
    score: float
    predicate: Word | None = None
    """The event's word, in the sentence that is the evidence."""
    filler: KnownFiller | None = None
    """The answer, where it is a known filler of that event."""
    given: tuple[KnownFiller, ...] = ()
    """The known fillers that the question names."""
    is_whole: bool = False
    """Whether the filler's own label says all that the words do."""


def phrase_at(word: Word, sentence: Sentence, apart: Collection[Word], score: float) -> Iterator[Found]:
    """The phrase, or each of its conjuncts, short of the words in `apart`. A pronoun gives what it stands for."""
    conjuncts = list(members(word, sentence.wording)) if word.pos in NOMINAL else [word]
    for one in conjuncts:
        known, referent = sentence.known.get(one), sentence.referent(one)
        if referent and (not known or _is_cut(known, *referent)):
            yield from phrase_at(referent[1], referent[0], [], score * _RESOLVED)
        elif one.pos != "PRON" or known:
            start, end = _span(one, sentence, [*apart, *(other for other in conjuncts if other.i > one.i)])
            is_named = known and known.names and sentence.is_name(one) and not _is_cut(known, sentence, one)
            is_whole = bool(is_named or (known and sentence.points_back(one)))
            yield Found(sentence, one, start, end, score * (1 if one is word else _LATER_CONJUNCT), is_whole=is_whole)


def whole_phrase(word: Word, sentence: Sentence, apart: Collection[Word]) -> Found:
    return Found(sentence, word, *_span(word, sentence, apart), 1.0)


def _is_cut(known: KnownFiller, sentence: Sentence, head: Word) -> bool:
    """Whether the known name lacks the first word of the name in the sentence, and that word is no title."""
    parts = sorted(name_of(head, sentence), key=lambda part: part.i)
    written = [piece for part in parts for piece in sentence.pieces[part.i]]
    return sentence.entity_type(head) != "PERSON" and pieces(known.label) == written[1:]


def amounts_at(word: Word, sentence: Sentence, score: float) -> Iterator[Found]:
    return (_amount(quantity, sentence, score) for quantity in amounts_of(word, sentence))


def _amount(quantity: Quantity, sentence: Sentence, score: float) -> Found:
    """With the unit that follows it, where the readers of values do not know that."""
    top, end, words = quantity.top, quantity.end, sentence.words
    if quantity.amount.is_bare and top.head.i == end and top.head.pos in ("NOUN", "PROPN"):
        top, end = top.head, end + 1
    if end + 1 < len(words) and words[end].text in sentence.cues.per and words[end + 1].pos == "NOUN":
        end += 2
    return Found(sentence, top, quantity.start, end, score)


def amounts_of(word: Word, sentence: Sentence, *, or_periods: bool = False) -> Iterator[Quantity]:
    """Those that the phrase is, or that measure it: "5 mln dlrs", "40 shares", "a loss of 3 mln"."""
    for quantity in sentence.quantities:
        if (or_periods or quantity.amount.unit not in PERIODS) and _measures(quantity, word, sentence):
            yield quantity


def _measures(quantity: Quantity, word: Word, sentence: Sentence) -> bool:
    words = sentence.words
    if quantity.start <= word.i < quantity.end:
        return True
    if words[quantity.start - 1].text in sentence.wording.genitives:  # by position, as parsers often misplace it
        between = [one for one in words[word.i + 1 : quantity.start - 1] if one.pos not in ("ADP", "DET", "ADJ")]
        if word.i < quantity.start and all(map(sentence.is_time, between)):  # "a loss in 1986 of"
            return True
    top = quantity.top
    while top is not word and top.relation in ("nummod", "compound", "amod", "advmod", "appos"):
        top = top.head
    return top is word or (top.head is word and not sentence.wording.genitives.isdisjoint(top.marks))


def is_agent(word: Word, sentence: Sentence) -> bool:
    """Whether it can be an answer to "who"."""
    if sentence.is_time(word) or word.pos not in NOMINAL or word.pos == "NUM":
        return False
    parts = core(word, sentence)
    return any(one.pos == "PRON" or sentence.is_name(one) or _is_among(one, sentence, _AGENTS, 3) for one in parts)


def is_place(word: Word, sentence: Sentence) -> bool:
    if sentence.is_time(word) or sentence.is_amount(word) or word.pos not in ("NOUN", "PROPN"):
        return False
    if sentence.is_name(word):
        return sentence.entity_type(word) in _PLACE_TYPES or _is_among(word, sentence, _PLACES, 1)
    return _is_among(word, sentence, _PLACES, 2)


def is_lasting(word: Word, sentence: Sentence) -> bool:
    """Whether it is someone or something that is there whether or not its clause comes true: not "the meeting"."""
    is_named = any(
        sentence.is_name(one) for one in (*core(word, sentence), *[word.head] * (word.relation == "compound"))
    )
    return is_named or (is_definite(word, sentence) and _is_among(word, sentence, _AGENTS | _PLACES | _THINGS, 1))


def is_of_kind(word: Word, focus: Condition, sentence: Sentence) -> float:
    """How well the phrase suits the "company" of "which company"; 0 if it does not."""
    if focus.heads(word, sentence):
        return 1.0
    wanted = lexicon(sentence.code).senses(focus.head.lemma, "n")
    lemmas = {one.lemma for one in core(word, sentence)}
    above = (wordnet().ancestors(sense) for one in lemmas for sense in lexicon(sentence.code).senses(one, "n")[:3])
    if any(not set(wanted).isdisjoint(line) for line in above):
        return 0.95
    if not (sentence.is_name(word) or sentence.points_back(word)):
        return 0.0
    roots = {root.name for sense in wanted[:3] for root in root_above(sense).lineage}
    known = sentence.known.get(word)
    kinds = {name for name, root in ROOTS.items() if known and root.labels[sentence.code] in known.kinds}
    if kinds & {"person", "organization", "place"}:
        return 0.9 if kinds & roots else 0.0
    return 0.85 if roots & (_AGENTS | _PLACES | {"artifact"}) else 0.0


def repeats(found: Found, conditions: Collection[Condition]) -> bool:
    """Whether the answer has no word that the question lacks."""
    sentence = found.source
    asked = {piece for one in conditions for piece in one.spoken}
    if found.is_whole and (known := sentence.known.get(found.head)):
        own = pieces(known.label)
    else:
        own = [piece for its in sentence.pieces[found.start : found.end] for piece in its]
    small = sentence.asking.fillers | sentence.asking.prepositions | language(sentence.code).company_suffixes
    return all(piece in small or not asked.isdisjoint(singulars(piece, sentence.code)) for piece in own)


def _is_among(word: Word, sentence: Sentence, roots: frozenset[str], senses: int) -> bool:
    words = lexicon(sentence.code)
    found = words.senses(word.lemma, "n")[: senses if words.ranked else None]
    return any(root.name in roots for sense in found for root in root_above(sense).lineage)


def _span(head: Word, sentence: Sentence, apart: Collection[Word]) -> tuple[int, int]:
    words = sentence.words
    start, end = extent(head, apart)
    if not sentence.is_name(head):  # "its spokesman, Hugo Paemen"
        named = (child for child in head.having("appos") if sentence.is_name(child) and child.start <= end + 1)
        end = max([end, *(child.i + 1 for child in named)])
    if end - start > _LONGEST_PHRASE and not head.is_clause:
        clauses = [word for word in subtree(head) if word.is_clause and word.i > head.i]
        end = min([end, *(word.start for word in clauses if word.start > head.i)])
    while start < head.i and (words[start].relation in ("case", "cc") or words[start].pos == "PUNCT"):
        start += 1
    while end - 1 > head.i and (words[end - 1].relation in ("case", "cc") or words[end - 1].text in ",;"):
        end -= 1
    return start, end


def circumstance(
    kind: Kind, wanted: str, slot: Slot, sentence: Sentence, apart: Collection[Word], *, is_stated: bool = False
) -> Iterator[Found]:
    """The slot, if it says when, for how long or where. `is_stated` if its clause says nothing else."""
    word, function, cues = slot.word, slot.function, sentence.wording
    score = 0.9 if slot.is_guess else 1.0
    if wanted in sentence.asking.directions and function != wanted:
        return
    if kind is Kind.WHERE:
        is_located = function in cues.place_marks or function == wanted
        is_goal = function in cues.recipient_marks and not slot.is_guess
        is_concrete = is_stated and (sentence.is_name(word) or _is_among(word, sentence, _THINGS, 1))
        if (is_located or is_goal) and (is_place(word, sentence) or is_concrete):
            for found in phrase_at(word, sentence, apart, score * (1 if is_located else 0.9)):
                wider = [
                    one for one in found.head.having("appos") if one.start == found.end + 1 and is_place(one, sentence)
                ]
                yield found._replace(end=wider[0].i + 1, is_whole=False) if wider else found  # "Trenton, Nova Scotia"
        return
    periods = [one for one in amounts_of(word, sentence, or_periods=True) if one.amount.unit in PERIODS]
    is_length = bool(periods) and not sentence.asking.relative_times.intersection(one.text for one in subtree(word))
    if kind is Kind.DURATION and is_length:
        yield _amount(periods[0], sentence, score)
    elif kind is Kind.WHEN and function in cues.time_marks and not sentence.is_time(word):
        yield Found(sentence, word, *extent(word, apart), score * 0.75)  # "after the talks failed"
    elif kind is Kind.WHEN and sentence.is_time(word) and not (is_length and function not in (TIME, *cues.time_marks)):
        start, end = extent(
            word,
            [
                *apart,
                *(
                    child
                    for child in word.having("nmod")
                    if not sentence.is_time(child) and cues.genitives.isdisjoint(child.marks)
                ),
            ],
        )
        start += (
            function in cues.place_marks and start < word.i
        )  # "before May" keeps its preposition; "in May" need not
        while end < len(sentence.words) and end in sentence.dates:
            end += 1
        yield Found(sentence, word, start, end, score)
