"""What kind of thing a name names, and its WordNet entry. No type is better than a wrong one."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ontoloom.extractors.analysis import EntityType, Pos
from ontoloom.extractors.entities.given_names import given_names
from ontoloom.extractors.entities.mentions import Key, Mention
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.roots import ROOTS, Root, root_above
from ontoloom.extractors.sense_votes import vote_on_senses
from ontoloom.extractors.syntax import ACTIVE_SUBJECTS, APPOSITIONS, SUBJECTS, Syntax
from ontoloom.extractors.terms import Terminology
from ontoloom.extractors.wordnet import GROUPS

PERSON, ORGANIZATION, PLACE = ROOTS["person"], ROOTS["organization"], ROOTS["place"]
_RECOGNISED = {EntityType.PERSON: PERSON, EntityType.ORGANIZATION: ORGANIZATION, EntityType.PLACE: PLACE}
_TEXTS = {ROOTS[name] for name in ("document", "rule or law")}
_NAMEABLE = {
    PERSON,
    ORGANIZATION,
    PLACE,
    *_TEXTS,
    *(ROOTS[name] for name in ("built structure", "vehicle", "software")),
}
_LEAST_AGREEMENT = 0.7
_LEAST_PROBABILITY = 0.7
_MENTIONS_READ = 30
_EVERYDAY = 5.0  # on Zipf's scale
_COUNTRY = "08544813-n"
_VERBS_OF_AGENTS = frozenset({31, 32, 33, 37, 40, 41})
"""WordNet's lexicographer files: cognition, communication, competition, emotion, possession and social life."""


@dataclass(frozen=True, slots=True)
class Typing:
    kind: Root
    method: str
    confidence: float
    sentence: int


@dataclass(frozen=True, slots=True)
class Link:
    synset: str
    confidence: float


class Kinds:
    def __init__(self, terminology: Terminology, syntax: Syntax, groups: Mapping[Key, list[Mention]]) -> None:
        self._syntax, self._words = syntax, terminology.candidates.words
        self._lexicon, self._cues = self._words.lexicon, cues(syntax.corpus.language.code)
        self._groups = {key: mentions[:_MENTIONS_READ] for key, mentions in groups.items()}
        self._own_nouns = {key: self._own_noun(key, mentions) for key, mentions in self._groups.items()}
        self._descriptions = {key: self._description(mentions) for key, mentions in self._groups.items()}
        nouns = [at for at in (*self._own_nouns.values(), *self._descriptions.values()) if at is not None]
        self._noun_senses = vote_on_senses(syntax.corpus, {at: (self._common_senses(at), [at]) for at in nouns})
        entries = {key: (self._entries(key, its), [one.head for one in its]) for key, its in self._groups.items()}
        self._name_senses = vote_on_senses(syntax.corpus, entries)
        self.link, self.typing = cache(self._link), cache(self._typing)
        self._usual_root, self._is_verb_of_agents = cache(self._first_root), cache(self._first_sense_needs_an_agent)

    def nouns(self, key: Key) -> frozenset[str]:
        """The common nouns that say what a name names."""
        typing = self.typing(key)
        nouns = (at for at in (self._own_nouns[key], self._descriptions[key]) if at is not None)
        return frozenset(
            self._syntax.lemma[noun]
            for noun in nouns
            if typing and typing.kind is not PERSON and typing.kind in map(root_above, self._noun_senses.get(noun, ()))
        )

    def is_person(self, noun: int) -> bool:
        return self._usual_root(self._syntax.lemma[noun]) is PERSON

    def is_organization(self, noun: int) -> bool:
        lemma = self._syntax.lemma[noun]
        return lemma in self._cues.companies or self._usual_root(lemma) in (ORGANIZATION, ROOTS["group"])

    def _first_root(self, noun: str) -> Root | None:
        return next(map(root_above, self._lexicon.senses(noun)), None)

    def _link(self, key: Key) -> Link | None:
        mentions, senses = self._groups[key], self._name_senses.get(key)
        if not senses or any(mention.has_suffix for mention in mentions):
            return None
        synset, probability = next(iter(senses.items()))
        root, recognised = root_above(synset), self._recognised(mentions)[0]
        if root is PERSON:  # most people who share a famous name are someone else
            fits = len(key) > 1 and self._shares_words(synset, key)
        elif any(mention.title for mention in mentions):
            fits = False
        elif mentions[0].text.isupper() and len(key) == 1:
            fits = recognised in (root, PLACE) and (len(key[0]) > 2 or len(mentions) > 1 or "." in mentions[0].text)
        else:
            is_a_word = self._words.is_common[self._words.base[mentions[0].start]]
            fits = len(key) > 1 or recognised is PLACE or (recognised is None and root is PLACE and not is_a_word)
        return Link(synset, probability) if fits and probability >= _LEAST_PROBABILITY else None

    def _shares_words(self, synset: str, key: Key) -> bool:
        """Whether a sentence that mentions the name has a telling word of the entry's definition."""
        definition = self._lexicon.wordnet.synset(synset).definition.lower()
        telling = {word for word in re.findall(r"\w{5,}", definition) if self._words.zipf(word) < _EVERYDAY} - set(key)
        sentences = (self._syntax.sentence_of(mention.start) for mention in self._groups[key])
        return any(self._syntax.lemma[word] in telling for sentence in sentences for word in sentence)

    def _typing(self, key: Key) -> Typing | None:
        """By the surest evidence that there is."""
        mentions, sentence_of = self._groups[key], self._syntax.sentence
        for mention in mentions:
            if mention.has_suffix:
                return Typing(ORGANIZATION, "legal form", 0.95, sentence_of[mention.start])
        for mention in mentions:
            if mention.title:
                return Typing(PERSON, "title", 0.95, sentence_of[mention.start])
        recognised, agreement = self._recognised(mentions)
        if (link := self.link(key)) and (kind := self._nameable(link.synset, recognised)):
            return Typing(kind, "wordnet", 0.95 * link.confidence, sentence_of[mentions[0].start])
        for method, noun in (("apposition", self._descriptions[key]), ("head noun", self._own_nouns[key])):
            if noun is not None and (found := self._kind_of_noun(noun, recognised, in_name=method == "head noun")):
                return Typing(found[0], method, found[1], sentence_of[noun])
        for mention in mentions:
            if kind := self._shown_by_use(mention, recognised):
                return Typing(kind, "usage", 0.8, sentence_of[mention.start])
        witnesses = [mention for mention in mentions if recognised and self._bears_out(mention, recognised)]
        if recognised and len(witnesses) > mentions[0].text.isupper():  # an acronym may be anything
            return Typing(recognised, "recogniser", 0.8 * agreement, sentence_of[witnesses[0].start])
        return None

    def needs_an_agent(self, verb: int) -> bool:
        """Whether it is what people and organisations do: buying, saying, deciding."""
        return self._syntax.pos[verb] == Pos.VERB and self._is_verb_of_agents(self._syntax.lemma[verb])

    def _first_sense_needs_an_agent(self, verb: str) -> bool:
        senses = map(self._lexicon.wordnet.synset, self._lexicon.senses(verb, "v")[:1])
        return any(sense.lexicographer_file in _VERBS_OF_AGENTS for sense in senses)

    def _shown_by_use(self, mention: Mention, recognised: Root | None) -> Root | None:
        """A subject that "said he would", that is "the company" in the next sentence, or that trades under a noun."""
        syntax, verb = self._syntax, self._syntax.head[mention.head]
        if syntax.relation[mention.head] not in ACTIVE_SUBJECTS or recognised is PLACE or not mention.is_certain:
            return None
        clause = syntax.child(verb, frozenset({"ccomp"})) if self.needs_an_agent(verb) else None
        echo = None if clause is None else syntax.child(clause, ACTIVE_SUBJECTS)
        if echo is not None and syntax.plain[echo] in self._cues.personal_pronouns:
            return PERSON
        has_a_noun = len(mention.key) > 1 and self._ends_in_a_noun(mention)
        acts = any(map(self.needs_an_agent, syntax.coordinated(verb)))
        if has_a_noun and acts and not self._follows_an_article(mention):
            return ORGANIZATION
        after = syntax.sentence_of(verb).stop + 1
        is_restated = after < len(syntax.form) and syntax.relation[after] in SUBJECTS and self._is_the_company(after)
        is_main = syntax.head[verb] == verb and syntax.document(min(after, len(syntax.form) - 1)) == syntax.document(
            verb
        )
        return ORGANIZATION if is_restated and is_main and (has_a_noun or recognised is not PERSON) else None

    def _is_the_company(self, noun: int) -> bool:
        is_definite = self._syntax.before(noun) in self._cues.definite_articles
        return is_definite and self._syntax.plain[noun] in self._cues.companies

    def _follows_an_article(self, mention: Mention) -> bool:
        return self._syntax.before(mention.start) in self._cues.definite_articles

    def _ends_in_a_noun(self, mention: Mention) -> bool:
        """In an ordinary one that is no likely surname: "Steel", but not "Baker"."""
        lemma = self._words.vocabulary[self._words.base[mention.end - 1]]
        senses = self._lexicon.senses(lemma) or self._lexicon.senses(lemma.removesuffix("s"))
        is_plain = bool(senses) and all(self._lexicon.wordnet.synset(sense).lemmas[0].islower() for sense in senses[:1])
        return is_plain and not any(root_above(sense) is PERSON for sense in senses)

    def _recognised(self, mentions: Sequence[Mention]) -> tuple[Root | None, float]:
        entity = self._syntax.corpus.entity
        votes = Counter(int(entity[mention.head]) for mention in mentions if mention.is_certain)
        unseen = votes.pop(EntityType.NONE, 0)
        if not votes:
            return None, 0.0
        kind, count = votes.most_common(1)[0]
        agreement = count / (votes.total() + unseen / 2)
        return _RECOGNISED.get(EntityType(kind)) if agreement >= _LEAST_AGREEMENT else None, agreement

    def _bears_out(self, mention: Mention, kind: Root) -> bool:
        """The recogniser guesses wildly at technical words, so the name must also behave like one of that kind."""
        syntax = self._syntax
        acts = syntax.relation[mention.head] in ACTIVE_SUBJECTS and self.needs_an_agent(syntax.head[mention.head])
        if kind is ORGANIZATION:
            return acts and not (len(mention.key) <= 2 and mention.key[0] in given_names())
        if any(word.isupper() and len(word.replace(".", "")) > 2 for word in mention.text.split()):
            return False
        if kind is PLACE:
            return not acts and syntax.before(mention.start) in self._cues.locatives
        if len(mention.key) == 1:
            return mention.key[0] in given_names() and not self._follows_an_article(mention)
        if self._follows_an_article(mention) or self._ends_in_a_noun(mention) or len(mention.key) > 3:
            return False
        has_initial = len(mention.key[0]) <= 2 and "." in syntax.form[mention.start]
        is_ordinary = self._words.is_common[self._words.base[mention.end - 1]]
        return has_initial or mention.key[0] in given_names() or (acts and not is_ordinary)

    def _entries(self, key: Key, mentions: Sequence[Mention]) -> list[str]:
        """WordNet's entries for a name. It files most organisations as classes, but with their capitals."""
        wordnet = self._lexicon.wordnet
        spellings = dict.fromkeys(mention.text for mention in mentions if len(mention.key) == len(key))
        synsets = [wordnet.synset(sense) for text in spellings for sense in self._lexicon.senses(text)]
        named = [
            synset
            for synset in dict.fromkeys(synsets)
            if synset.is_instance or (synset.lexicographer_file == GROUPS and synset.lemmas[0][0].isupper())
        ]
        countries = [synset for synset in named if _COUNTRY in wordnet.ancestors(synset.id)]
        if countries:  # rather than the islands or the river that it is called after
            named = [synset for synset in named if synset.lexicographer_file == countries[0].lexicographer_file]
        return [synset.id for synset in named]

    def _nameable(self, synset: str, recognised: Root | None) -> Root | None:
        """WordNet has a country as a state and a university as its buildings; the text shows which is meant."""
        root = root_above(synset)
        if root is not PERSON and (recognised is PLACE or (recognised is ORGANIZATION and root is not PLACE)):
            return recognised
        return root if root in _NAMEABLE else None

    def _own_noun(self, key: Key, mentions: Sequence[Mention]) -> int | None:
        """The noun that heads a name of several words: "Bank" in "Bank of Japan" and in "World Bank"."""
        full = next((one for one in mentions if one.key == key and not one.is_acronym), None)
        if full is None or full.end - full.start < 2 or full.text.isupper():
            return None
        noun = full.start
        if self._words.language.head_last:
            breaks = self._cues.name_particles - self._cues.conjunctions - {"&"}
            noun = (
                next((at for at in range(full.start + 1, full.end) if self._syntax.plain[at] in breaks), full.end) - 1
            )
        return noun

    def _description(self, mentions: Sequence[Mention]) -> int | None:
        """The noun in "Acme, a maker of cables" or "the insurer Acme"."""
        syntax, language = self._syntax, self._words.language
        articles = language.indefinite_articles | self._cues.definite_articles
        for mention in mentions:
            noun = syntax.child(mention.head, APPOSITIONS)
            if noun is not None and syntax.pos[noun] == Pos.NOUN and noun > mention.end:
                start, _ = syntax.noun_phrase(noun)
                if start == mention.end + 1 and syntax.form[mention.end] == "," and syntax.plain[start] in articles:
                    return noun
            noun = syntax.head[mention.head]
            is_common_noun = syntax.pos[noun] == Pos.NOUN and syntax.form[noun].islower() and not syntax.is_plural[noun]
            if syntax.relation[mention.head] in APPOSITIONS and noun == mention.start - 1 and is_common_noun:
                return noun
        return None

    def _common_senses(self, noun: int) -> list[str]:
        senses = map(self._lexicon.wordnet.synset, self._lexicon.senses(self._syntax.lemma[noun]))
        return [sense.id for sense in senses if any(map(str.islower, sense.lemmas)) and not sense.is_instance]

    def _kind_of_noun(self, noun: int, recognised: Root | None, *, in_name: bool) -> tuple[Root, float] | None:
        if self._syntax.lemma[noun] in self._cues.companies and recognised is not PERSON:
            return ORGANIZATION, 0.9
        shares: defaultdict[Root, float] = defaultdict(float)
        for synset, probability in self._noun_senses.get(noun, {}).items():
            root = root_above(synset)
            shares[ORGANIZATION if root is ROOTS["group"] and recognised is ORGANIZATION else root] += probability
        if not shares or (in_name and recognised is PERSON):  # any noun can be a surname
            return None
        if recognised is not None and shares[recognised] >= 0.2:
            return recognised, 0.9
        kind = max(shares, key=shares.__getitem__)
        # Firms are called makers and owners too, and are named after anything but a document.
        if kind is PERSON or (in_name and recognised is not None and kind not in _TEXTS):
            return None
        return (kind, 0.85 * shares[kind]) if kind in _NAMEABLE and shares[kind] >= _LEAST_PROBABILITY else None
