"""The words by which each language marks names, references and values. CLDR supplies months, units and currencies."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Phrases = frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Cues:
    """All are in lower case and without full stops. In the files an underscore stands for a space."""

    day_first: bool
    """Whether every writer of the language means April by 03/04/2020."""

    male_titles: Phrases
    female_titles: Phrases
    offices: Phrases
    """Titles that say nothing of gender."""
    name_particles: Phrases
    """Small words that may stand inside a name."""
    locatives: Phrases
    """Prepositions that a place's name follows."""
    definite_articles: Phrases
    companies: Phrases
    """Nouns that can stand for any business that was just named."""
    personal_pronouns: Phrases
    """Third person singular, for people only."""
    neuter_pronouns: Phrases
    singular_pronouns: Phrases
    """For people and things alike."""
    plural_pronouns: Phrases
    denials: Phrases

    references: Phrases
    """Nouns after which a number points at something and counts nothing."""
    before_years: Phrases
    within_dates: Phrases
    """Words and ordinal endings between a day, a month and a year."""
    approximately: Phrases
    at_least: Phrases
    at_most: Phrases
    between: Phrases
    conjunctions: Phrases
    up_to: Phrases
    """What joins the two ends of a range."""
    or_more: Phrases
    per: Phrases
    scales: dict[str, int]
    """Powers of ten, by the names that CLDR lacks."""
    units: dict[str, str]
    """CLDR's identifiers of units, by the names that it lacks."""
    currencies: dict[str, str]
    """ISO 4217 codes by name; empty for a name that several currencies or units share."""


@cache
def cues(language_code: str) -> Cues:
    data = tomllib.loads((Path(__file__).parent / f"{language_code}.toml").read_text(encoding="utf-8"))
    words = {name: frozenset(_phrases(text)) for name, text in data.pop("words").items()}
    tables = {
        table: {phrase: meaning for meaning, text in data[table].items() for phrase in _phrases(text)}
        for table in ("scales", "units", "currencies")
    }
    scales = {name: int(power) for name, power in tables["scales"].items()}
    return Cues(
        day_first=data["day_first"], scales=scales, units=tables["units"], currencies=tables["currencies"], **words
    )


def _phrases(text: str) -> list[str]:
    return [phrase.replace("_", " ") for phrase in text.split()]
