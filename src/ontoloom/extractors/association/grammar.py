"""The grammar that collocations need, read from `languages/grammar/`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

from ontoloom.extractors import languages

_FOLDER = Path(languages.__file__).parent / "grammar"
_DOUBLED = re.compile(r"(?<=\w)(\w)\1(?=\w?$)")

SHORTEST_STEM = 3


class Role(IntEnum):
    """What a word is to its head, whichever scheme the parser's labels follow."""

    NONE = 0
    SUBJECT = auto()
    PASSIVE_SUBJECT = auto()
    PASSIVE_MARKER = auto()
    OBJECT = auto()
    AGENT = auto()
    MODIFIER = auto()
    ADVERB = auto()
    DETERMINER = auto()
    POSSESSOR = auto()
    CASE = auto()
    FIXED = auto()
    CONJUNCT = auto()
    PARTICLE = auto()
    CLAUSE = auto()
    PREDICATE = auto()
    AUXILIARY = auto()
    MAIN_VERB = auto()
    OBLIQUE = auto()
    """A noun that a preposition introduces. No label says so in every scheme."""


@dataclass(frozen=True, kw_only=True)
class Grammar:
    roles: Mapping[str, Role]
    particle_verb: str
    """How a dictionary writes a verb with its particle: "shut down", "abschalten"."""
    verb_phrase: str
    """And a verb with its complement: "take a decision", "een besluit nemen"."""
    prepositional_verbs: bool
    """Whether dictionaries count a verb with its preposition, as "account for", among phrasal verbs."""
    active_participle: re.Pattern[str]
    action_noun: re.Pattern[str]
    """The endings of nouns made from verbs, for those that the language's wordnet lacks."""
    verb_endings: tuple[tuple[str, str], ...]
    """Regular endings, each with its infinitive's, for a form that is asked for but is not in the corpus."""
    irregular_forms: tuple[str, ...]
    """WordNet's files of irregular forms, for the same purpose."""
    contractions: Mapping[str, str]
    """The plain preposition in each contraction that the lemmatiser leaves whole."""
    light_verbs: frozenset[str]
    intransitive_light_verbs: frozenset[str]
    """Those that take their noun with a preposition: "come into force"."""
    relative_pronouns: frozenset[str]
    agent_prepositions: frozenset[str]
    passive_auxiliaries: frozenset[str] = frozenset()
    """Those that always make a participle passive, whatever the parser's label."""
    governing_auxiliaries: frozenset[str] = frozenset()
    """Those that the parser makes the head of their main verb."""


@cache
def grammar(language_code: str) -> Grammar:
    data = _read("languages.toml")[language_code]
    scheme = _read("labels.toml")[data["labels"]]
    return Grammar(
        roles={label: Role[role.upper()] for role, labels in scheme.items() for label in labels.split()},
        particle_verb=data["particle_verb"],
        verb_phrase=data["verb_phrase"],
        prepositional_verbs=data.get("prepositional_verbs", False),
        active_participle=re.compile(data["active_participle"]),
        action_noun=re.compile(data["action_noun"]),
        verb_endings=tuple((end, plain) for ends, plain in data["verb_endings"] for end in ends.split()),
        irregular_forms=tuple(data.get("irregular_forms", ())),
        contractions=data.get("contractions", {}),
        **{name: frozenset(words.split()) for name, words in data["words"].items()},
    )


def with_other_endings(word: str, rules: Iterable[tuple[str, str]], *, respell: bool) -> Iterator[str]:
    """The word with each old ending that it has replaced by the new one.

    An ending can make a letter double or single, as in "stopped", "treft" and "maakt"; `respell` adds those spellings.
    """
    for old, new in rules:
        if word.endswith(old) and len(stem := word.removesuffix(old)) + len(new) >= SHORTEST_STEM:
            yield stem + new
            if respell and len(stem) >= SHORTEST_STEM:
                yield _DOUBLED.sub(r"\1", stem) + new
                if new:
                    yield stem + stem[-1] + new


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / name).read_text(encoding="utf-8"))
