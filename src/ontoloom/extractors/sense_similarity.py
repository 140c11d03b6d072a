"""How alike two WordNet senses are, by NLTK's measures over our own copy of WordNet."""

import warnings
from collections import Counter, defaultdict
from functools import cache
from typing import Any

from ontoloom.errors import ResourceError
from ontoloom.extractors.sense_index import sense_index
from ontoloom.extractors.wordnet import wordnet

MEASURES = {
    "path": "path_similarity",
    "leacock-chodorow": "lch_similarity",
    "wu-palmer": "wup_similarity",
    "resnik": "res_similarity",
    "lin": "lin_similarity",
    "jiang-conrath": "jcn_similarity",
}
_BY_INFORMATION = ("resnik", "lin", "jiang-conrath")
# WordNet 3.0's, by part of speech and whether a root is added. NLTK would read every synset to find them.
_DEPTHS = {("n", False): 19, ("v", True): 13}


def similarity(one: str, other: str, measure: str) -> float:
    """Of two nouns or two verbs. Jiang-Conrath's is 1e300 where the distance is 0."""
    first, second = _reader().of2ss(one), _reader().of2ss(other)
    arguments = [_counts(one[-1])] if measure in _BY_INFORMATION else []
    try:
        return float(getattr(first, MEASURES[measure])(second, *arguments)) + 0.0  # never -0.0
    except ZeroDivisionError:  # Lin's, where neither sense carries any information
        return float(one == other)


@cache
def _counts(pos: str) -> dict[str, dict[int, int]]:
    """For information content (Resnik 1995): how often a synset or one below was tagged, plus one. 0 is the total."""
    tagged = {synset: count for synset, count in sense_index().synset_counts.items() if synset.endswith(pos)}
    below = Counter({0: sum(tagged.values())})
    for synset, count in tagged.items():
        for above in wordnet().ancestors(synset):
            below[int(above[:8])] += count
    return {pos: defaultdict(lambda: 1, {offset: count + 1 for offset, count in below.items()})}


@cache
def _reader() -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Ours is 3.0 already. NLTK would look for a copy of its own to map it to."""

    folder = str(wordnet().folder)
    nltk.data.path.append(folder)  # it reads only from there
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            reader = Reader(folder, None)
    except (PermissionError, ValueError) as error:
        raise ResourceError(f"NLTK, which measures similarity, refuses the WordNet in {folder}: {error}") from None
    reader._max_depth.update(_DEPTHS)
    return reader
