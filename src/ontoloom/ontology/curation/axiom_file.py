"""The axioms that no decision can say, as Turtle with a section for each import. Names are relative to the base."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from pyoxigraph import RdfFormat, Triple

from ontoloom.errors import UsageError
from ontoloom.extractors.reading import clean_text
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import fold
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import Pair
from ontoloom.ontology.curation.units import FIRST, NIL, REST, Unit, as_strings, units_of
from ontoloom.ontology.rdf_files import limit_nesting, parsed

_HEADER = """\
# Axioms that Ontoloom keeps whole, in Turtle. Relative IRIs are under the project's base.
# `kg import` writes the marked sections. You may edit them, or add axioms outside them.
"""
# Stands for the base while parsing: a base that ends in "#" or ":" cannot resolve a relative IRI.
_ANY_BASE = "ontoloom://base/"
_SAFE_NAME = re.compile(r"\w*:(?:\w(?:[\w.-]*[\w-])?)?")
_DEEPEST = 20


def read_axioms(turtle: str, base: str) -> list[Unit]:
    try:
        limit_nesting(turtle)
        triples = [Triple(*tuple(quad)[:3]) for quad in parsed(turtle, RdfFormat.TURTLE, _ANY_BASE)]
    except SyntaxError as error:
        raise UsageError(error.msg) from None

    def based(node: str) -> str:
        return f"<{base}{node[len(_ANY_BASE) + 1 :]}" if node.startswith("<" + _ANY_BASE) else node

    said = dict.fromkeys((based(s), based(p), based(o)) for s, p, o in as_strings(triples))
    return list(units_of(fold(said)))


def sections(turtle: str) -> list[str]:
    return re.findall(r"^# Begin: (.*)$", turtle, re.MULTILINE)


def without_section(turtle: str, tag: str) -> str:
    return re.sub(rf"\n?^# Begin: {re.escape(tag)}\n.*?^# End: {re.escape(tag)}$\n?", "", turtle, flags=re.M | re.S)


def with_section(turtle: str, tag: str, units: Sequence[Unit], names: Names) -> str:
    if not units:
        return turtle
    used = {names.prefix_of(node) for unit in units for triple in unit.triples for node in map(_named, triple)}
    prefixes = [
        f"@prefix {prefix}: <{namespace.removeprefix(names.base)}> ."
        for prefix, namespace in sorted(names.prefixes.items())
        if prefix in used
    ]
    axioms = sorted({as_turtle(unit, names) for unit in units})
    lines = [(turtle or _HEADER).rstrip("\n"), "", f"# Begin: {tag}", *prefixes, "", *axioms, f"# End: {tag}", ""]
    return "\n".join(lines)


def as_turtle(unit: Unit, names: Names) -> str:
    """On one line, with each blank node in brackets where it can be."""
    pairs: defaultdict[str, list[Pair]] = defaultdict(list)
    for subject, predicate, value in unit.triples:
        pairs[subject].append((predicate, value))
    uses = Counter(value for _, _, value in unit.triples)
    left = dict(pairs)

    def term(node: str, depth: int) -> str:
        if node[0] != "_" or uses[node] != 1 or node not in left or depth > _DEEPEST:
            return _written(node, names)
        members, cell = {}, node
        while uses[cell] == 1 and cell not in members and sorted(p for p, _ in left.get(cell, ())) == [FIRST, REST]:
            members[cell], cell = dict(left[cell])[FIRST], dict(left[cell])[REST]
        if cell != NIL:
            return f"[ {said(left.pop(node), depth + 1)} ]"
        for cell in members:
            del left[cell]
        return f"( {' '.join(term(member, depth + 1) for member in members.values())} )"

    def said(its_pairs: Iterable[Pair], depth: int) -> str:
        ordered = sorted(its_pairs, key=lambda pair: (pair[0] != nodes.TYPE, pair[0]))
        return " ; ".join(f"{'a' if p == nodes.TYPE else _written(p, names)} {term(o, depth)}" for p, o in ordered)

    sentences = []
    for subject in sorted(pairs, key=lambda node: (node[0] == "_", uses[node] == 1)):
        if subject in left:
            is_anonymous = subject[0] == "_" and not uses[subject]
            sentences.append(f"{'[]' if is_anonymous else _written(subject, names)} {said(left.pop(subject), 0)} .")
    return " ".join(sentences)


def _named(node: str) -> str:
    return nodes.suffix_of(node).removeprefix("^^") if node[0] == '"' else node


def _written(node: str, names: Names) -> str:
    if node[0] == '"':
        value, suffix = node[: node.rindex('"') + 1], nodes.suffix_of(node)
        if clean_text(value) != value:  # reading the file cleans its text
            value = re.sub("[^ -~]", lambda odd: f"\\U{ord(odd[0]):08X}", value)
        return value + ("^^" + _written(suffix[2:], names) if suffix.startswith("^^") else suffix)
    if node[0] == "_" or _SAFE_NAME.fullmatch(name := names.compress(node)):
        return node if node[0] == "_" else name
    relative = node[1 + len(names.base) :]
    return f"<{relative}" if names.is_own(node) and not re.match(r"/|\.|[^/#]*:", relative) else node
