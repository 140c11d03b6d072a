"""Look-ups in WordNet. A `word` is a word in any inflection, or one sense: `02084071-n`, `dog.n.01` or a sense key.

>>> senses("dogs", pos="noun")[0].name
'dog.n.01'
"""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import product

from kg.settings import checked_language
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.extractors import sense_index as index
from ontoloom.extractors.languages import language
from ontoloom.extractors.sense_index import PARTS_OF_SPEECH, synset_name
from ontoloom.extractors.sense_similarity import MEASURES
from ontoloom.extractors.sense_similarity import similarity as measured
from ontoloom.extractors.wordnet import lexicon, wordnet

__all__ = ["coarse_senses", "paths", "relations", "senses", "similarity"]

_RELATIONS = {  # wninput(5)
    "@": "hypernym",
    "@i": "instance hypernym",
    "~": "hyponym",
    "~i": "instance hyponym",
    "#m": "member holonym",
    "#s": "substance holonym",
    "#p": "part holonym",
    "%m": "member meronym",
    "%s": "substance meronym",
    "%p": "part meronym",
    "!": "antonym",
    "=": "attribute",
    "+": "derivation",
    "*": "entails",
    ">": "causes",
    "^": "also see",
    "$": "verb group",
    "&": "similar to",
    "<": "participle of",
    "\\": "pertains to",
    ";c": "topic",
    "-c": "in this topic",
    ";r": "region",
    "-r": "in this region",
    ";u": "usage",
    "-u": "of this usage",
}


@dataclass(frozen=True)
class Sense:
    synset: str
    name: str
    lexicographer_file: str
    count: int
    """How often WordNet's makers tagged the word with it. For a sense or another language's word: any English word."""
    lemmas: list[str]
    definition: str
    examples: list[str]


@dataclass(frozen=True)
class CoarseSense:
    lexicographer_file: str
    count: int
    synsets: list[str]
    names: list[str]


@dataclass(frozen=True)
class Relation:
    synset: str
    name: str
    relation: str
    target: str
    target_name: str
    definition: str
    """The target's."""


@dataclass(frozen=True)
class Path:
    length: int
    synsets: list[str]
    names: list[str]


@dataclass(frozen=True)
class Similarity:
    measure: str
    score: float
    synset: str
    name: str
    other: str
    other_name: str


def senses(word: str, *, pos: str | None = None, lang: str | None = None) -> list[Sense]:
    """Nouns, verbs, adjectives and adverbs in turn, each commonest first."""
    return [
        Sense(
            synset.id,
            synset_name(synset.id),
            index.lexicographer_files()[synset.lexicographer_file],
            count,
            list(synset.lemmas),
            synset.definition,
            index.examples(synset.id),
        )
        for sense, count in _counted(word, pos, lang).items()
        for synset in [wordnet().synset(sense)]
    ]


def coarse_senses(word: str, *, pos: str | None = None, lang: str | None = None) -> list[CoarseSense]:
    """The senses grouped by lexicographer file, such as `noun.animal`."""
    groups = defaultdict(list)
    for sense in senses(word, pos=pos, lang=lang):
        groups[sense.lexicographer_file].append(sense)
    return [
        CoarseSense(file, sum(one.count for one in its), [one.synset for one in its], [one.name for one in its])
        for file, its in groups.items()
    ]


def relations(word: str, *, pos: str | None = None, lang: str | None = None) -> list[Relation]:
    """A relation between words, such as antonymy, is listed for their synsets."""
    return [
        Relation(sense, synset_name(sense), name, target, synset_name(target), wordnet().synset(target).definition)
        for sense in _counted(word, pos, lang)
        for symbol, name in _RELATIONS.items()
        for target in dict.fromkeys(wordnet().synset(sense).related(symbol))
    ]


def paths(word: str, other: str | None = None, *, pos: str | None = None, lang: str | None = None) -> list[Path]:
    """Every way from each sense up to the top; or the shortest ways to `other`, up to a shared hypernym and down."""
    found = [path for sense in _counted(word, pos, lang) for path in _upwards(sense)]
    if other is not None:
        theirs = [path for sense in _counted(other, pos, lang) for path in _upwards(sense)]
        joined = [
            up[:at] + down[down.index(shared) :: -1]
            for up, down in product(found, theirs)
            for at, shared in enumerate(up)
            if shared in down
        ]
        shortest = min(map(len, joined), default=0)
        found = [path for path in dict.fromkeys(joined) if len(path) == shortest]
    return [Path(len(path) - 1, list(path), list(map(synset_name, path))) for path in found]


def similarity(
    word: str, other: str, *, measure: str | None = None, pos: str | None = None, lang: str | None = None
) -> list[Similarity]:
    """By each measure, or by one: the two senses that are most alike."""
    measures = list(MEASURES) if measure is None else [measure.lower().replace("_", "-")]
    if measures[0] not in MEASURES:
        raise UsageError(f"There is no measure named {measure!r}. Choose from: {', '.join(MEASURES)}.")
    every_pair = list(product(_counted(word, pos, lang), _counted(other, pos, lang)))
    # Depths and counts differ between the two hierarchies, so their scores cannot be ranked together.
    by_pos = ([(one, two) for one, two in every_pair if one[-1] == two[-1] == letter] for letter in "nv")
    if not (pairs := next(filter(None, by_pos), None)):
        raise OntoloomError(f"{word!r} and {other!r} are not both nouns or both verbs. Only those have a hierarchy.")
    found = []
    for name in measures:
        score, one, two = max(((measured(*pair, name), *pair) for pair in pairs), key=lambda scored: scored[0])
        found.append(Similarity(name, round(score, 4), one, synset_name(one), two, synset_name(two)))
    return found


def _upwards(synset: str, below: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
    path = (*below, synset)
    parents = [parent for parent in wordnet().synset(synset).related("@", "@i") if parent not in path]
    return [whole for parent in parents for whole in _upwards(parent, path)] or [path]


def _counted(word: str, pos: str | None, lang: str | None) -> dict[str, int]:
    """The word's synsets, each with its count."""
    code, counts, letters = checked_language(lang) or "en", index.sense_index(), _letters(pos)
    if synset := index.named_synset(word):
        return {synset: counts.synset_counts[synset]}
    typed = " ".join(unicodedata.normalize("NFC", word).lower().replace("_", " ").replace("’", "'").split())
    is_english, found = lexicon(code).ranked, dict[str, int]()
    for spelling in dict.fromkeys((typed, typed.replace("-", " "), typed.replace(" ", "-"))):
        singulars = [spelling.removesuffix(end) + one for end, one in language(code).plurals if spelling.endswith(end)]
        for letter in letters:
            lemmas = index.base_forms(spelling, letter) if is_english else [spelling]
            if not is_english and letter in "na" and not lexicon(code).senses(spelling, letter):
                lemmas = singulars
            for lemma in lemmas:
                for sense in index.ranked_senses(lemma, letter, code):
                    found.setdefault(sense, counts.counts[lemma, sense] if is_english else counts.synset_counts[sense])
        if found:
            return found
    kind = "word" if pos is None else PARTS_OF_SPEECH[letters]
    raise OntoloomError(f"WordNet has no {language(code).name} {kind} {word!r}. Try its base form, or another --lang.")


def _letters(pos: str | None) -> str:
    names = {name: letter for letter, short in PARTS_OF_SPEECH.items() for name in (letter, short)}
    names |= {"adjective": "a", "adverb": "r"}
    if pos is not None and pos.lower() not in names:
        raise UsageError(f"There is no part of speech named {pos!r}. Choose from: noun, verb, adj, adv.")
    return "".join(PARTS_OF_SPEECH) if pos is None else names[pos.lower()]
