"""Events with their fillers identified: each is a named entity, an instance of a class, or another event."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from ontoloom.extractors.analysis import Modality, Pos
from ontoloom.extractors.entities import Entities, Entity
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import ROOTS, Root
from ontoloom.extractors.terms import Term, Terminology

_TIME_ROLES = frozenset({"Time", "Duration", "Frequency", "Initial_time", "Final_time"})


@dataclass(frozen=True, slots=True)
class Thing:
    """Something that one sentence mentions without naming it."""

    sentence: int
    position: int
    text: str
    kind: Term | Root


@dataclass(eq=False, slots=True)
class Fact:
    sentence: int
    position: int
    """Of the word that evokes the frame, counted from the start of the sentence."""
    word: str
    frame: str
    modality: Modality
    generic: bool
    confidence: float
    roles: list[tuple[str, "Entity | Thing | Fact"]] = field(default_factory=list)


def find_facts(terminology: Terminology, classes: list[Term], meanings: Meanings, entities: Entities) -> list[Fact]:
    corpus, frames = terminology.corpus, framenet()
    first_word = corpus.sentence_bounds[corpus.sentence].tolist()
    class_at = terminology.longest_at_each_head(classes)
    inside = _inside_longer_terms(terminology)
    facts = {
        number: Fact(
            int(corpus.sentence[word]),
            word - first_word[word],
            corpus.text(word, word + 1),
            frames.names[frame],
            Modality(modality),
            generic,
            confidence,
        )
        for number, (word, _, frame, modality, generic, _, confidence) in enumerate(corpus.events.tolist())
        if not inside[word] and frame >= 0
    }
    fact_at = {int(corpus.events["word"][number]): fact for number, fact in facts.items()}
    root_at = _roots_of_other_nouns(terminology, meanings, class_at)

    things: dict[int, Thing] = {}
    doubts: defaultdict[Fact, list[float]] = defaultdict(list)
    for event, role, _, head, start, end, confidence in corpus.fillers.tolist():
        if (fact := facts.get(event)) is None or corpus.pos[head] == Pos.PRON:
            continue
        name = corpus.strings[role]
        filler: Entity | Thing | Fact | None
        if corpus.pos[head] == Pos.VERB:
            filler = fact_at.get(head)
        elif name in _TIME_ROLES or (filler := entities.at(head)) is None:
            if name in _TIME_ROLES and (corpus.pos[head] != Pos.NOUN or class_at[head] < 0) and head not in root_at:
                kind: Term | Root = ROOTS["time or period"]
            else:
                kind = (
                    terminology.term(int(class_at[head]))
                    if class_at[head] >= 0
                    else root_at.get(head, ROOTS["quantity"])
                )
            filler = things.setdefault(
                head, Thing(fact.sentence, head - first_word[head], corpus.text(start, end), kind)
            )
        if filler is not None:
            fact.roles.append((name, filler))
            doubts[fact].append(confidence)
    for fact, confidences in doubts.items():
        fact.confidence *= sum(confidences) / len(confidences)
    return _with_participants(list(facts.values()))


def _inside_longer_terms(terminology: Terminology) -> np.ndarray:
    """The words that only modify an accepted term, as "rotating" does in "rotating blade", or name a kind of thing."""
    mentions, inside = terminology.candidates.mentions, np.zeros(len(terminology.corpus), bool)
    accepted = np.isin(mentions.candidate, [term.candidate for term in terminology.terms])
    for offset in range(int((mentions.end - mentions.start).max(initial=0))):
        within = accepted & (mentions.end - mentions.start > max(1, offset))
        inside[mentions.start[within] + offset] = True
    return inside


def _roots_of_other_nouns(terminology: Terminology, meanings: Meanings, class_at: np.ndarray) -> dict[int, Root]:
    corpus, words = terminology.corpus, terminology.candidates.words
    heads = np.unique(corpus.fillers["head"])
    uses: defaultdict[int, list[int]] = defaultdict(list)
    for head in heads[(class_at[heads] < 0) & (corpus.pos[heads] == Pos.NOUN)].tolist():
        uses[words.base[head]].append(head)
    roots = {base: meanings.of_uses(words.vocabulary[base], np.array(at)).root for base, at in uses.items()}
    return {head: roots[base] for base, at in uses.items() for head in at}


def _with_participants(facts: list[Fact]) -> list[Fact]:
    """An event whose fillers were all pronouns says nothing, and cannot fill a role either."""
    kept = {fact for fact in facts if any(not isinstance(filler, Fact) for _, filler in fact.roles)}
    for fact in kept:
        fact.roles = [(role, filler) for role, filler in fact.roles if not isinstance(filler, Fact) or filler in kept]
    return [fact for fact in facts if fact in kept]
