"""Every IRI that a project mints. Each derives from what it names, never from order, counters or offsets."""

from collections.abc import Iterable

from ontoloom.extractors.corpus import Sentence
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts import Verb
from ontoloom.extractors.roots import ROOTS, Root, root_labelled
from ontoloom.extractors.terms import Term
from ontoloom.ontology.naming import prefixes_under, slug
from ontoloom.ontology.statements import short_hash


def sentence_hash(sentence: Sentence) -> str:
    return short_hash(sentence.document, sentence.text)


class Iris:
    """All results are in N-Triples' form, between angle brackets."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.prefixes = prefixes_under(base)
        self._slugs: dict[Term, str] = {}
        self._taken = {slug(name) for name in ROOTS}
        self._merged: dict[Term, Entity] = {}
        self._verb_languages: dict[str, str] = {}

    def reserve(self, concepts: Iterable[Term]) -> None:
        """Give out the plain slugs. One that is taken, as by the same word in another language, gets a suffix."""
        for term in sorted(concepts, key=lambda term: (term.language != "en", term.language, term.label)):
            if term in self._slugs:
                continue
            if root := root_labelled(term.label, term.language):
                self._slugs[term] = slug(root.name)
                continue
            plain = slug(term.label)
            options = (plain, f"{plain}-{term.language}", f"{plain}-{short_hash(term.language, *term.forms)}")
            self._slugs[term] = next(option for option in options if option not in self._taken)
            self._taken.add(self._slugs[term])

    def merge(self, name: Term, entity: Entity) -> None:
        self._merged[name] = entity

    def of(self, named: Term | Root | Entity) -> str:
        if isinstance(named, Root):
            return self._mint("concept", slug(named.name))
        if isinstance(named, Entity):
            return self._mint("entity", slug(named.identity).lower())
        if named.kind == "name":
            return self._mint("entity", slug(self._merged.get(named, named).identity).lower())
        return self._mint("concept", self._slugs[named])

    def verb(self, kind: str, verb: Verb) -> str:
        """Of its class of events or of its relation. The same word in a second language gets a suffix."""
        plain = slug(verb.lemma)
        is_first = self._verb_languages.setdefault(plain, verb.language) == verb.language
        return self._mint(kind, plain if is_first else f"{plain}_{verb.language}")

    def document(self, name: str) -> str:
        return self._mint("document", short_hash(name))

    def sentence(self, sentence_hash: str) -> str:
        return self._mint("sentence", sentence_hash)

    def mention(self, kind: str, sentence_hash: str, position: int) -> str:
        """Of the event or thing whose head is this word of the sentence."""
        return self._mint(kind, f"{sentence_hash}-{position}")

    def _mint(self, kind: str, local: str) -> str:
        return f"<{self.base}{kind}/{local}>"
