"""What differs between languages. Each has a TOML file in this folder; no other code asks which language it has."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ontoloom.errors import UsageError

_FOLDER = Path(__file__).parent
SUPPORTED = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@dataclass(frozen=True, kw_only=True)
class Language:
    code: str
    name: str
    spacy_model: str
    head_last: bool
    """Whether the head noun follows its modifiers ("wind turbine") or leads them ("turbina eolica")."""
    capitalises_nouns: bool
    term_pattern: re.Pattern[str]
    """Over one letter a word: Noun, Adjective, Verb (a participle), O (a linker), Determiner, S (a possessive)."""
    plurals: tuple[tuple[str, str], ...]
    """Plural endings, each with its singular, for words that the tagger got wrong."""
    spellings: tuple[tuple[str, str], ...]
    """Substitutions that make accepted spellings of a word alike: "fibre" and "fiber"."""
    agreement: re.Pattern[str] | None
    """The ending by which a modifier agrees with its noun."""
    linkers: frozenset[str]
    """Prepositions that may stand inside a term."""
    genitives: frozenset[str]
    """The linkers that mean just "of": a term is the same with or without them."""
    definite_genitives: frozenset[str]
    """Those that hold an article too, as "della" does."""
    possessives: frozenset[str]
    indefinite_articles: frozenset[str]
    empty_modifiers: frozenset[str]
    """Adjectives that point, count or judge, and so never make a kind: "other", "several", "important"."""
    empty_nouns: frozenset[str]
    """Nouns that only quantify or point ("type of", "Figure 3", "et al."), and so never head a term."""
    privatives: frozenset[str]
    """Modifiers after which a thing is not what its noun says: "former", "artificial"."""
    negations: frozenset[str]
    company_suffixes: frozenset[str]

    def stem(self, phrase: str) -> str:
        """The phrase in lower case, less the endings of agreement."""
        words = phrase.lower().split()
        return " ".join(self.agreement.sub("", word) if self.agreement else word for word in words)

    def singulars(self, word: str) -> list[str]:
        """What the word would be if it were a regular plural."""
        return [word.removesuffix(plural) + singular for plural, singular in self.plurals if word.endswith(plural)]

    @property
    def resources(self) -> list[str]:
        return [self.spacy_model, "wordnet", *([] if self.code == "en" else [f"omw-{self.code}"])]


@cache
def language(code: str) -> Language:
    if code not in SUPPORTED:
        raise UsageError(f"The language {code!r} is not supported. Choose one of: {', '.join(SUPPORTED)}.")
    data = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    data |= {name: frozenset(text.split()) for name, text in data.pop("words").items()}
    return Language(
        code=code,
        term_pattern=re.compile(data.pop("term_pattern")),
        plurals=tuple(map(tuple, data.pop("plurals"))),
        spellings=tuple(map(tuple, data.pop("spellings"))),
        agreement=re.compile(ending) if (ending := data.pop("agreement")) else None,
        **data,
    )
