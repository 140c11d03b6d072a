"""The map's events and role spans as facts."""

import re
from collections import defaultdict

import numpy as np

from ontoloom.extractors.analysis import Bools, Modality
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entities
from ontoloom.extractors.facts.participants import Participants
from ontoloom.extractors.facts.records import Fact, Filler, Verb
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.sense_votes import vote_on_senses
from ontoloom.extractors.syntax import ACTIVE_SUBJECTS, AGENTS, CONJUNCTS, OBJECTS, SUBJECTS, VERBS, Syntax
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.wordnet import lexicon

_TIME_ROLES = frozenset(
    {"Time", "Initial_time", "Final_time", "Time_of_creation", "Start_time", "End_time", "ARGM-TMP"}
)
_LEMMA = re.compile(r"[^\W\d_]{2,30}(?: [^\W\d_]+)*")
_RESOLVED = 0.9  # how much of its confidence an event keeps when a filler had to be resolved
_LEAST_SENSE_PROBABILITY = 0.6


def find_facts(
    terminology: Terminology, syntax: Syntax, classes: list[Term], meanings: Meanings, entities: Entities
) -> list[Fact]:
    corpus = terminology.corpus
    facts = _events(syntax, _inside_longer_terms(terminology))
    fact_at = {syntax.bounds[fact.sentence] + fact.position: fact for fact in facts.values()}
    rows = [row for row in corpus.fillers.tolist() if row[0] in facts]
    source_of = {
        number: word + distance
        for number, (word, distance) in enumerate(corpus.events[["word", "source"]].tolist())
        if distance and number in facts
    }
    spans = {head: syntax.noun_phrase(head) for head in source_of.values()}
    spans |= {head: (start, end) for _, _, _, head, start, end, _ in rows}
    participants = Participants(terminology, syntax, classes, meanings, entities, spans)

    confidences: defaultdict[Fact, list[float]] = defaultdict(list)
    for event, role_at, argument_at, head, start, end, confidence in rows:
        fact, role, argument = facts[event], corpus.strings[role_at], corpus.strings[argument_at]
        if not (role or argument):
            continue
        function = _function(syntax, head, syntax.bounds[fact.sentence] + fact.position, argument)
        inner = fact_at.get(head)
        # An event noun is a thing of its class, unless that would put what never happened among the facts.
        if inner is not None and (inner.is_verbal or inner.modality):
            if inner is not fact:
                fact.fillers.append(
                    Filler(role, argument, inner, "clause" if inner.is_verbal else function, start, end)
                )
        elif syntax.pos[head] not in VERBS:
            is_time = role in _TIME_ROLES or argument in _TIME_ROLES
            for participant, word in participants.at(head, is_time=is_time, is_generic=fact.generic):
                fact.fillers.append(Filler(role, argument, participant, function, start, end))
                confidences[fact].append(confidence * (1 if word == head else _RESOLVED))
                if syntax.sentence[word] != fact.sentence:
                    fact.context.append(syntax.sentence[word])
    for number, head in source_of.items():
        facts[number].sources = [source for source, _ in participants.at(head)]
    for fact, its in confidences.items():
        fact.confidence *= sum(its) / len(its)
    return _with_participants(list(facts.values()))


def verb_senses(corpus: Corpus, facts: list[Fact]) -> dict[tuple[Verb, str | None], tuple[str, float]]:
    """The WordNet sense, and its probability, of each verb in each frame that it evokes."""
    uses: defaultdict[tuple[Verb, str | None], list[int]] = defaultdict(list)
    bounds = corpus.sentence_bounds.tolist()
    for fact in facts:
        if fact.is_verbal:
            uses[fact.verb, fact.frame].append(bounds[fact.sentence] + fact.position)
    words = lexicon(corpus.language.code)
    votes = vote_on_senses(corpus, {use: (words.senses(use[0].lemma, "v"), at) for use, at in uses.items()})
    likeliest = {use: next(iter(senses.items())) for use, senses in votes.items()}
    return {use: sense for use, sense in likeliest.items() if sense[1] >= _LEAST_SENSE_PROBABILITY}


def _events(syntax: Syntax, inside_a_term: Bools) -> dict[int, Fact]:
    corpus, events, facts = syntax.corpus, syntax.corpus.events, {}
    lemmas = {at: corpus.strings[at].lower().replace("-", " ") for at in np.unique(events["predicate"]).tolist()}
    verbs = {at: Verb(lemma, corpus.language.code) for at, lemma in lemmas.items() if _LEMMA.fullmatch(lemma)}
    frames, modalities = dict(enumerate(framenet().names)), list(Modality)
    stated = np.flatnonzero((events["modality"] == Modality.NEGATED) | ~inside_a_term[events["word"]])
    for number, row in zip(stated.tolist(), events[stated].tolist(), strict=True):
        word, predicate, frame, modality, generic, source, confidence = row
        if predicate in verbs:
            sentence = syntax.sentence[word]
            facts[number] = Fact(
                sentence=sentence,
                position=word - syntax.bounds[sentence],
                word=syntax.form[word],
                verb=verbs[predicate],
                is_verbal=syntax.pos[word] in VERBS,
                frame=frames.get(frame),
                modality=modalities[modality],
                generic=generic,
                confidence=confidence,
                is_reported=bool(source),
            )
    return facts


def _function(syntax: Syntax, head: int, verb: int, argument: str) -> str:
    """A filler's place in the clause, with a passive turned round."""
    while syntax.relation[head] in CONJUNCTS:
        head = syntax.head[head]
    relation, governor = syntax.relation[head], syntax.head[head]
    is_own, is_second = governor == verb, syntax.head[governor] == verb
    is_agent = (is_own and relation in AGENTS) or (is_second and syntax.relation[governor] in AGENTS)
    if argument == "ARG0" or is_agent or (is_own and relation in ACTIVE_SUBJECTS):
        return "subject"
    if is_own and (relation in OBJECTS or relation in SUBJECTS):
        return "object"
    if head > verb and (preposition := syntax.preposition(head)):
        return preposition if (is_own or is_second) and preposition.isalpha() else ""
    return "object" if argument == "ARG1" and head < verb else ""


def _inside_longer_terms(terminology: Terminology) -> Bools:
    """The words that only modify an accepted term, as "rotating" does in "rotating blade", or name a kind of thing."""
    mentions, inside = terminology.candidates.mentions, np.zeros(len(terminology.corpus), bool)
    accepted = np.isin(mentions.candidate, [term.candidate for term in terminology.terms])
    start, length = mentions.start[accepted], (mentions.end - mentions.start)[accepted]
    for offset in range(int(length.max(initial=0))):
        inside[start[length > max(1, offset)] + offset] = True
    return inside


def _with_participants(facts: list[Fact]) -> list[Fact]:
    """An event whose fillers are all unresolved pronouns or other events says nothing, and cannot fill a role."""
    kept = {fact for fact in facts for filler in fact.fillers if not isinstance(filler.participant, Fact)}
    for fact in kept:
        fact.fillers = [one for one in fact.fillers if not isinstance(one.participant, Fact) or one.participant in kept]
    return [fact for fact in facts if fact in kept]
