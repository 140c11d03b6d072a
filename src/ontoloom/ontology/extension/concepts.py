"""The things in their file that a text can mention, with their names."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ontoloom.ontology.exports import hierarchy
from ontoloom.ontology.exports.triples import local_name
from ontoloom.ontology.extension.axioms import Axioms
from ontoloom.ontology.extension.source import Source
from ontoloom.ontology.statements import iri

Kind = Literal["class", "individual", "concept"]

_OBO, _XL = "<http://purl.obolibrary.org/obo/{}>".format, "<http://www.w3.org/2008/05/skos-xl#{}>".format
_PREFERRED = ("skos:prefLabel", _XL("prefLabel"), "rdfs:label", _OBO("IAO_0000111"))
_SYNONYMS = (  # not OBO's broad, narrow and related synonyms, which mean something else
    *("skos:altLabel", "skos:hiddenLabel", _XL("altLabel"), _XL("hiddenLabel"), _OBO("IAO_0000118")),
    "<http://www.geneontology.org/formats/oboInOwl#hasExactSynonym>",
)
_SUCCESSORS = ("dcterms:isReplacedBy", _OBO("IAO_0100001"))
_OBSOLETE = "<http://www.geneontology.org/formats/oboInOwl#ObsoleteClass>"
_BUILT_IN = tuple(iri(f"{prefix}:")[:-1] for prefix in ("owl", "rdf", "rdfs", "xsd", "skos", "kg", "frame"))
_WORD_BREAK = re.compile(r"_|(?<=[^\W\d_A-Z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_OPAQUE = re.compile(r"\d{3}|^[\W\d_]*$|^[A-Za-z]_?\d+$")
_QUALIFIER = re.compile(r"\s+\([^()]*\)$")


class Rank(IntEnum):
    """Where a wording names several concepts, the lowest rank wins."""

    LABEL = 0
    NAME = 1
    """From the IRI, or a label less its qualifier."""
    SYNONYM = 2
    FORMER = 3
    """The name of a deprecated concept that this one replaces."""


class Name(NamedTuple):
    text: str
    rank: Rank


@dataclass(frozen=True)
class Concept:
    iri: str
    kind: Kind
    is_deprecated: bool


def spaced(name: str) -> str:
    """
    >>> spaced("HotGreenPepper"), spaced("DNAHelicase"), spaced("wind_turbine"), spaced("mRNA")
    ('Hot Green Pepper', 'DNA Helicase', 'wind turbine', 'mRNA')
    """
    return name if " " in name else " ".join(_WORD_BREAK.sub(" ", name).split())


class Theirs:
    def __init__(self, source: Source) -> None:
        self.source = source
        classes = [*source.typed("owl:Class", "rdfs:Class", "owl:DeprecatedClass")]
        classes = _own([*classes, *(name for pair in source.pairs("rdfs:subClassOf") for name in pair)])
        placed = source.pairs("skos:broader", "skos:topConceptOf", "skos:inScheme")
        concepts = _own([*source.typed("skos:Concept"), *(name for name, _ in placed)])
        self.is_thesaurus = len(concepts) > len(classes)
        """Thesauri often declare a few classes, and ontologies a few concepts."""
        kinds: dict[str, Kind] = dict.fromkeys(concepts, "concept")
        if not self.is_thesaurus:
            members = source.typed("owl:NamedIndividual", "owl:Thing", "skos:Concept", *classes)
            kinds = dict.fromkeys(_own(list(members)), "individual")
            kinds.update(dict.fromkeys(classes, "class"))
        self.concepts = {name: Concept(name, kind, self._is_deprecated(name)) for name, kind in sorted(kinds.items())}

    @cached_property
    def axioms(self) -> Axioms:
        return Axioms(self.source)

    def above(self, name: str) -> set[str]:
        """Itself and its ancestors, or its broader concepts."""
        if not self.is_thesaurus:
            return set(self.axioms.above(name))
        return set(hierarchy.reached([name], self._broader))

    @cached_property
    def _broader(self) -> Mapping[str, Collection[str]]:
        upwards = ((below, above) for above, below in self.source.pairs("skos:narrower"))
        return hierarchy.links_of([*self.source.pairs("skos:broader"), *upwards])

    def is_class(self, name: str) -> bool:
        return name in self.concepts and self.concepts[name].kind == "class"

    def label(self, name: str, language: str) -> str:
        """For people to read."""
        names = sorted(self.names(name, language), key=lambda one: one.rank)
        others = [text for text, _ in self._texts(name, _PREFERRED)]
        return next((one.text for one in names if one.rank <= Rank.NAME), others[0] if others else local_name(name))

    def names(self, name: str, language: str) -> Iterator[Name]:
        """A label without a language tag counts for every language."""
        labels = list(self._texts(name, _PREFERRED))
        own = [text for text, tag in labels if tag in ("", language)]
        yield from (Name(spaced(text), Rank.LABEL) for text in own)
        yield from (Name(_QUALIFIER.sub("", text), Rank.NAME) for text in own if _QUALIFIER.search(text))
        local = unquote(local_name(name))
        # An IRI has no language. It is taken for English, unless there is no label to suggest another reading.
        if (language == "en" or not labels) and not _OPAQUE.search(local) and not (own and self.is_thesaurus):
            yield Name(spaced(local), Rank.SYNONYM if own else Rank.NAME)
        yield from (Name(text, Rank.SYNONYM) for text, tag in self._texts(name, _SYNONYMS) if tag in ("", language))

    def successor(self, name: str) -> str | None:
        """The one living concept that replaces a deprecated one."""
        values = {value for link in _SUCCESSORS for value in self.source.values(name, link)}
        names = {_as_iri(self.source.literals[one].value) if one[0] == '"' else one for one in values}
        living = [one for one in names if one in self.concepts and not self.concepts[one].is_deprecated]
        return living[0] if len(living) == 1 else None

    def _texts(self, name: str, links: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        source = self.source
        for value in (value for link in links for value in source.values(name, link)):
            if label := source.literals.get(value) or source.literals.get(source.value(value, _XL("literalForm"))):
                yield " ".join(label.value.split()), (label.language or "").partition("-")[0]

    def _is_deprecated(self, name: str) -> bool:
        source = self.source
        flags = (source.literals[one].value for one in source.values(name, "owl:deprecated") if one[0] == '"')
        return (
            any(flag.strip().lower() in ("true", "1") for flag in flags)
            or name in source.typed("owl:DeprecatedClass")
            or _OBSOLETE in (name, *source.values(name, "rdfs:subClassOf"))
        )


def _own(names: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name[0] == "<" and not name.startswith(_BUILT_IN)]


def _as_iri(identifier: str) -> str:
    """OBO files name a successor by a string such as "GO:0005515"."""
    return f"<{identifier}>" if "/" in identifier else _OBO(identifier.replace(":", "_"))
