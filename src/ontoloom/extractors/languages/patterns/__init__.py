"""The wording by which each language relates one term to another, and the affixes of its compounds.

A cue is a run of words in lower case. `a|b` is a choice of words, and `word?` may be left out.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

Cue = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Patterns:
    cues: dict[str, tuple[Cue, ...]]
    """By what they say of the phrases on their left and right:

    examples: a kind, then a list of its members ("such as"). hints: the same, by words that have other uses too.
    others: members, then their kind ("and other"). copula: "is". defines: "means". parts: a whole, then its parts.
    has: the same, or a property. whole: a part, then its whole. alias: two names of one thing.
    """
    conjunctions: frozenset[str]
    articles: frozenset[str]
    generic_articles: frozenset[str]
    """Those with which a subject stands for its whole kind."""
    relatives: frozenset[str]
    prepositions: frozenset[str]
    kind_nouns: frozenset[str]
    """A "type of pump" is a pump."""
    vague_nouns: frozenset[str]
    """Nouns that name a role in the argument ("factor", "problem"), which anything may play."""
    prefixes: frozenset[str]
    """Beginnings after which a word is not a kind of its remainder: "mis-", "un-"."""
    suffixes: frozenset[str]
    """Endings that look like nouns but make no compound: "-ship", "-schaft"."""
    links: tuple[str, ...]
    """Sounds that may join the parts of a compound."""
    endings: dict[str, tuple[str, ...]]
    """By the name of a root, the endings that make nouns of its kind: "-ness" makes an attribute."""
    light_affixes: tuple[tuple[str, str], ...]
    """Substitutions that take off a diminutive, or a prefix such as "micro", and leave the same kind of thing."""
    verbs_of_nouns: tuple[tuple[str, str], ...]
    """Substitutions that give the verb, if there is one, whose action a noun names: "riciclo", "riciclare"."""
    lemma_endings: tuple[str, ...]
    """What a dictionary's form may add to `Language.stem`."""
    cognates: tuple[tuple[str, str], ...]
    """Endings of learned words, each with its English form."""


@cache
def patterns(code: str) -> Patterns:
    data = tomllib.loads((Path(__file__).parent / f"{code}.toml").read_text(encoding="utf-8"))
    return Patterns(
        cues={name: tuple(cue for text in texts for cue in _expand(text)) for name, texts in data["cues"].items()},
        links=tuple(data["links"]),
        endings={root: tuple(endings) for root, endings in data["endings"].items()},
        lemma_endings=tuple(data["lemma_endings"]),
        cognates=tuple(map(tuple, data["cognates"])),
        light_affixes=tuple(map(tuple, data.get("light_affixes", ()))),
        verbs_of_nouns=tuple(map(tuple, data.get("verbs_of_nouns", ()))),
        **{name: frozenset(text.split()) for name, text in data["words"].items()},
    )


def _expand(text: str) -> list[Cue]:
    slots = [[*slot.removesuffix("?").split("|"), *[""] * slot.endswith("?")] for slot in text.split()]
    return [tuple(filter(None, words)) for words in product(*slots)]
