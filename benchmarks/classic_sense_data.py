"""Tagged uses for the classic methods: Raganato's sets, Senseval's lexical samples, and pseudo-words."""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from ontoloom.extractors import resources
from ontoloom.extractors.disambiguation.glosses import stem
from ontoloom.extractors.disambiguation.text import Text, Use, Word
from ontoloom.extractors.sense_index import sense_index

_TOKEN = re.compile(r"[A-Za-z]+|\d+|[.,;:?!]")
_INSTANCE = re.compile(r'senseid="(.*?)".*?<context>(.*?)<head>(.*?)</head>(.*?)</context>', re.DOTALL)
_TAGGED = re.compile(r'<wf pos="([^>]*)">(.*?)</wf>')
_TAGS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}


def all_words(gold: Path, name: str) -> list[tuple[str, Use, set[str]]]:
    """Each instance's id, its use and its right synsets. Lemmas and parts of speech are the set's own."""
    folder = gold / "wsd-raganato"
    lines = map(str.split, (folder / f"{name}.gold.key.txt").read_text().splitlines())
    answers = {instance: {sense_index().by_key[key] for key in keys} for instance, *keys in lines}
    root = ElementTree.parse(folder / f"{name}.data.xml").getroot()
    text = Text.of_documents(
        [[Word(one.text, one.get("lemma").replace("_", " "), one.get("pos")) for one in words] for words in document]
        for document in root
    )
    ids = [token.get("id") for token in root.iterfind("*/*/*")]
    return [(instance, text.use(at), answers[instance]) for at, instance in enumerate(ids) if instance]


@cache
def _word(form: str, tag: str = "NN") -> Word:
    """NLTK's corpora have no lemmas, and most have no tags: any word that is not very common is a content word."""
    lemma = stem(form.lower()) if form.isalpha() else ""
    return Word(form, lemma or form.lower(), _TAGS.get(tag[:2], tag) if lemma or tag[:2] not in _TAGS else "X")


@cache
def lexical_sample(lemma: str) -> list[tuple[Use, str]]:
    """Each use of "line", "interest", "serve" or "hard", with its sense. Each context is a document."""
    content = (resources.require_corpora(["senseval"]) / "senseval" / f"{lemma}.pos").read_text(encoding="latin-1")
    contexts, heads, senses, size = [], [], [], 0
    for sense, *parts in _INSTANCE.findall(content):
        before, head, after = ([_word(form, tag) for tag, form in _TAGGED.findall(part)] for part in parts)
        contexts.append([[*before, head[0]._replace(lemma=lemma), *after]])
        heads.append(size + len(before))
        senses.append(sense)
        size += len(contexts[-1][0])
    text = Text.of_documents(contexts)
    return [(Use(text, at, at + 1, lemma, "n"), sense) for at, sense in zip(heads, senses, strict=True)]


def news(pairs: list[tuple[str, str]]) -> tuple[Text, dict[tuple[str, str], list[tuple[Use, str]]]]:
    """Reuters and ABC news with each pair of words made one; and each pair's uses, with the word that each hides."""
    folder = resources.require_corpora(["reuters", "abc"])
    articles = [path.read_text(encoding="latin-1") for path in sorted(folder.glob("reuters/t*/*"))]
    for name in ("rural.txt", "science.txt"):
        articles += re.split(r"\n\s*\n", (folder / "abc" / name).read_text(encoding="latin-1"))
    text = Text.of_documents([list(map(_word, _TOKEN.findall(article)))] for article in dict.fromkeys(articles))
    pair_of, uses = {word: pair for pair in pairs for word in pair}, {pair: [] for pair in pairs}
    for at, word in enumerate(text.words):
        if pair := pair_of.get(word.lemma):
            joined = "/".join(pair)
            text.words[at] = Word(joined, joined, "NOUN")
            uses[pair].append((Use(text, at, at + 1, joined, "n"), word.lemma))
    return text, uses
