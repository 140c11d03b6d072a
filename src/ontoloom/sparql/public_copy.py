"""A copy of a snapshot that is fit to leave the machine. What is withheld is not in its files or its store."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ontoloom.errors import OntoloomError
from ontoloom.ontology import parts
from ontoloom.ontology.exports.triples import Triple, split
from ontoloom.ontology.statements import iri
from ontoloom.sparql.snapshots import Snapshots, base_of, load_store, read_prefixes

_TYPE, _LABEL, _TEXT, _METHOD, _EVIDENCE = map(iri, ("rdf:type", "rdfs:label", "kg:text", "kg:method", "kg:evidence"))
_AXIOM = tuple(map(iri, ("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget")))
_DEFINITION, _ALT_LABEL = iri("skos:definition"), iri("skos:altLabel")
_QUOTING_METHODS = ('"corpus"', '"glossary"')
_LOCAL_FILE = re.compile(r'["<]file:/', re.IGNORECASE)


def write_public_copy(snapshot: Path, copy: Path, *, with_sources: bool = False, with_facts: bool = True) -> None:
    """Fill the empty folder `copy`. Without facts, it holds the classes and properties alone."""
    prefixes = read_prefixes(snapshot)
    if base_of(prefixes).lower().startswith("file:"):
        raise OntoloomError("The graph's base is a path on this machine. Build with a --base such as https://...")
    files = [snapshot / name for name in (*parts.IN_THE_STORE, parts.DECLARATIONS) if (snapshot / name).exists()]
    censor = _Censor(files, base_of(prefixes), with_sources)
    for path in files:
        with (copy / path.name).open("w", encoding="utf-8", newline="") as file:
            if with_facts or path.name not in parts.OF_INDIVIDUALS:
                file.writelines(f"{' '.join(kept)} .\n" for triple in _triples(path) if (kept := censor.pass_(triple)))
    if Snapshots(snapshot.parent).current() != snapshot:  # A build may have deleted some of its files meanwhile.
        raise FileNotFoundError(snapshot)
    load_store(
        copy, [(copy / name, graph) for name, graph in parts.IN_THE_STORE.items() if (copy / name).exists()], prefixes
    )


def _triples(path: Path) -> Iterator[Triple]:
    with path.open(encoding="utf-8", newline="\n") as file:
        yield from map(split, file)


class _Censor:
    """Reads the graph once, to learn which of its statements quote the documents."""

    def __init__(self, files: list[Path], base: str, with_sources: bool) -> None:
        self._sources = () if with_sources else (f"<{base}sentence/", f"<{base}document/")
        self._things = () if with_sources else (f"<{base}thing/",)
        self._class_labels: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._classes: dict[str, str] = {}
        self._sentences: set[str] = set()
        axioms: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for subject, predicate, value in (triple for path in files for triple in _triples(path)):
            if subject[0] == "_":
                if predicate in _AXIOM or predicate in (_METHOD, _EVIDENCE):
                    axioms[subject][predicate] = value
            elif subject.startswith(self._things):
                if predicate == _TYPE and value != iri("owl:NamedIndividual"):
                    self._classes.setdefault(subject, value)
            elif predicate == _LABEL:
                self._class_labels[subject][value.rpartition('"')[2]] = value
            elif predicate == _TEXT and not with_sources:
                self._sentences.add(value)
        self._quotations: set[Triple] = set()
        self._withheld_axioms: set[str] = set()
        for name, axiom in axioms.items():
            source, link, target = (axiom.get(part, "") for part in _AXIOM)
            is_quoted = _EVIDENCE in axiom or axiom.get(_METHOD) in _QUOTING_METHODS
            if link == _DEFINITION and is_quoted and not with_sources:
                self._quotations.add((source, link, target))
            if source and self.pass_((source, link, target)) != (source, link, target):
                self._withheld_axioms.add(name)

    def pass_(self, triple: Triple) -> Triple | None:
        """The statement as it may go out, or None."""
        subject, predicate, value = triple
        if subject.startswith(self._sources) or value.startswith(self._sources) or subject in self._withheld_axioms:
            return None
        if any(map(_LOCAL_FILE.match, triple)):
            return None
        if value[0] != '"':
            return triple
        if predicate not in (_LABEL, _ALT_LABEL):  # A heading may be no more than a class's label.
            return None if value in self._sentences or triple in self._quotations else triple
        if not subject.startswith(self._things):
            return triple
        # A thing's label is a stretch of its sentence, and those of one event add up to most of it.
        labels = self._class_labels.get(self._classes.get(subject, ""), {})
        label = labels.get(value.rpartition('"')[2]) or min(labels.values(), default=None)
        return (subject, predicate, label) if label and predicate == _LABEL else None
