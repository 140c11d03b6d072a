"""The clues that trained methods go by (Yarowsky 1994; Lee and Ng 2002), each written as a person can read it."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ontoloom.extractors.disambiguation.text import Use, Word

_WIDE = 15
_NEAR = 5
_EDGE = Word("|", "|", "|")


def clues(use: Use) -> list[str]:
    """`_` stands for the word: "power _" has "power" just before it, and "~ river" has "river" within five words."""
    near = [f"~ {word.lemma}" for side in use.sides(_NEAR) for word in side if word.is_content]
    return list(dict.fromkeys(collocations(use) + near + topic(use) + _grammar(use)))


def collocations(use: Use) -> list[str]:
    """The words and pairs of words that touch it."""
    left, right = use.sides(2)
    before, further_before = (word.lemma for word in [*left, _EDGE, _EDGE][:2])
    after, further_after = (word.lemma for word in [*right, _EDGE, _EDGE][:2])
    pairs = [f"{further_before} {before} _", f"{before} _ {after}", f"_ {after} {further_after}"]
    return [f"{before} _", f"_ {after}", *pairs]


def topic(use: Use) -> list[str]:
    """The content words of the wider context, as they are."""
    left, right = use.sides(_WIDE, across_sentences=True)
    return list(dict.fromkeys(word.lemma for word in (*left, *right) if word.is_content and word.lemma != use.lemma))


def _grammar(use: Use) -> list[str]:
    """The word's own form, and the parts of speech around it."""
    left, right = ([word.tag for word in [*side, _EDGE, _EDGE][:2]] for side in use.sides(2))
    form = " ".join(word.form.lower() for word in use.text.words[use.start : use.end])
    return [f"= {form}", f"{left[0]} _", f"_ {right[0]}", f"{left[1]} {left[0]} _", f"_ {right[0]} {right[1]}"]


def table(rows: Sequence[Sequence[str]]) -> tuple[list[str], sparse.csr_array]:
    """The distinct clues, sorted, and a row of ones and zeros for each use."""
    names = sorted({clue for its in rows for clue in its})
    numbers = {name: number for number, name in enumerate(names)}
    columns = np.array([numbers[clue] for its in rows for clue in its], np.int32)
    bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return names, sparse.csr_array((np.ones(len(columns)), columns, bounds), (len(rows), len(names)))
