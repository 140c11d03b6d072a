"""English text of any size up to ten million words, in the same mix of genres at every size up to three million."""

import html
import random
import re
from functools import cache
from itertools import accumulate
from pathlib import Path

from ontoloom.extractors import resources

_WORDS_A_DOCUMENT = 3000  # at most: books are cut into chapters
_SENTENCE_END = re.compile(r"(?<=[a-z)][.?!]) (?=[A-Z])")


@cache
def documents(gold: Path) -> list[str]:
    """Papers and laws, news, speeches and novels, shuffled; after them, film reviews and FrameNet's examples."""
    root = resources.require_corpora(["abc", "reuters", "state_union", "gutenberg", "movie_reviews", "framenet_v17"])
    prose = [
        *(_lines(text) for text in _texts(gold, "acter/en/*/unannotated/*.txt", "utf-8")),
        *(_lines(story) for text in _texts(root, "abc/*.txt") for story in text.split("\n\n")),
        *(re.split(r"\n {3,}", html.unescape(text)) for text in _texts(root, "reuters/t*/*")),
        *(_lines(text) for text in _texts(root, "state_union/*.txt")),
        *(text.split("\n\n") for text in _texts(root, "gutenberg/[aceml]*.txt")),
    ]
    mixed = list(dict.fromkeys(chapter for paragraphs in prose for chapter in _chapters(paragraphs)))
    random.Random(0).shuffle(mixed)
    examples = (re.findall(r"<text>(.*?)</text>", text) for text in _texts(root, "framenet_v17/lu/*.xml", "utf-8"))
    rest = [
        *(_lines(text) for text in _texts(root, "movie_reviews/*/*.txt")),
        *(text.split("\n\n") for text in _texts(root, "gutenberg/b*.txt")),
        list(dict.fromkeys(html.unescape(sentence) for sentences in examples for sentence in sentences)),
    ]
    return mixed + [chapter for paragraphs in rest for chapter in _chapters(paragraphs)]


def first(gold: Path, words: int) -> list[str]:
    """The fewest documents that have so many words."""
    totals = accumulate(len(text.split()) for text in documents(gold))
    return documents(gold)[: next(count for count, total in enumerate(totals, 1) if total >= words)]


def page(gold: Path, beyond: int) -> str:
    """A document of 400 to 600 words that is not among the first `beyond`."""
    return next(text for text in documents(gold)[beyond:] if 400 <= len(text.split()) <= 600)


def cut_up(texts: list[str], count: int) -> list[str]:
    """The same sentences as about so many texts of like size."""
    total, written, pieces = sum(len(text.split()) for text in texts), 0, [""]
    for paragraph in (paragraph for text in texts for paragraph in text.split("\n\n")):
        for sentence in _SENTENCE_END.split(paragraph):
            if written >= len(pieces) * total / count:
                pieces.append("")
            pieces[-1] += f"{sentence} "
            written += len(sentence.split())
        pieces[-1] += "\n\n"
    return pieces


def write(texts: list[str], folder: Path) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, encoding="utf-8")
    return folder


def _texts(root, pattern, encoding="latin-1"):
    return (path.read_text(encoding=encoding) for path in sorted(root.glob(pattern)))


def _lines(text):
    return text.split("\n")


def _chapters(paragraphs):
    chapter, size = [], 0
    for words in filter(None, map(str.split, paragraphs)):
        if size >= _WORDS_A_DOCUMENT:
            yield "\n\n".join(chapter)
            chapter, size = [], 0
        chapter.append(" ".join(words))
        size += len(words)
    if size >= 20:
        yield "\n\n".join(chapter)
