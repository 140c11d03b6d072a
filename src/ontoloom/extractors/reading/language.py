"""Which language a text is in."""

import re
from functools import cache
from typing import Any

_EXCERPTS = 12
_EXCERPT_LENGTH = 300
_SURE = 0.9
_GLANCE_LENGTH, _PLAIN = 20, 0.999  # shorter excerpts settle most texts
# Names and loanwords can outweigh the rest of a short sentence. Measured in bytes, as Chinese needs few characters.
_FEWEST_BYTES = 30
_LEAST_PROSE = 0.4  # the share of a sample that must be words

_NOT_A_WORD = re.compile(r"[@/\\_=<>{}|\d]|\w\.\w")  # addresses, code and abbreviations


def detect_language(text: str) -> str | None:
    """The ISO 639-1 code of the text's language, or None if the text is too short or too unlike prose to tell."""
    if len(text) > _EXCERPTS * _GLANCE_LENGTH * 1.5 and (code := _language(_sample(text, _GLANCE_LENGTH), _PLAIN)):
        return code
    return _language(_sample(text, _EXCERPT_LENGTH), _SURE)


def _language(sample: str, certainty: float) -> str | None:
    tokens = sample.split()
    words = [token for token in tokens if _is_word(token)]
    prose = " ".join(words)
    if len(prose.encode(errors="ignore")) < _FEWEST_BYTES or len(prose) < _LEAST_PROSE * sum(map(len, tokens)):
        return None
    ranking = _identifier().rank(prose.lower())
    # Close kin, such as Croatian, Bosnian and Serbian, share the probability however long the text is.
    contenders = ranking[: 3 if len(prose) >= _EXCERPT_LENGTH and certainty == _SURE else 1]
    return str(ranking[0][0]) if sum(probability for _, probability in contenders) >= certainty else None


def language_name(code: str) -> str:
    """The English name of a language, or the code itself if there is no such language."""
    from langcodes.registry_parser import parse_registry

    for entry in parse_registry():  # type: ignore[no-untyped-call]
        if entry["Type"] == "language" and entry["Subtag"] == code:
            return str(entry["Description"][0].partition(" (")[0])
    return code


def _sample(text: str, length: int) -> str:
    if len(text) <= _EXCERPTS * length:
        return text
    step = len(text) // _EXCERPTS
    return " ".join(text[index * step : index * step + length] for index in range(_EXCERPTS))


def _is_word(token: str) -> bool:
    if token.isalpha():
        return True
    return any(map(str.isalpha, token)) and not (token.isascii() and _NOT_A_WORD.search(token))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The three-letter labels are mostly dialects and creoles, which draw probability away from their parents.
    identifier.set_languages([label for label in identifier.labels if len(label) == 2])
    return identifier
