"""Where the corpus uses a name: runs of capitalised words, less titles, references, symbols and kinds of thing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ontoloom.extractors.analysis import EntityType, Flag, Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.entities.given_names import given_names
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.roots import ROOTS, root_above
from ontoloom.extractors.syntax import ACTIVE_SUBJECTS, Syntax
from ontoloom.extractors.terms import Terminology
from ontoloom.extractors.values import load_notation
from ontoloom.extractors.values.dates import calendar_words
from ontoloom.extractors.wordnet import lexicon

_MOST_WORDS = 10
_NAME_WORD = re.compile(r"(?:[^\W_]+[-‐&.'’])*[^\W_]+\.?")
_SYMBOL = re.compile(r"(?:[A-Z][a-z]?\d*)+(?<=\d)[A-Z]*|[^\W\d][a-z]?\.?|[IVX]+")  # CO2, H2O, Cp, IV

Key = tuple[str, ...]


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    """The name without its title; the end is exclusive."""
    head: int
    text: str
    key: Key
    """What its spellings share. A defined acronym has the key of its long form."""
    title: str
    has_suffix: bool
    is_acronym: bool
    is_certain: bool
    """Whether this use alone shows it to be a name. One in a heading does not."""


@lru_cache(maxsize=1 << 16)
def name_key(name: str, suffixes: frozenset[str]) -> Key:
    """A name's words, without case, punctuation or legal form.

    >>> name_key("ACME Corp.", frozenset({"corp"})), name_key("U.S.", frozenset())
    (('acme',), ('us',))
    """
    words = re.findall(r"[^\W_]+[+#]*", name.lower().replace(".", "").replace("&", " and "))
    while len(words) > 1 and words[-1] in suffixes and words[-2] != "and":
        words.pop()
    return tuple(words)


@lru_cache(maxsize=1 << 16)
def is_place_name(key: Key, language_code: str) -> bool:
    words = lexicon(language_code)
    senses = words.senses(" ".join(key))[:1]
    return any(words.wordnet.synset(sense).is_instance and root_above(sense) is not ROOTS["person"] for sense in senses)


class MentionFinder:
    def __init__(self, terminology: Terminology, syntax: Syntax) -> None:
        self._syntax, self._candidates = syntax, terminology.candidates
        corpus, words = syntax.corpus, terminology.candidates.words
        self._language, self._cues = corpus.language, cues(corpus.language.code)
        self._titles = self._cues.male_titles | self._cues.female_titles | self._cues.offices
        self._is_unit = load_notation(corpus.language.code)[0].units.is_unit
        self._calendar_words, self._lexicon = calendar_words(corpus.language.code), words.lexicon
        self._common: Sequence[bool] = walkable(words.is_common[words.base])
        self._case_tells: Sequence[bool] = walkable(words.case_tells)
        self._recognised: Sequence[int] = walkable(corpus.entity)
        self._opens_name: Sequence[bool] = walkable(corpus.has(Flag.STARTS_ENTITY))
        self._is_only_a_word = cache(self._is_symbol_date_or_nationality)
        self._written_small = set(np.flatnonzero(np.bincount(words.base[~words.capitalised])).tolist())

        wordlike = corpus.of_strings(lambda form: bool(_NAME_WORD.fullmatch(form)))[corpus.form]
        calendar = corpus.of_strings(lambda form: form.lower() in self._calendar_words)[corpus.form]
        proper = (corpus.pos == Pos.PROPN) | (corpus.entity > 0)
        if not corpus.language.capitalises_nouns:
            proper |= (words.case_tells | ~words.is_common[words.base]) & np.isin(corpus.pos, (Pos.NOUN, Pos.ADJ))
        open_class = corpus.is_content | (corpus.pos == Pos.X)
        in_name = words.capitalised & wordlike & open_class & proper & ~(calendar & (corpus.entity == 0))
        in_name |= self._bare_openers(words.capitalised & corpus.starts_sentence & wordlike & ~calendar)
        self._in_name: Sequence[bool] = walkable(in_name)
        self._firsts: list[int] = np.flatnonzero(in_name).tolist()
        self._candidate_at: dict[tuple[int, int], tuple[int, bool]] = {}
        if len(self._candidates):
            mentions = self._candidates.mentions
            own = np.flatnonzero(in_name[mentions.start])
            spans = zip(mentions.start[own].tolist(), mentions.end[own].tolist(), strict=True)
            found = zip(mentions.candidate[own].tolist(), mentions.is_acronym[own].tolist(), strict=True)
            self._candidate_at = dict(zip(spans, found, strict=True))

    def find(self) -> list[Mention]:
        """In the order of the text."""
        found = [mention for start, end in self._runs() if (mention := self._mention(start, end))]
        names = {mention.key for mention in found if mention.is_certain}
        return [one for one in found if one.is_certain or (one.key in names and not self._may_be_a_word(one))]

    def _may_be_a_word(self, mention: Mention) -> bool:
        is_proper = self._syntax.pos[mention.head] == Pos.PROPN and not mention.text.isupper()
        return len(mention.key) == 1 and self._common[mention.start] and not is_proper

    def _bare_openers(self, opens: np.ndarray) -> np.ndarray:
        """In "Acme bought Globex" the tagger may see a noun. But a common noun would need an article to act once."""
        syntax, corpus = self._syntax, self._syntax.corpus
        bare = np.zeros(len(corpus), bool)
        for word in np.flatnonzero(opens & (corpus.pos == Pos.NOUN) & ~corpus.has(Flag.PLURAL)).tolist():
            bare[word] = self._acts_on_a_name(word) and not syntax.children(word)
        return bare

    def _acts_on_a_name(self, word: int) -> bool:
        syntax = self._syntax
        if syntax.relation[word] not in ACTIVE_SUBJECTS or self._candidates.words.base[word] in self._written_small:
            return False
        return any(syntax.pos[at] == Pos.PROPN for at in syntax.sentence_of(word) if at != word)

    def _runs(self) -> Iterator[tuple[int, int]]:
        syntax, end = self._syntax, 0
        for start in self._firsts:
            if start >= end:
                end, stop = start + 1, syntax.sentence_of(start).stop
                while end < stop and (step := self._continuation(start, end, stop)):
                    end += step
                yield start, end

    def _continuation(self, start: int, word: int, stop: int) -> int:
        """How many words from this one on go on with the name."""
        syntax, suffixes = self._syntax, self._language.company_suffixes
        if self._in_name[word]:
            ended = syntax.plain[word - 1] in suffixes and word - start > 1
            another = self._opens_name[word] and self._recognised[word - 1]
            return int(syntax.plain[word] in suffixes or not (ended or another))
        if syntax.form[word] == "," and word + 1 < stop:
            return 2 * (syntax.plain[word + 1] in suffixes and self._in_name[word + 1])
        after = word
        while after < stop and syntax.plain[after] in self._cues.name_particles and not self._in_name[after]:
            after += 1
        if after in (word, stop) or not self._in_name[after]:
            return 0
        as_one = all(self._recognised[at] and not self._opens_name[at] for at in range(word, after + 1))
        if syntax.plain[word] in self._cues.conjunctions:
            as_one &= syntax.plain[word - 1] not in suffixes and not syntax.form[word - 1].isupper()
        is_firm = syntax.form[word] == "&" or syntax.plain[after] in suffixes  # "Smith and Co"
        return after + 1 - word if as_one or is_firm else 0

    def _mention(self, start: int, end: int) -> Mention | None:
        syntax, suffixes = self._syntax, self._language.company_suffixes
        title = syntax.before(start) if syntax.before(start) and self._is_title(start - 1) else ""
        last_title = next((at for at in range(end - 1, start - 1, -1) if self._is_title(at)), None)
        has_suffix = end - start > 1 and syntax.plain[end - 1] in suffixes
        if last_title is not None and not has_suffix:
            if last_title == end - 1 or not self._in_name[last_title + 1]:  # an office, not its holder
                return None
            if last_title == start or self._recognised[last_title + 1] != self._recognised[start]:
                title, start = syntax.plain[last_title], last_title + 1
        if not has_suffix and (given_name := self._after_office(start, end)):
            start = given_name
        if end - start > _MOST_WORDS or self._is_not_a_name(start, end):
            return None
        text = syntax.corpus.text(start, end)
        head = next((at for at in range(end - 1, start - 1, -1) if not start <= syntax.head[at] < end), end - 1)
        candidate, is_acronym = self._candidate_at.get((start, end), (-1, False))
        long_form = text
        if is_acronym:
            long_form = syntax.corpus.text(self._candidates.start[candidate], self._candidates.end[candidate])
        is_certain = bool(has_suffix or title) or self._shows_a_name(start, end, head, candidate)
        key = name_key(long_form, suffixes)
        if has_suffix and is_place_name(key, self._language.code):  # "Nevada Inc" is not Nevada
            key = name_key(long_form, frozenset())
        return Mention(start, end, head, text, key, title, has_suffix, is_acronym, is_certain)

    def _is_title(self, word: int) -> bool:
        form = self._syntax.form[word]
        return self._syntax.plain[word] in self._titles and (len(form.rstrip(".")) == 1 or not form.isupper())

    def _after_office(self, start: int, end: int) -> int | None:
        """Where a person's name starts after an ordinary word, as in "Treasurer Rodney Chase"."""
        syntax = self._syntax
        for word in range(start + 1, end - 1):
            if self._common[word - 1] and syntax.plain[word - 1] not in given_names():
                if self._opens_name[word] and self._recognised[word] == EntityType.PERSON:
                    return word
                senses = self._lexicon.senses(syntax.plain[word - 1])[:1] if syntax.plain[word] in given_names() else []
                if ROOTS["person"] in map(root_above, senses):
                    return word
        return None

    def _is_not_a_name(self, start: int, end: int) -> bool:
        syntax, words = self._syntax, self._syntax.plain[start:end]
        if words[0] in self._cues.references or words[-1] in self._cues.references:
            return True
        if self._language.company_suffixes.issuperset(words):
            return True
        if len(words) > 1:
            return all(len(syntax.plain[at]) < 3 and "." in syntax.form[at] for at in range(start, end))
        return syntax.pos[start] == Pos.ADJ or self._is_only_a_word(syntax.form[start], words[0], syntax.lemma[start])

    def _is_symbol_date_or_nationality(self, form: str, plain: str, lemma: str) -> bool:
        if self._is_unit(form) or _SYMBOL.fullmatch(form) or plain in self._calendar_words:
            return True
        adjectives = self._lexicon.senses(lemma.removesuffix("s"), "a")[:1]
        is_listed = any(self._lexicon.wordnet.synset(sense).lemmas[0].istitle() for sense in adjectives)
        return is_listed and not is_place_name((plain,), self._language.code)

    def _shows_a_name(self, start: int, end: int, head: int, candidate: int) -> bool:
        syntax, words = self._syntax, range(start, end)
        if syntax.before(start) in self._language.indefinite_articles and syntax.head[start - 1] == head:
            return False
        if len(words) == 1 and not self._case_tells[start] and syntax.form[start].istitle():
            is_given_name = syntax.pos[start] == Pos.PROPN and syntax.plain[start] in given_names()
            if not syntax.is_plural[start] and (is_given_name or self._acts_on_a_name(start)):
                return True
        if candidate < 0:
            return any(self._case_tells[at] and (self._recognised[at] or not self._common[at]) for at in words)
        is_telling = len(words) > 1 or self._case_tells[start] or not self._common[start]
        return bool(self._candidates.is_name[candidate]) and is_telling and self._is_in_prose(start, end)

    def _is_in_prose(self, start: int, end: int) -> bool:
        """A headline in capitals makes a name of anything."""
        syntax = self._syntax
        return any(syntax.form[at].islower() for at in syntax.sentence_of(start)) or not syntax.form[end - 1].isupper()
