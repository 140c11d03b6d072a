"""The words by which a language asks. Each language that can be asked in has a file in `languages/questions/`."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from ontoloom.extractors import languages

_FOLDER = Path(languages.__file__).parent / "questions"
ASKABLE = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

Words = frozenset[str]


class Kind(StrEnum):
    WHO = auto()
    WHAT = auto()
    WHEN = auto()
    WHERE = auto()
    AMOUNT = auto()
    DURATION = auto()
    OTHER = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class QuestionWords:
    """In the files an underscore joins the words of a phrase."""

    code: str
    inverts_subject: bool
    """Whether the subject stands between the auxiliary and the verb. If not, it follows the verb."""
    recipient_mark: str
    openers: dict[str, Kind]
    contractions: dict[str, str]
    in_english: dict[str, str]
    paraphrases: list[Words]

    do_forms: Words
    have_forms: Words
    be_forms: Words
    prepositions: Words
    directions: Words
    """Prepositions that no other can stand for: what is bought "from" someone is not bought "for" them."""
    fillers: Words
    """Words that set no condition on the answer."""
    definite: Words
    relative_times: Words
    amount_nouns: Words
    """Nouns that only say that an amount is wanted: "what price"."""
    situating_verbs: Words
    measuring_verbs: Words
    meaning_verbs: Words
    completing_verbs: Words
    """Those whose subject does what their object names: "completed the sale"."""
    topic_marks: Words
    worth: Words
    loose_directions: Words
    """Directions that often say no more than "of": "its profit for 1986"."""
    infinitive_endings: Words = frozenset()
    """For a language whose WordNet does not link a noun to its verb by the word."""
    price_marks: Words
    difference_marks: Words
    level_marks: Words
    """The prepositions before what something costs, how much it changed, and where it stands after that."""
    comparisons: Words
    """Words after which an amount or a date is another occasion's."""
    based: Words = frozenset()
    """The last part of "Leeds-based"."""
    time_parts: Words
    sorts: Words
    organs: Words
    """Bodies that act for their owner: what "its board" declares, Acme declares."""
    collectives: Words
    """Nouns that go by the name before them: "the Halcyon group" is Halcyon."""

    def preposition(self, word: str) -> str:
        """Without its article; empty for any other word."""
        word = word.replace("’", "'")
        return self.contractions.get(word) or (word if word in self.prepositions else "")


@cache
def question_words(code: str) -> QuestionWords:
    data = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    return QuestionWords(
        code=code,
        inverts_subject=data["inverts_subject"],
        recipient_mark=data["recipient_mark"],
        openers={phrase: Kind(kind) for kind, text in data["openers"].items() for phrase in _phrases(text)},
        contractions={form: plain for plain, text in data.get("contractions", {}).items() for form in text.split()},
        in_english=data.get("in_english", {}),
        paraphrases=[_phrases(text) for text in data["paraphrases"]["verbs"]],
        **{name: _phrases(text) for name, text in data["words"].items()},
    )


def _phrases(text: str) -> Words:
    return frozenset(phrase.replace("_", " ") for phrase in text.split())
