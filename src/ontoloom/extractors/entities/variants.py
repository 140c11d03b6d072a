"""Which mentions name the same individual. A wrong merge is worse than none, so a rival blocks one."""

from collections import defaultdict
from collections.abc import Sequence

from ontoloom.extractors.analysis import EntityType
from ontoloom.extractors.entities.mentions import Key, Mention, is_place_name
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.syntax import Syntax
from ontoloom.extractors.terms.words import Words

_RARE = 2.5  # on Zipf's scale: a word that few people or firms can be called by
_EVERYDAY = 4.7
_SHORTEST_INITIALISM = 3


class Variants:
    """Like spellings are one name throughout the corpus. A short form joins a long one within their document."""

    def __init__(self, mentions: Sequence[Mention], syntax: Syntax, words: Words) -> None:
        self._syntax, self._words, self._cues = syntax, words, cues(words.language.code)
        self._by_key: defaultdict[Key, list[Mention]] = defaultdict(list)
        self._by_document: defaultdict[int, defaultdict[Key, list[Mention]]] = defaultdict(lambda: defaultdict(list))
        for mention in mentions:
            self._by_key[mention.key].append(mention)
            self._by_document[syntax.document(mention.start)][mention.key].append(mention)
        self._types = {key: self._likely_type(its) for key, its in self._by_key.items()}

    def groups(self) -> dict[Key, list[Mention]]:
        """Each individual's mentions, in the order of the text, under the key of its fullest name."""
        everywhere = self._index(list(self._by_key))
        groups: defaultdict[Key, list[Mention]] = defaultdict(list)
        for names in self._by_document.values():
            here = self._index(list(names))
            for key, mentions in names.items():
                longer = self._longer_forms(key, here)
                if not longer and len(key) == 1 and self._is_distinctive(key[0]):
                    longer = self._longer_forms(key, everywhere)
                target = key
                if len(longer) == 1 and not self._are_told_apart(mentions, names.get(longer[0], [])):
                    target = longer[0]
                groups[target] += mentions
        return {key: sorted(mentions, key=lambda mention: mention.start) for key, mentions in groups.items()}

    def _likely_type(self, mentions: list[Mention]) -> EntityType:
        if any(mention.has_suffix for mention in mentions):
            return EntityType.ORGANIZATION
        if any(mention.title for mention in mentions):
            return EntityType.PERSON
        votes = [self._syntax.corpus.entity[mention.head] for mention in mentions[:20]]
        return EntityType(max(sorted(set(votes), reverse=True), key=votes.count))

    def _index(self, keys: list[Key]) -> dict[str, list[Key]]:
        """The names of several words, by what they may be shortened to."""
        index: defaultdict[str, list[Key]] = defaultdict(list)
        for key in keys:
            if len(key) > 1:
                for handle in dict.fromkeys((key[0], key[-1], self._initials(key))):
                    index[handle].append(key)
        return index

    def _initials(self, key: Key) -> str:
        return "".join(word[0] for word in key if word not in self._cues.name_particles)

    def _longer_forms(self, short: Key, index: dict[str, list[Key]]) -> list[Key]:
        """Every name that this one could be short for, or none unless one of them is a safe match."""
        near = dict.fromkeys([*index.get(short[0], ()), *index.get(short[-1], ())])
        rivals = [key for key in near if key != short and self._could_shorten(short, key)]
        fullest = [key for key in rivals if not any(key != other and self._is_safe(key, other) for other in rivals)]
        return fullest if any(self._is_safe(short, key) for key in fullest) else []

    def _could_shorten(self, short: Key, long: Key) -> bool:
        return long[: len(short)] == short or _is_same_person(short, long) or self._is_initialism(short, long)

    def _is_safe(self, short: Key, long: Key) -> bool:
        short_type, long_type = self._types[short], self._types[long]
        if self._is_initialism(short, long):
            return long_type != EntityType.PERSON
        if any(mention.has_suffix for mention in self._by_key[short]):
            return False
        is_titled = any(mention.title for mention in self._by_key[short])
        if long_type == EntityType.PERSON and _is_same_person(short, long):
            return is_titled or not self._is_place(short)
        if long_type == EntityType.ORGANIZATION and long[: len(short)] == short and len(short) < len(long):
            rest = long[len(short) :]
            is_company = any(mention.has_suffix for mention in self._by_key[long])
            is_plain = len(rest) <= 2 and (is_company or self._is_distinctive(short[0]))
            is_plain &= len(short) > 1 or self._words.zipf(short[0]) < _EVERYDAY
            is_other = is_titled or short_type == EntityType.PLACE or self._is_place(short)
            return is_plain and not is_other and rest[0] not in self._cues.name_particles and self._leads(long, short)
        return False

    def _leads(self, long: Key, short: Key) -> bool:
        """A writer gives the full name first. A longer name that comes later is a subsidiary or a product."""
        document = self._syntax.document(self._by_key[long][0].start)
        rivals = self._by_document[document].get(short, [])
        prose = [mention for mention in rivals if mention.is_certain]
        return not prose or self._by_key[long][0].start < prose[0].start

    def _is_initialism(self, short: Key, long: Key) -> bool:
        is_spelt = len(short) == 1 and len(short[0]) >= _SHORTEST_INITIALISM and short[0] == self._initials(long)
        return is_spelt and all(mention.text.isupper() for mention in self._by_key[short])

    def _is_place(self, key: Key) -> bool:
        return is_place_name(key, self._words.language.code)

    def _is_distinctive(self, word: str) -> bool:
        return len(word) > 4 and self._words.zipf(word) < _RARE

    def _are_told_apart(self, short: list[Mention], long: list[Mention]) -> bool:
        """Mr and Mrs Smith are two, and so are Smith and John Smith when "and" joins them."""
        titles = {mention.title for mention in (*short, *long)}
        if titles & self._cues.male_titles and titles & self._cues.female_titles:
            return True
        heads = {mention.head for mention in short}, {mention.head for mention in long}
        return any(
            not theirs.isdisjoint(self._syntax.coordinated(head))
            for own, theirs in (heads, heads[::-1])
            for head in own
        )


def _is_same_person(short: Key, long: Key) -> bool:
    """The surname alone, or with the first name or its initial and no middle name that the long form lacks."""
    if short[-1] != long[-1] or len(short) > len(long) or short == long:
        return False
    given = zip(short[:-1], long[:-1], strict=False)
    return all(one == other or (len(one) == 1 and other.startswith(one)) for one, other in given)
