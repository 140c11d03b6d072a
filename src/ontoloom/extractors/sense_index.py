"""What WordNet has beyond what a build reads: sense keys and counts (senseidx(5)), examples and base forms."""

import re
from collections import Counter
from functools import cache, cached_property

from ontoloom.errors import UsageError
from ontoloom.extractors.wordnet import lexicon, wordnet

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

_OFFSET = re.compile(r"(?:wn:|.*/pwn30/)?(\d{1,8})-([nvasr])")
_NUMBERED = re.compile(r"(.+)[.#]([nvasr])[.#](\d{1,3})")
_KEY = re.compile(r".+%[1-5]:\d\d:.*")
_DETACHMENTS = {  # morphy(7)
    "n": "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y",
    "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}


class SenseIndex:
    def __init__(self) -> None:
        self._lines = (wordnet().folder / "index.sense").read_text(encoding="utf-8").splitlines()
        self.counts: Counter[tuple[str, str]] = Counter()
        """How often WordNet's makers tagged each (lemma, synset) in their texts."""
        self.synset_counts: Counter[str] = Counter()
        self.lemma_counts: Counter[str] = Counter()
        for key, synset, count in (_entry(line) for line in self._lines if not line.endswith(" 0")):
            lemma = key.partition("%")[0].replace("_", " ")
            self.counts[lemma, synset] += count
            self.synset_counts[synset] += count
            self.lemma_counts[lemma] += count

    @cached_property
    def by_key(self) -> dict[str, str]:
        return {key: synset for key, synset, _ in map(_entry, self._lines)}

    @cached_property
    def synsets(self) -> frozenset[str]:
        return frozenset(self.by_key.values())


def _entry(line: str) -> tuple[str, str, int]:
    key, offset, _, count = line.split()
    return key, f"{offset}-{' nvara'[int(key.partition('%')[2][0])]}", int(count)


@cache
def sense_index() -> SenseIndex:
    return SenseIndex()


def ranked_senses(lemma: str, pos: str, language: str) -> list[str]:
    """Commonest first. OMW has no order, so there a synset counts as often as its English words were tagged with it."""
    words = lexicon(language)
    senses = words.senses(lemma, pos)
    return senses if words.ranked else sorted(senses, key=lambda sense: -sense_index().synset_counts[sense])


def base_forms(word: str, pos: str) -> list[str]:
    """The English lemmas that the word is or may be a form of."""
    rules = (rule.split(">") for rule in _DETACHMENTS[pos].split())
    regular = [word.removesuffix(ending) + stem for ending, stem in rules if word.endswith(ending)]
    irregular = wordnet().irregular(pos).get(word)
    forms = dict.fromkeys([word, *([irregular.replace("_", " ")] if irregular else regular)])
    return [form for form in forms if wordnet().senses(form, pos)]


def examples(synset: str) -> list[str]:
    data, offset = _data(synset[-1]), int(synset[:8])
    return re.findall('"([^"]+)"', data[offset : data.index(b"\n", offset)].decode())


@cache
def _data(pos: str) -> bytes:
    return (wordnet().folder / f"data.{PARTS_OF_SPEECH[pos]}").read_bytes()


@cache
def lexicographer_files() -> list[str]:
    return [line.split()[1] for line in (wordnet().folder / "lexnames").read_text(encoding="utf-8").splitlines()]


def synset_name(synset: str) -> str:
    """As in `dog.n.01`: its first lemma, and its rank among that lemma's senses."""
    lemma, pos = wordnet().synset(synset).lemmas[0].lower(), synset[-1]
    return f"{lemma.replace(' ', '_')}.{pos}.{wordnet().senses(lemma, pos).index(synset) + 1:02}"


def named_synset(name: str) -> str | None:
    """The synset written as `02084071-n`, `dog.n.01`, `dog#n#1` or `dog%1:05:00::`. None for any other kind of name."""
    spelt = name.strip().lower()
    if match := _OFFSET.fullmatch(spelt):
        found = list({f"{match[1]:0>8}-{match[2].replace('s', 'a')}"} & sense_index().synsets)
    elif match := _NUMBERED.fullmatch(spelt):
        found = wordnet().senses(match[1], match[2].replace("s", "a"))[int(match[3]) - 1 : int(match[3])]
    elif _KEY.fullmatch(spelt):
        found = list(filter(None, [sense_index().by_key.get(spelt)]))
    else:
        return None
    if not found:
        raise UsageError(f"WordNet 3.0 has no sense {name!r}. `kg wordnet WORD` lists a word's senses.")
    return found[0]
