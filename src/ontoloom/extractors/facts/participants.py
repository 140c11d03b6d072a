"""From a phrase that fills a role to the individuals that it stands for."""

from collections import defaultdict
from collections.abc import Mapping

from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.entities import Coreference, Entities, Entity
from ontoloom.extractors.facts.records import Thing
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED, Root, shared_root
from ontoloom.extractors.sense_votes import vote_on_senses
from ontoloom.extractors.syntax import NOUNS, Syntax
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.values import Amount, Date, Reading, Use, Values

_TIME, _QUANTITY, _MONEY = ROOTS["time or period"], ROOTS["quantity"], ROOTS["asset or cost"]
_CONCRETE = frozenset({"group", "person", "physical object", "place", "substance"})
"""The roots of what has a measure without being one: "a turbine of 5 MW", unlike "a power of 5 MW"."""
_DURATIONS = frozenset({"second", "minute", "hour", "day", "week", "month", "year", "decade", "century"})
_LEAST_PROBABILITY = 0.55
_PRONOUN, _NUMERAL = int(Pos.PRON), int(Pos.NUM)


class Participants:
    def __init__(
        self,
        terminology: Terminology,
        syntax: Syntax,
        classes: list[Term],
        meanings: Meanings,
        entities: Entities,
        spans: Mapping[int, tuple[int, int]],
    ) -> None:
        """`spans` gives the start and end of each phrase that fills a role, by its head."""
        self._terminology, self._syntax, self._meanings, self._spans = terminology, syntax, meanings, spans
        self._entities, self._coreference, self._values = entities, Coreference(syntax, entities), Values(syntax)
        self._class_at = walkable(terminology.longest_at_each_head(classes))
        self._base, self._length = walkable(terminology.candidates.words.base), walkable(terminology.candidates.length)
        self._nouns = self._other_nouns()
        self._things: dict[int, Thing | None] = {}

    def at(self, head: int, *, is_time: bool = False, is_generic: bool = False) -> list[tuple[Entity | Thing, int]]:
        """Each with the word that names it, which for a pronoun is an earlier one."""
        is_pronoun = self._syntax.pos[head] == _PRONOUN
        antecedents = self._coreference.antecedents(head) if is_pronoun or not (is_generic or is_time) else ()
        found = []
        for word in antecedents or (() if is_pronoun else (head,)):
            if word not in self._things:
                self._things[word] = self._thing(word, is_time)
            if participant := self._things[word] or self._entities.at(word):
                found.append((participant, word))
        return found

    def _thing(self, head: int, is_time: bool) -> Thing | None:
        """None for a name, and for a number that says nothing, such as that of a footnote."""
        syntax = self._syntax
        start, end = self._spans.get(head) or syntax.noun_phrase(head)
        reading = self._values.of(head, start, end, is_time=is_time)
        is_value = reading is not None and reading.use in (Use.ITSELF, Use.REFERENCE)
        if not is_value and (self._entities.at(head) or not any(map(str.isalpha, syntax.form[head]))):
            return None
        kind, synset = self._kind(head, end - start)
        value = count = None
        if reading is not None and is_value:
            kind, synset = self._kind_of_value(reading, end), None
            start, end, value = min(start, reading.start), max(end, reading.end), reading.value
            if isinstance(value, Date):  # fillers such as "March" and "3" of one date are one thing
                start, end = (reading.start, reading.end) if head in range(reading.start, reading.end) else (start, end)
        elif reading is not None and isinstance(reading.value, Amount):
            if reading.use is Use.COUNT:
                count = reading.value
            elif self._root(kind).lineage[-1].name not in _CONCRETE:
                value = reading.value
        elif is_time and kind is UNCLASSIFIED:
            kind = _TIME
        sentence = syntax.sentence[head]
        return Thing(
            sentence, head - syntax.bounds[sentence], syntax.corpus.text(start, end), kind, synset, value, count
        )

    def _kind(self, head: int, length: int) -> tuple[Term | Root, str | None]:
        candidate = self._class_at[head]
        if candidate >= 0 and self._length[candidate] <= length + (length > 1):
            term = self._terminology.term(candidate)
            return term, self._meanings.of(term).synset
        if self._syntax.pos[head] == _NUMERAL:
            return UNCLASSIFIED, None
        return self._nouns.get(self._base[head], (UNCLASSIFIED, None))

    def _root(self, kind: Term | Root) -> Root:
        return kind if isinstance(kind, Root) else self._meanings.of(kind).root

    def _kind_of_value(self, reading: Reading, end: int) -> Term | Root:
        value, syntax = reading.value, self._syntax
        if not isinstance(value, Amount):
            return _TIME if value else ROOTS["communication"]
        if value.currency:
            return _MONEY
        if value.unit in _DURATIONS:
            return _TIME
        is_of = reading.end < end and syntax.plain[reading.end] in syntax.corpus.language.genitives
        if is_of and value.unit not in ("", "percent"):  # "5 tonnes of steel" is steel
            nouns = [word for word in range(reading.end, end) if syntax.head[word] <= reading.end < word]
            if nouns and self._class_at[nouns[0]] >= 0:
                return self._terminology.term(self._class_at[nouns[0]])
        return _QUANTITY

    def _other_nouns(self) -> dict[int, tuple[Root, str | None]]:
        """The root and the sense of each noun that fills a role but is no class, by its base form."""
        syntax, words = self._syntax, self._terminology.candidates.words
        uses: defaultdict[int, list[int]] = defaultdict(list)
        for head in self._spans:
            if self._class_at[head] < 0 and syntax.pos[head] in NOUNS and self._entities.at(head) is None:
                uses[self._base[head]].append(head)
        synset = words.lexicon.wordnet.synset
        ballots = {
            base: (
                [sense for sense in words.lexicon.senses(words.vocabulary[base]) if not synset(sense).is_instance],
                at,
            )
            for base, at in uses.items()
            if not words.vocabulary[base].isupper()
        }
        nouns = {}
        for base, senses in vote_on_senses(syntax.corpus, ballots).items():
            best, probability = next(iter(senses.items()))
            root, _ = shared_root(senses, senses.values(), _LEAST_PROBABILITY)
            nouns[base] = root, best if probability >= _LEAST_PROBABILITY else None
        return nouns
