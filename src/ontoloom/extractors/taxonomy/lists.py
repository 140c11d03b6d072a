"""A taxonomy of a bare list of terms. There is no text to read, so the list itself is the context."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ontoloom.extractors.languages import Language
from ontoloom.extractors.meanings.compounds import Compounds
from ontoloom.extractors.roots import root_above
from ontoloom.extractors.taxonomy.lexical import hypernym_among
from ontoloom.extractors.taxonomy.listed import Listed, Words
from ontoloom.extractors.taxonomy.selection import Acyclic
from ontoloom.extractors.wordnet import wordnet

_SHORTEST_LEARNED_HEAD, _SHORTEST_LEARNED_MODIFIER = 6, 3
_BRANCH_OF = re.compile(r"\b(?:branch|kind|type|form|field|area|division) of (?:the |an? )?(\w+)( \w+)?")
"""How WordNet's glosses, which are English, name a parent."""


@dataclass(frozen=True, slots=True)
class Link:
    child: str
    parent: str
    method: str
    confidence: float


def arrange(terms: Sequence[str], language: Language) -> list[Link]:
    """The likeliest parent of each term, where the list has one. The order of `terms` does not matter."""
    listed = Listed(terms, language)
    proposer = _Proposer(listed)
    surest = sorted((link for term in listed.terms for link in proposer.links(term)), key=lambda link: -link.confidence)
    graph: Acyclic[str] = Acyclic()
    chosen = [link for link in surest if not graph.parents(link.child) and graph.offer(link.child, link.parent)]
    return sorted(chosen, key=lambda link: (link.child.casefold(), link.child))


class _Proposer:
    def __init__(self, listed: Listed) -> None:
        self._listed = listed
        self._compounds = Compounds(listed.language, lambda word: listed.find((word,)) is not None)
        self._unions = {
            listed.key(part): term for term in listed.terms for part in listed.conjuncts(listed.words[term])
        }
        self._by_sense: dict[str, str] = {}
        meant = [
            (rank, term, sense)
            for term, words in listed.words.items()
            for rank, sense in enumerate(listed.senses(words))
        ]
        for _, term, sense in sorted(meant):
            self._by_sense.setdefault(sense, term)
        self._modified_by: defaultdict[Words, list[tuple[str, str]]] = defaultdict(list)
        for term, words in listed.words.items():
            modifiers, senses = self._parted(words)
            self._modified_by[modifiers] += [(term, sense) for sense in senses[:1]]

    def links(self, term: str) -> Iterator[Link]:
        listed, words = self._listed, self._listed.words[term]
        shorter = listed.shortenings(words)
        for parent in self._more_general(term):
            yield Link(term, parent, "wordnet", 0.96)
        for step, phrase in enumerate(shorter):
            if found := listed.find(phrase):
                yield Link(term, found, "head", 0.95 - 0.01 * min(step, 5))
        if union := self._unions.get(listed.key(words)):
            yield Link(term, union, "coordination", 0.75)
        for phrase in [words, *shorter]:
            if len(phrase) == 1 and (found := self._compound_head(phrase[0])):
                yield Link(term, found, "compound", 0.85 if phrase is words else 0.7)
        if senses := listed.senses(words):
            yield from self._through_wordnet(term, senses, 0.8)
            if found := self._named_in_gloss(senses[0]):
                yield Link(term, found, "gloss", 0.82)
        elif senses := next(filter(None, map(listed.senses, listed.conjuncts(words))), []):
            yield from self._through_wordnet(term, senses, 0.7)
        elif senses := next(filter(None, map(listed.senses, shorter)), []):
            if found := self._by_sense.get(senses[0]):
                yield Link(term, found, "wordnet", 0.65)
            yield from self._through_wordnet(term, senses[:1], 0.6)

    def _through_wordnet(self, term: str, senses: list[str], confidence: float) -> Iterator[Link]:
        for rank, sense in enumerate(senses):
            if above := hypernym_among(sense, self._by_sense):
                yield Link(term, self._by_sense[above], "wordnet", confidence - 0.01 * min(rank, 4))

    def _parted(self, words: Words) -> tuple[Words, list[str]]:
        """A phrase's modifiers, and the senses of its head."""
        at = self._listed.head(words)
        return self._listed.key(words[:at] + words[at + 1 :]), self._listed.senses(words[at : at + 1])

    def _more_general(self, term: str) -> Iterator[str]:
        """The term that differs only by a more general head: "food science" for "food chemistry"."""
        modifiers, senses = self._parted(self._listed.words[term])
        others = {sense: other for other, sense in self._modified_by[modifiers] if other != term}
        if modifiers and senses and (above := hypernym_among(senses[0], others)):
            yield others[above]

    def _named_in_gloss(self, sense: str) -> str | None:
        if match := _BRANCH_OF.search(wordnet().synset(sense).definition):
            for name in (match[1] + (match[2] or ""), match[1]):
                for other in wordnet().senses(name, "n"):
                    if other in self._by_sense and root_above(other).agrees_with(root_above(sense)):
                        return self._by_sense[other]
        return None

    def _compound_head(self, word: str) -> str | None:
        """Learned compounds ("geofisica") put the head last in every language."""
        cuts = range(_SHORTEST_LEARNED_MODIFIER, len(word) - _SHORTEST_LEARNED_HEAD + 1)
        heads = [
            *self._compounds.heads(word),
            *(word[at:] for at in cuts if word[at - 1] == "o" or word[at - 2 : at] == "o-"),
        ]
        return next(filter(None, (self._listed.find((head,)) for head in heads)), None)
