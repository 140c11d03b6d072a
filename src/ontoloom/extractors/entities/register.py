"""The corpus's entities, and which of them each word names."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ontoloom.extractors.entities.kinds import Kinds, Link, Typing
from ontoloom.extractors.entities.mentions import Key, Mention, MentionFinder, name_key
from ontoloom.extractors.entities.variants import Variants
from ontoloom.extractors.roots import Root
from ontoloom.extractors.syntax import Syntax
from ontoloom.extractors.terms import Term, Terminology

_SENTENCES_OF_EVIDENCE = 3


@dataclass(frozen=True, eq=False)
class Entity:
    label: str
    language: str
    identity: str
    """Its fullest name, without what comes and goes: case, punctuation and "Ltd"."""
    alternatives: tuple[str, ...]
    frequency: int
    confidence: float
    sentences: tuple[int, ...]
    typing: Typing | None = None
    link: Link | None = None
    nouns: frozenset[str] = frozenset()
    """What it can be called after "the": the head of its name, and the noun of an apposition."""

    @property
    def kind(self) -> Root | None:
        return self.typing.kind if self.typing else None


class Entities:
    def __init__(self, terminology: Terminology, syntax: Syntax) -> None:
        self._syntax, self._language = syntax, terminology.corpus.language
        self._terminology = terminology
        groups = Variants(MentionFinder(terminology, syntax).find(), syntax, terminology.candidates.words).groups()
        self.kinds = Kinds(terminology, syntax, groups)
        self.all: list[Entity] = []
        self.mentions: list[tuple[Entity, Mention]] = []
        self._by_key: dict[Key, Entity] = {}
        for keys in self._synonyms(groups):
            mentions = sorted((mention for key in keys for mention in groups[key]), key=lambda mention: mention.start)
            self.all.append(entity := self._describe(keys[0], mentions))
            self._by_key |= dict.fromkeys(keys, entity)
            self.mentions += [(entity, mention) for mention in mentions]
        self._at = {word: found for found in self.mentions for word in range(found[1].start, found[1].end)}
        self._called: defaultdict[tuple[int, str], set[Entity]] = defaultdict(set)
        bearers: defaultdict[Key, set[Entity]] = defaultdict(set)
        for entity, mention in self.mentions:
            bearers[mention.key].add(entity)
            for noun in entity.nouns:
                self._called[syntax.document(mention.start), noun].add(entity)
        self._by_key = {key: next(iter(its)) for key, its in bearers.items() if len(its) == 1} | self._by_key

    def at(self, word: int) -> Entity | None:
        """The entity whose name holds this word."""
        found = self._at.get(word)
        return found[0] if found else None

    def called(self, noun: str, document: int) -> set[Entity]:
        """The entities of a document that this common noun describes."""
        return self._called.get((document, noun), set())

    def mention_at(self, word: int) -> Mention | None:
        found = self._at.get(word)
        return found[1] if found else None

    def named(self, term: Term) -> Entity:
        """The entity of a name in the terminology. A name that several bear, such as a surname, stands for itself."""
        key = name_key(term.label, self._language.company_suffixes)
        if key not in self._by_key and (entity := self._overlapping(term)):
            return entity
        if key not in self._by_key:
            confidence = max(term.confidence, 0.5)
            self._by_key[key] = Entity(
                term.label, term.language, term.identity, term.alternatives, term.frequency, confidence, term.sentences
            )
        return self._by_key[key]

    def _overlapping(self, term: Term) -> Entity | None:
        """The one entity at every use of a name that was cut differently here, as when it keeps its title."""
        mentions = self._terminology.candidates.mentions
        found = {self.at(end - 1) for end in mentions.end[mentions.of(term.candidate)].tolist()}
        return found.pop() if len(found) == 1 else None

    def _synonyms(self, groups: dict[Key, list[Mention]]) -> list[list[Key]]:
        """Names with one WordNet entry are one, as "U.S." and "United States" are. The fullest comes first."""
        synonyms: defaultdict[str | Key, list[Key]] = defaultdict(list)
        for key in groups:
            link = self.kinds.link(key)
            synonyms[link.synset if link else key].append(key)
        return [
            sorted(keys, key=lambda key: (len("".join(key)) < 4, -len(groups[key]), key)) for keys in synonyms.values()
        ]

    def _describe(self, key: Key, mentions: list[Mention]) -> Entity:
        spellings = Counter(mention.text for mention in mentions)
        in_full = [one.text for one in mentions if one.key == key and not one.is_acronym] or list(spellings)
        label = min(set(in_full), key=lambda text: (text.isupper(), -spellings[text], -len(text), text))
        others = {text.lower(): text for text in sorted(spellings) if text.lower() != label.lower()}
        telling = sorted(mentions, key=lambda mention: not (mention.is_certain and mention.key == key))
        sentences = dict.fromkeys(self._syntax.sentence[mention.start] for mention in telling)
        typing = self.kinds.typing(key)
        return Entity(
            label=label,
            language=self._language.code,
            identity=" ".join(key),
            alternatives=tuple(others.values()),
            frequency=len(mentions),
            confidence=0.9 if typing else 0.7,
            sentences=tuple(sentences)[:_SENTENCES_OF_EVIDENCE],
            typing=typing,
            link=self.kinds.link(key),
            nouns=self.kinds.nouns(key) if typing else frozenset(),
        )
