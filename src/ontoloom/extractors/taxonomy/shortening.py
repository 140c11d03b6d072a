"""Head-modifier chains: "offshore wind turbine" < "wind turbine" < "turbine" (Dell'Orletta et al. 2014)."""

from collections.abc import Iterator, Sequence

from ontoloom.extractors.languages import Language
from ontoloom.extractors.languages.patterns import patterns


def shortenings(words: Sequence[str], head: int, language: Language) -> Iterator[tuple[int, int]]:
    """The spans that are left as a phrase's outer words are taken off, for as long as it is a kind of them."""
    wording = patterns(language.code)
    joiners = wording.prepositions | wording.conjunctions | wording.articles
    start, end = 0, len(words)
    while end - start > 1:
        from_left = start < head and (language.head_last or end - 1 == head)
        dropped = words[start if from_left else end - 1]
        if is_privative(dropped, language) or (from_left and dropped in wording.prepositions):
            return
        start, end = start + from_left, end - (not from_left)
        # "Wind and solar power" is not solar power, nor is "non hazardous waste" hazardous waste.
        changes_kind = dropped in wording.conjunctions or (from_left and dropped in language.negations)
        is_cut_short = (start < head and words[start] in joiners) or (
            end - 1 > head and (words[end - 1] in joiners or words[end - 1] in language.negations)
        )
        if not (changes_kind or is_cut_short):
            yield start, end


def is_privative(word: str, language: Language) -> bool:
    """Whether a thing with this modifier is not what its noun says, in any of the modifier's forms."""
    return word in language.privatives or (
        language.agreement is not None and language.stem(word) in map(language.stem, language.privatives)
    )
