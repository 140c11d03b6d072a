"""Word similarity from counts alone, beside gensim's skip-gram on the same tokens.

python -m benchmarks.spaces GOLD_FOLDER
"""

import sys
import time
import zlib
from pathlib import Path

import nltk
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

from ontoloom.extractors import resources
from ontoloom.extractors.spaces.presets import PPMI
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens

CORPORA = ("brown", "reuters", "gutenberg", "state_union", "abc", "webtext", "movie_reviews")
RATINGS = {"SimLex": "simlex999", "WS353": "ws353", "MEN": "men"}
LEAST_FREQUENCY = 5
_WORDS_A_LIST = 10_000  # gensim drops the rest of a longer list


def token_lists():
    """Lower-cased alphabetic tokens, a file at a time."""
    nltk.data.path.insert(0, str(resources.require_corpora(CORPORA).parent))
    lists = []
    for corpus in (getattr(nltk.corpus, name) for name in CORPORA):
        for file in corpus.fileids():
            words = [sys.intern(word.lower()) for word in corpus.words(file) if word.isalpha()]
            lists += [words[at : at + _WORDS_A_LIST] for at in range(0, len(words), _WORDS_A_LIST)]
    return lists


def read_ratings(gold, name):
    rows = (gold / "word-similarity" / "en" / f"{name}.tsv").read_text(encoding="utf-8").lower().splitlines()
    return [(word, other, float(rating)) for word, other, rating in (row.split("\t") for row in rows)]


def is_held_out(word, other):
    """Two pairs in three. Settings are chosen on the others."""
    return zlib.crc32(" ".join(sorted((word, other))).encode()) % 3 > 0


def correlation(space, ratings):
    """Spearman's ρ over the pairs whose words are both known, and their share of all pairs."""
    known = [(space.similarity(a, b), rating) for a, b, rating in ratings if a in space and b in space]
    return spearmanr(*zip(*known, strict=True)).statistic, len(known) / len(ratings)


def counted(lists):
    return PPMI(Targets.words(Tokens.of_lists(lists), least_frequency=LEAST_FREQUENCY))


def run(gold: Path) -> None:
    from gensim.models import Word2Vec  # slow to import, and only in the `benchmarks` extra

    def skip_gram(lists):
        return Word2Vec(lists, sg=1, min_count=LEAST_FREQUENCY, workers=1, seed=1).wv

    lists, sets = token_lists(), [read_ratings(gold, name) for name in RATINGS.values()]
    print(f"Word spaces on {sum(map(len, lists)):,} tokens, one thread: Spearman's ρ (share of pairs covered)")
    print(f"{'space':<18}{'pairs':<10}{''.join(f'{name:<14}' for name in RATINGS)}{'seconds':>8}{'CPU':>8}")
    for name, train in (("Ontoloom ppmi", counted), ("gensim skip-gram", skip_gram)):
        with threadpool_limits(1):
            wall, cpu = time.perf_counter(), time.process_time()
            space = train(lists)
            times = f"{time.perf_counter() - wall:8.1f}{time.process_time() - cpu:8.1f}"
        held_out = [[pair for pair in ratings if is_held_out(*pair[:2])] for ratings in sets]
        for part, pairs in (("all", sets), ("held out", held_out)):
            cells = ("{:.3f} ({:.0%})".format(*correlation(space, ratings)) for ratings in pairs)
            print(f"{name:<18}{part:<10}{''.join(f'{cell:<14}' for cell in cells)}{times}")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
