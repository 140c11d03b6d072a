"""Gives an annotated text's words their senses by a method other than the default."""

from collections.abc import Sequence
from typing import Any

from ontoloom.errors import UsageError
from ontoloom.extractors.association.headwords import fold
from ontoloom.extractors.disambiguation.method import Method
from ontoloom.extractors.disambiguation.text import Text, Use, Word
from ontoloom.extractors.disambiguation.trained import Trained
from ontoloom.extractors.languages import language


def retag(sentences: Sequence[dict[str, Any]], code: str, method: Method) -> None:
    """Words that the method does not cover keep the default model's sense."""
    if isinstance(method, Trained) and method.language != code:
        raise UsageError(
            f"The senses were trained on {language(method.language).name}, but the text is in {language(code).name}. "
            f"If that is wrong, give --lang."
        )
    tokens = [token for sentence in sentences for token in sentence["tokens"]]
    words = [[Word(one["text"], one["lemma"].lower(), one["pos"]) for one in each["tokens"]] for each in sentences]
    text, phrases = Text.of_documents([words], code), [phrase.split() for phrase in method.taught if " " in phrase]
    uses = {at: use for at in range(len(tokens)) if (use := _use(text, at, method, phrases))}
    for at, choice in zip(uses, method.choose(list(uses.values())), strict=True):
        tokens[at]["synset"] = choice.sense if choice and choice.is_synset else None
        tokens[at]["synset_confidence"] = choice and round(choice.confidence, 2)
        if choice and not choice.is_synset:
            tokens[at]["sense"] = choice.sense


def _use(text: Text, at: int, method: Method, phrases: Sequence[list[str]]) -> Use | None:
    """A term that the method was taught has its sense on its head word."""
    word, head = text.words[at], -1 if language(text.language).head_last else 0
    for parts in (parts for parts in phrases if parts[head] in (word.lemma, fold(word.form))):
        use = text.use(at, " ".join(parts), ())
        if use.end - use.start == len(parts) and method.covers(use.lemma, use.pos):
            return use
    if word.tag == "PROPN" and not method.taught:
        return None
    lemma = next((one for one in (word.lemma, word.form.lower()) if word.pos and method.covers(one, word.pos)), None)
    return text.use(at, lemma) if lemma else None
