"""Loading a spaCy model so that it gives the same annotations as `spacy.load` would, but sooner and faster."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc, Token
from spacy.util import registry
from thinc.api import use_ops

_CHUNKS_REMEMBERED = 100_000  # by the tokenizer, which keeps the first that it meets
_BLANK_TOKENIZER = "ontoloom.BlankTokenizer.v1"
_TAGS = ("TAG", "POS", "DEP", "IS_SPACE")


def _blank_tokenizer() -> Callable[[Language], Tokenizer]:
    """spaCy's own builds the language's rules, only to replace them with the model's."""
    return lambda nlp: Tokenizer(nlp.vocab, max_cache_size=_CHUNKS_REMEMBERED)


registry.tokenizers.register(_BLANK_TOKENIZER, func=_blank_tokenizer)


def load(folder: Path) -> Language:
    tokenizer = {"@tokenizers": _BLANK_TOKENIZER}
    with use_ops("numpy", use_blis=False):  # measured: NumPy multiplies matrices three times as fast as BLIS
        nlp = spacy.load(folder, exclude=["senter"], config={"nlp.tokenizer": tokenizer})
    for _, component in nlp.pipeline:
        if isinstance(component, AttributeRuler):
            component.matcher = _RememberingMatcher(component)  # type: ignore[assignment]
        elif isinstance(component, Lemmatizer):
            _hasten(component)
    return nlp


def _hasten(lemmatizer: Lemmatizer) -> None:
    index = lemmatizer.lookups.get_table("lemma_index")
    for pos, lemmas in list(index.items()):
        index[pos] = frozenset(lemmas)  # each is a list, searched from end to end
    lemmatize, known = lemmatizer.lemmatize, dict[tuple[int, int, int], list[str]]()

    def remembering(token: Token) -> list[str]:  # its own cache leaves out base forms and function words
        key = token.orth, token.pos, token.morph.key  # type: ignore[attr-defined]
        return known.get(key) or known.setdefault(key, lemmatize(token))

    lemmatizer.lemmatize = remembering


class _RememberingMatcher:
    """The ruler tries some 180 patterns on every token, though nearly all look only at its tags and a few words."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self._of_one_token, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._named_words: set[int] = set()
        self._matched: dict[tuple[int, ...], list[int]] = {}
        for number, rule in enumerate(ruler.patterns):
            pattern: Any
            for pattern in rule["patterns"]:  # type: ignore[union-attr]
                words = _named_words(pattern[0]) if len(pattern) == 1 else None
                (self._others if words is None else self._of_one_token).add(str(number), [pattern])
                self._named_words.update(map(ruler.vocab.strings.add, words or ()))

    def __call__(self, doc: Doc, **options: Any) -> list[tuple[int, int, int]]:
        matches: list[tuple[int, int, int]] = self._others(doc, **options) if len(self._others) else []
        for at, (word, *tags) in enumerate(doc.to_array(["LOWER", *_TAGS]).tolist()):
            key = (word in self._named_words and word, *tags)
            if key not in self._matched:
                self._matched[key] = [rule for rule, _, _ in self._of_one_token(doc[at : at + 1], **options)]
            matches += [(rule, at, at + 1) for rule in self._matched[key]]
        return matches


def _named_words(conditions: Mapping[str, Any]) -> list[str] | None:
    """The words that a token's pattern lists; None if it asks for more than tags and listed words."""
    match conditions.get("LOWER", {"IN": []}) if set(conditions) <= {"LOWER", *_TAGS} else None:
        case str(word):
            return [word]
        case {"IN": words, **others} if not others:
            return list(words)
    return None
