"""Fit the tagger that `--fast` uses for English to spaCy's tags.

usage: python -m training.quick_tagger

The text is WordNet's glosses, FrameNet's full texts and the State of the Union addresses, which may all be used for it.
"""

import random
from xml.etree import ElementTree

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ontoloom.extractors import analyser, quick_tagging
from ontoloom.extractors.analysis import Analysis, Flag, Pos
from ontoloom.extractors.quick_tagging import BUCKETS, OFFSETS, TAGS
from ontoloom.extractors.resources import require_corpora
from ontoloom.extractors.wordnet import wordnet
from training.framenet_facts import FRAMENET

HELD_OUT = 20_000  # words


def paragraphs():
    corpora, choice = require_corpora(["framenet_v17", "state_union"]), random.Random(0)
    lines = (wordnet().folder / "data.noun").read_text().splitlines()
    glosses = [wordnet().synset(f"{line[:8]}-n") for line in choice.sample(lines[30:], 7000)]
    found = [f"The {gloss.lemmas[0]} is {gloss.definition}." for gloss in glosses]
    found += [gloss.lemmas[-1].title() for gloss in glosses[:1500] if gloss.lemmas[-1].islower()]  # as headings are
    for path in sorted((corpora / "framenet_v17" / "fulltext").glob("*.xml")):
        found += [element.text or "" for element in ElementTree.parse(path).iter(FRAMENET + "text")]
    for path in sorted((corpora / "state_union").glob("19[89]*.txt"))[:8]:
        found += path.read_text(encoding="latin-1").splitlines()
    choice.shuffle(found)
    return [" ".join(paragraph.split()) for paragraph in found if paragraph.strip()]


def teachers_tags(analysis):
    """By the offsets of each word."""
    words, numbers = analysis.words, {tag: number for number, tag in enumerate(TAGS)}
    modifies = np.isin(np.array(analysis.strings, object)[words["relation"]], ["amod", "compound"])
    flags = np.select([words["pos"] == Pos.NOUN, (words["pos"] == Pos.VERB) & modifies], [Flag.PLURAL, Flag.PARTICIPLE])
    tags = zip(words["pos"].tolist(), (words["flags"] & flags).tolist(), strict=True)
    return {span: numbers[tag] for span, tag in zip(words[["start", "end"]].tolist(), tags, strict=True)}


def main():
    passages = analyser.passages("\n\n".join(paragraphs()))
    tags = teachers_tags(Analysis.join([analyser.analyse(passage, "en", analyser.Depth.PARSE) for passage in passages]))
    tokens, starts, starts_sentence = quick_tagging.tokenise([block for passage in passages for block in passage])
    labels = np.array([tags.get((start, start + len(token)), -1) for token, start in zip(tokens, starts, strict=True)])
    spellings, spelling = np.unique(["", *tokens], return_inverse=True)
    buckets = np.hstack(
        [
            np.array([quick_tagging.features(word, offset) for word in spellings])[window]
            for offset, window in zip(OFFSETS, quick_tagging.windows(spelling[1:], starts_sentence, 0), strict=True)
        ]
    )[labels >= 0]
    labels, rows = labels[labels >= 0], np.arange(0, buckets.size + 1, buckets.shape[1])
    inputs = sparse.csr_array((np.ones(buckets.size, np.float32), buckets.ravel(), rows), (len(labels), BUCKETS))
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=150).fit(inputs[HELD_OUT:], labels[HELD_OUT:])

    weights = np.full((BUCKETS, len(TAGS)), -127, np.int8)
    weights[:, model.classes_] = np.rint(16 * model.coef_.T).clip(-127, 127)
    np.savez_compressed(quick_tagging.WEIGHTS_FILE, weights=weights)
    agreement = (weights[buckets[:HELD_OUT]].sum(axis=1).argmax(axis=1) == labels[:HELD_OUT]).mean()
    print(f"{len(labels):,} words; {agreement:.1%} of the held-out ones get spaCy's tag.")


if __name__ == "__main__":
    main()
