"""Head-modifier chains: "offshore wind turbine" < "wind turbine" < "turbine" (Dell'Orletta et al. 2014)."""

from collections.abc import Iterator, Sequence

from ontoloom.extractors.languages import Language


def shortenings(words: Sequence[str], head: int, language: Language) -> Iterator[tuple[int, int]]:
    """The spans that are left as a phrase's outer words are taken off, for as long as it is a kind of them."""
    start, end = 0, len(words)
    while end - start > 1:
        from_left = start < head and (language.head_last or end - 1 == head)
        dropped = words[start if from_left else end - 1]
        if is_privative(dropped, language):
            return
        start, end = start + from_left, end - (not from_left)
        if dropped not in language.negations and words[end - 1] not in language.negations:
            yield start, end


def is_privative(word: str, language: Language) -> bool:
    """Whether a thing with this modifier is not what its noun says, in any of the modifier's forms."""
    return word in language.privatives or (
        language.agreement is not None and language.stem(word) in map(language.stem, language.privatives)
    )
