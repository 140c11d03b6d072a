"""WordNet 3.0, read straight from its database files (wndb(5)), and other languages' words from OMW.

General-purpose readers take seconds to start, in every worker; this one looks up only what is asked for.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ontoloom.extractors import resources

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_MARKER = re.compile(r"\(\w+\)$")  # where an adjective may stand
GROUPS = 14
"""The lexicographer file of organisations and other groups."""


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    """Offset and part of speech, as in `02084071-n`. Satellite adjectives count as `a`."""
    lexicographer_file: int
    lemmas: tuple[str, ...]
    definition: str
    pointers: tuple[tuple[str, str], ...]
    """(symbol, synset id), with the symbols of wninput(5)."""
    hypernyms: tuple[str, ...]
    is_instance: bool

    def related(self, *symbols: str) -> list[str]:
        return [target for symbol, target in self.pointers if symbol in symbols]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synset = cache(self._read_synset)
        self.ancestors = cache(self._find_ancestors)
        self._data = cache(lambda pos: (folder / f"data.{_FILES[pos]}").read_bytes())
        self._index = cache(self._read_index)
        self.irregular = cache(self._read_irregular)

    def senses(self, lemma: str, pos: str) -> list[str]:
        """The synsets of an English lemma, commonest first."""
        lines, start = self._index(pos), lemma.lower().replace(" ", "_") + " "
        at = bisect_left(lines, start)
        if not lemma or at == len(lines) or not lines[at].startswith(start):
            return []
        fields = lines[at].split()
        return [f"{offset}-{pos}" for offset in fields[-int(fields[2]) :]]

    def abbreviated_kinds(self, acronym: str) -> list[str]:
        """The senses of "PVC" or "AIDS". None if it may also name an individual or a group, or is too short to tell."""
        synsets = [synset for synset in map(self.synset, self.senses(acronym, "n")) if acronym in synset.lemmas]
        may_be_a_name = any(synset.is_instance or synset.lexicographer_file == GROUPS for synset in synsets)
        return [] if may_be_a_name or len(acronym) < 3 else [synset.id for synset in synsets]

    def _read_index(self, pos: str) -> list[str]:
        """Its lines are in order, after those of the licence, which begin with a space."""
        return (self.folder / f"index.{_FILES[pos]}").read_text(encoding="utf-8").splitlines()

    def _read_irregular(self, pos: str) -> dict[str, str]:
        """The base form of each irregular inflection."""
        lines = (self.folder / f"{_FILES[pos]}.exc").read_text(encoding="utf-8").splitlines()
        return {fields[0]: fields[1] for fields in map(str.split, lines)}

    def _read_synset(self, synset_id: str) -> Synset:
        data, offset = self._data(synset_id[-1]), int(synset_id[:8])
        head, _, gloss = data[offset : data.index(b"\n", offset)].decode().partition("|")
        fields = head.split()
        after_words = 4 + 2 * int(fields[3], 16)
        places = range(after_words + 1, after_words + 1 + 4 * int(fields[after_words]), 4)
        pointers = tuple([(fields[at], f"{fields[at + 1]}-{fields[at + 2].replace('s', 'a')}") for at in places])
        return Synset(
            id=synset_id,
            lexicographer_file=int(fields[1]),
            lemmas=tuple([_MARKER.sub("", word).replace("_", " ") for word in fields[4:after_words:2]]),
            definition=gloss.split('"')[0].strip(" ;:"),
            pointers=pointers,
            hypernyms=tuple([target for symbol, target in pointers if symbol[0] == "@"]),
            is_instance=" @i " in head,
        )

    def _find_ancestors(self, synset_id: str) -> tuple[str, ...]:
        """The synset itself and its hypernyms, nearest first."""
        found = [synset_id]
        for synset in found:
            found += [parent for parent in self.synset(synset).hypernyms if parent not in found]
        return tuple(found)


class Lexicon:
    """The words of one language, each with its WordNet synsets."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.wordnet = wordnet()

    @property
    def ranked(self) -> bool:
        """Whether `senses` lists the commonest sense first. OMW gives no order."""
        return self.language == "en"

    def senses(self, lemma: str, pos: str = "n") -> list[str]:
        if self.language == "en":
            return self.wordnet.senses(lemma, pos)
        return self._translations.get((lemma.lower(), pos), [])

    @cached_property
    def _translations(self) -> dict[tuple[str, str], list[str]]:
        senses: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for line in resources.require(f"omw-{self.language}").read_text(encoding="utf-8").splitlines():
            synset, kind, lemma = [*line.split("\t"), "", ""][:3]
            if kind.endswith("lemma") and not line.startswith("#"):
                synset = synset.replace("-s", "-a")
                known = senses[lemma.lower().replace("_", " "), synset[-1]]
                if synset not in known:
                    known.append(synset)
        return dict(senses)


@cache
def wordnet() -> WordNet:
    return WordNet(resources.require("wordnet"))


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
