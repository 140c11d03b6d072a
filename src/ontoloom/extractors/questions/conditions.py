"""Whether a stretch of a sentence meets what a phrase of the question demands. Every one of its words counts."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.forms import pieces, singulars, synonyms
from ontoloom.extractors.questions.phrases import Phrase
from ontoloom.extractors.questions.reach import core, is_definite, name_of, spelt, subtree
from ontoloom.extractors.questions.sentences import Sentence
from ontoloom.extractors.questions.verbs import paraphrases, verbs_behind
from ontoloom.extractors.questions.words import question_words

Wording = tuple[str, ...]
Variants = Callable[[Sequence[str]], Collection[Wording]]
"""The other names, and the subclasses, of what some words name."""

_LONGEST_LABEL = 6
_OPENING = 2  # sentences: a title and a lead, whose names say what the document is about
_NEARBY, _EARLIER, _TOPIC = 0.9, 0.8, 0.7


class Need(NamedTuple):
    """One word of the question."""

    wordings: frozenset[Wording]
    """Its own, and those that may stand for it or for the name that it is part of."""
    is_head: bool
    is_name: bool
    is_strict: bool
    """A name, a number or a time."""


class Condition:
    def __init__(self, phrase: Phrase, code: str, variants: Variants, times: Collection[str]) -> None:
        self.function, self.head, self.code = phrase.function, phrase.head, code
        suffixes = language(code).company_suffixes
        pairs = [(piece, token) for token in phrase.tokens if token.pos != "ADP" for piece in pieces(token.text)]
        words = [piece for piece, _ in pairs]
        wordings = [self._own_wordings(piece, token.lemma, token.is_name, token.pos) for piece, token in pairs]
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST_LABEL) + 1):
                # "Smith" in "Mary Smith" is not the graph's other Smith.
                is_cut = any(
                    0 < at < len(words) and pairs[at - 1][1].is_name and pairs[at][1].is_name for at in (start, end)
                )
                for found in wordings[start:end] if not is_cut else ():
                    found.update(variants(words[start:end]))
        is_kept = [at == 0 or not (token.is_name and piece in suffixes) for at, (piece, token) in enumerate(pairs)]
        at_head = max((at for at, (_, token) in enumerate(pairs) if token is phrase.head), default=len(pairs) - 1)
        while at_head > 0 and not is_kept[at_head]:
            at_head -= 1
        self.needs = [
            Need(
                frozenset(wordings[at]),
                at == at_head,
                token.is_name,
                token.is_name or piece[0].isdigit() or piece in times,
            )
            for at, (piece, token) in enumerate(pairs)
            if is_kept[at]
        ]
        self.is_name, self.is_generic = phrase.head.is_name, phrase.is_generic
        named = (
            wording for found, (_, token) in zip(wordings, pairs, strict=True) if token.is_name for wording in found
        )
        self.spoken = {base for piece in words for base in singulars(piece, code)}.union(*named)
        """Its words, and those of its names' other spellings."""
        self.names_an_amount = len(self.needs) == 1 and phrase.head.lemma in question_words(code).amount_nouns
        self.is_class = not self.is_name and bool(variants(words))
        self.has_verb = any(token.pos == "VERB" for token in phrase.tokens)
        self.has_preposition = any(token.pos == "ADP" for token in phrase.tokens)

    def _own_wordings(self, piece: str, lemma: str, is_name: bool, pos: str) -> set[Wording]:
        found = {piece, *synonyms(piece, self.code)}
        if not is_name:
            found |= singulars(piece, self.code) | ({lemma} if lemma.isalpha() and "-" not in piece else set())
            found |= paraphrases(lemma, self.code) if pos == "VERB" else verbs_behind(lemma, self.code)
        return {tuple(one.split()) for one in found if one}

    def heads(self, word: Word, sentence: Sentence) -> bool:
        """Whether the word's phrase is what this one names: "a wind turbine" is a turbine, "a turbine blade" is not."""
        vetoes = language(self.code).privatives | language(self.code).negations
        modifiers = (piece for child in word.having("amod", "compound") for piece in sentence.pieces[child.i][:1])
        if not self.is_name and any(piece in vetoes and piece not in self.spoken for piece in modifiers):
            return False
        found = spelt(core(word, sentence), sentence)
        if not self.is_name and (known := sentence.known.get(word)):
            found |= {pieces(kind)[-1 if language(self.code).head_last else 0] for kind in known.kinds}
        whole = found | spelt(subtree(word), sentence)
        wordings = (wording for need in self.needs if need.is_head for wording in need.wordings)
        heads = slice(None) if self.is_name else slice(-1, None) if language(self.code).head_last else slice(1)
        is_met = any(whole.issuperset(wording) and not found.isdisjoint(wording[heads]) for wording in wordings)
        return is_met or self._is_short_form(word, sentence)

    def is_all_of(self, word: Word, sentence: Sentence) -> bool:
        """Whether the word's phrase is no narrower than this one."""
        parts = (word, *word.having("amod", "compound", "nmod", "poss", "acl", "relcl"))
        return self.is_name or all(not self.spoken.isdisjoint(spelt([part], sentence)) for part in parts)

    def unmet(self, words: Iterable[Word], sentence: Sentence, needs: Iterable[Need] | None = None) -> list[Need]:
        return _missing(self.needs if needs is None else needs, spelt(words, sentence))

    def fit(self, word: Word, around: Collection[Word], sentence: Sentence) -> float:
        """How well the phrase that `word` heads is this one; 0 if it is not. `around` is its clause."""
        return self.covered(word, around, sentence) if self.heads(word, sentence) else 0.0

    def covered(self, word: Word, around: Collection[Word], sentence: Sentence) -> float:
        """Whether the other words are in the phrase, elsewhere in its clause, or in what the phrase points back to."""
        others = [need for need in self.needs if not need.is_head]
        own = [*subtree(word, without=word.having("conj", "nsubj")), *core(word, sentence)]
        if not (missing := self.unmet(own, sentence, others)):
            return 1.0
        if referent := sentence.referent(word):  # "the group" is "a group led by Halcyon"
            missing = self.unmet(subtree(referent[1]), referent[0], missing)
        if self._is_short_form(word, sentence):
            missing = [need for need in missing if not need.is_name]
        if any(need.is_name for need in missing) and self._has_rival(word, sentence):
            return 0.0
        if not (missing := self.unmet(around, sentence, missing)):
            return _NEARBY
        if not is_definite(word, sentence) or self._has_rival(word, sentence):
            return 0.0
        if not (missing := self._unmet_by_antecedent(missing, sentence)):
            return _EARLIER
        return _TOPIC * self._is_topic(missing, word, around, sentence)

    def _is_topic(self, missing: list[Need], word: Word, around: Collection[Word], sentence: Sentence) -> bool:
        """Whether the missing words go without saying, as the document opens with them and the phrase has no others."""
        names = (one for one in around if sentence.is_name(one))
        places = (one for one in names if sentence.preposition(one) in sentence.wording.place_marks)
        rivals = list(places) if self.has_preposition else []
        if not all(need.is_name for need in missing):
            rivals += word.having("amod", "compound", "nummod", "nmod")
        if any(self.spoken.isdisjoint(spelt([one], sentence)) for one in rivals):
            return False
        if any(need.is_strict and not need.is_name for need in missing):
            return False
        for earlier in [sentence, *sentence.earlier()][-_OPENING:]:
            missing = self.unmet(earlier.words, earlier, missing)
        return not missing

    def _has_rival(self, word: Word, sentence: Sentence) -> bool:
        """Mary Smith is not John Smith, and "Globex's profit" is not Acme's, though Acme speaks of it."""
        if sentence.is_name(word) and self.is_name:
            return not self.has_preposition
        owners = [child for child in word.having("nmod") if not sentence.wording.genitives.isdisjoint(child.marks)]
        before = sentence.words[word.head.start if word.relation == "compound" else word.start : word.i]
        names = (one for one in (*owners, *before) if sentence.is_name(one) or sentence.entity_type(one) == "NORP")
        return any(self.spoken.isdisjoint(spelt([one], sentence)) for one in names)

    def _is_short_form(self, word: Word, sentence: Sentence) -> bool:
        """Whether the sentence has "Smith" for a "Mary Smith" of earlier in the document."""
        own = {piece for part in name_of(word, sentence) for piece in sentence.pieces[part.i]}
        own -= language(self.code).company_suffixes
        if not (self.is_name and own and own <= self.spoken):
            return False
        names = [need for need in self.needs if need.is_name]
        for earlier in sentence.earlier():
            if any(not self.unmet(name_of(one, earlier), earlier, names) for one in earlier.words):
                return True
        return False

    def _unmet_by_antecedent(self, missing: list[Need], sentence: Sentence) -> list[Need]:
        """What is still missing once "the stake" is taken back to "a stake in Acme"."""
        for earlier in sentence.earlier():
            mentions = [one for one in earlier.words if self.heads(one, earlier)]
            for mention in mentions:
                missing = self.unmet(subtree(mention), earlier, missing)
            if not missing or not all(is_definite(one, earlier) for one in mentions):
                break
        return missing


def _missing(needs: Iterable[Need], found: set[str]) -> list[Need]:
    return [need for need in needs if not any(found.issuperset(wording) for wording in need.wordings)]
