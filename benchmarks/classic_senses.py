"""The classic methods of word senses, beside their published figures.

python -m benchmarks.classic_senses GOLD_FOLDER

Settings were chosen on SemEval-2007 and Senseval-3 (both are inside ALL), on Senseval's "serve" and on other
pseudo-words. Seeds were written before any was tried.
"""

import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import mean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.classic_sense_data import all_words, lexical_sample, news
from ontoloom.extractors.disambiguation.methods import METHODS
from ontoloom.extractors.disambiguation.schutze import ContextSpace
from ontoloom.extractors.disambiguation.simplified_lesk import SimplifiedLesk
from ontoloom.extractors.disambiguation.supervised import Classifier
from ontoloom.extractors.disambiguation.yarowsky import DecisionList

PUBLISHED = {
    "first": "65.2 on ALL (Raganato et al. 2017)",
    "lesk": "42 on Senseval-2 (Vasilescu et al. 2004)",
    "simplified-lesk": "58 on Senseval-2 (the same); NLTK's has 44.9 on ALL",
    "extended-lesk": "",
    "annealing": "",
}
SEEDS = {  # of the senses that have 300 uses or more
    "line": {
        "product": ["product", "sell", "brand"],
        "phone": ["telephone", "phone", "call"],
        "text": ["write", "poem", "speech"],
        "division": ["draw", "fine", "blur"],
        "cord": ["rope", "fish", "boat"],
        "formation": ["wait", "stand", "queue"],
    },
    "interest": {
        "interest_6": ["rate", "loan", "payment"],
        "interest_5": ["stake", "acquire", "own"],
        "interest_1": ["express", "show", "attract"],
    },
}
PSEUDO_WORDS = {
    ("sugar", "bond"): (["cane", "beet"], ["coupon", "yield"]),
    ("ship", "dividend"): (["port", "cargo"], ["quarterly", "payable"]),
    ("disease", "currency"): (["virus", "infection"], ["dollar", "exchange"]),
    ("water", "profit"): (["river", "irrigation"], ["net", "loss"]),
    ("wool", "brain"): (["sheep", "grower"], ["memory", "neuron"]),
}
NOTES = """
The published Lesk figures are on the original Senseval-2, with an older WordNet. This edition has other instances and
gives each lemma, so the figures compare only roughly. Ours also counts synonyms and examples as part of an entry.
Yarowsky's 96.5 and Schütze's 92.2 are on homographs and pseudo-words, learnt from far more text. The senses of "line"
and "interest" are closer, each use comes with a few sentences and no document, and two clusters of them often divide
by topic, not by sense. Both methods are scored on the uses that they learnt from, whose tags they never see. Of ten
clusters, each counts as its commonest sense. The classifier is trained on every other use and scored on the rest."""


def dictionary_methods(gold: Path) -> None:
    ids, uses, answers = zip(*all_words(gold, "ALL"), strict=True)
    second = np.array([instance.startswith("senseval2") for instance in ids])
    print(f"{'right, %':<44}{'ALL':>6}{'Senseval-2':>12}  published")

    def show(name, right, published):
        print(f"{name:<44}{100 * np.mean(right):>6.1f}{100 * np.array(right)[second].mean():>12.1f}  {published}")

    for name, published in PUBLISHED.items():
        choices = METHODS[name].choose(uses)
        show(name, [bool(one) and one.sense in right for one, right in zip(choices, answers, strict=True)], published)
    for name, all_scores, published in (
        (
            "simplified-lesk, no back-off: ties at random",
            map(SimplifiedLesk(back_off=False).scores, uses),
            "47 on Senseval-2",
        ),
        ("  the same, from its sentence alone", map(SimplifiedLesk().scores, uses), ""),
        ("a sense at random", [[0] * len(use.senses) for use in uses], ""),
    ):
        best = [
            [s for s, score in zip(use.senses, its, strict=True) if score == max(its)]
            for use, its in zip(uses, all_scores, strict=True)
        ]
        show(
            name,
            [len(right.intersection(tied)) / max(1, len(tied)) for tied, right in zip(best, answers, strict=True)],
            published,
        )


def two_senses(tagged, seeds, space) -> list[float]:
    """The commoner sense's share; Yarowsky; Schütze with two clusters and with ten; the classifier."""
    uses, senses = [use for use, _ in tagged], np.array([sense for _, sense in tagged])
    bootstrapped = [sense for sense, _ in DecisionList.bootstrap(uses, seeds).label(uses)]
    matched = np.mean((space.cluster(uses, 2).labels == 0) == (senses == senses[0]))
    ten = space.cluster(uses, 10).labels
    pure = sum(max(Counter(senses[ten == label]).values()) for label in set(ten)) / len(uses)
    classified = [sense for sense, _ in Classifier.train(uses[::2], senses[::2].tolist()).label(uses[1::2])]
    commoner = max(Counter(senses).values()) / len(uses)
    return [
        commoner,
        np.mean(bootstrapped == senses),
        max(matched, 1 - matched),
        pure,
        np.mean(classified == senses[1::2]),
    ]


def learning_methods() -> None:
    def show(name, rows):
        print(f"{name:<38}" + "".join(f"{100 * mean(column):>13.1f}" for column in zip(*rows, strict=True)), flush=True)

    print(
        f"\n{'right, %':<38}"
        + "".join(f"{name:>13}" for name in ("commoner", "Yarowsky", "Schütze, 2", "Schütze, 10", "supervised"))
    )
    for word, seeds in SEEDS.items():
        tagged = lexical_sample(word)
        space = ContextSpace(tagged[0][0].text)
        rows = {
            pair: two_senses([one for one in tagged if one[1] in pair], {sense: seeds[sense] for sense in pair}, space)
            for pair in combinations(seeds, 2)
        }
        commonest = next(iter(rows))
        show(f"{word}: {', '.join(commonest)}", [rows[commonest]])
        show(f"{word}: mean of {len(rows)} pairs of senses", rows.values())
    text, uses = news(list(PSEUDO_WORDS))
    space = ContextSpace(text)
    rows = [two_senses(uses[pair], dict(zip(pair, seeds, strict=True)), space) for pair, seeds in PSEUDO_WORDS.items()]
    for pair, row in zip(PSEUDO_WORDS, rows, strict=True):
        show("/".join(pair), [row])
    show("pseudo-words: mean", rows)
    print(f"{'published, on their own words':<38}{'':>13}{96.5:>13}{92.2:>13}")


def run(gold: Path) -> None:
    with threadpool_limits(1):
        dictionary_methods(gold)
        learning_methods()
    print(NOTES)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
