"""Nodes as people write them. A name does not hold the project's base, so the base can change under it."""

import json
import re
from collections.abc import Mapping

from pyoxigraph import Literal, NamedNode

from ontoloom.errors import UsageError
from ontoloom.extractors.reading import clean_text
from ontoloom.ontology.curation.nodes import SOME, Statement, suffix_of, wording
from ontoloom.ontology.naming import prefixes_under
from ontoloom.ontology.statements import iri, text

QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")(?:@([\w-]+)|\^\^(\S+))?')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Names:
    def __init__(self, base: str, more: Mapping[str, str] | None = None) -> None:
        """`more` prefixes are read but never written, since they may be gone in a later build."""
        self.base = base
        self.prefixes = prefixes_under(base) | {"": base, "axiom": f"{base}axiom/"}
        self._read = {**(more or {}), **self.prefixes}
        starts = ((prefix, f"<{namespace}") for prefix, namespace in self.prefixes.items())
        self._longest_first = sorted(starts, key=lambda pair: -len(pair[1]))

    def is_name(self, word: str) -> bool:
        prefix, colon, _ = word.partition(":")
        is_iri = re.fullmatch(r"<\w+:\S*>|(?:https?://|urn:)\S+", word)
        return bool(is_iri or (colon and prefix in self._read and not re.search(r"\s", word)))

    def expand(self, word: str) -> str:
        """A prefixed name, an IRI or a quoted text, as a node."""
        if quoted := QUOTED.fullmatch(word):
            return self._literal(*quoted.groups())
        if not self.is_name(word):
            raise UsageError(f'{word} is neither a name, such as concept:wind-turbine, nor a "text in quotes"')
        prefix, _, local = word.partition(":")
        try:
            return str(NamedNode(self._read[prefix] + local if prefix in self._read else word.strip("<>")))
        except ValueError as error:
            raise UsageError(f"{word} is not a valid IRI ({error})") from None

    def compress(self, node: str) -> str:
        if node[0] == '"':
            value, suffix = wording(node), suffix_of(node)
            quoted = json.dumps(value, ensure_ascii=clean_text(value) != value)  # reading the file cleans its text
            return quoted + ("^^" + self.compress(suffix[2:]) if suffix.startswith("^^") else suffix)
        if node.endswith(SOME):
            return self.compress(node.removesuffix(SOME)) + SOME
        prefix = self.prefix_of(node)
        return node if prefix is None else f"{prefix}:{node[1 + len(self.prefixes[prefix]) : -1]}"

    def words(self, statement: Statement) -> str:
        return " ".join(map(self.compress, statement))

    def prefix_of(self, node: str) -> str | None:
        return next((prefix for prefix, start in self._longest_first if node.startswith(start)), None)

    def is_own(self, node: str) -> bool:
        return node.startswith("<" + self.base)

    def _literal(self, quoted: str, language: str | None, datatype: str | None) -> str:
        try:
            value = json.loads(quoted, strict=False)
            language = language and Literal("", language=language).language
        except ValueError:
            raise UsageError(f"{quoted} has a stray backslash (write two), or an invalid language tag") from None
        if _NOT_IN_XML.search(value):
            raise UsageError(f"{json.dumps(value)} holds a character that no export can")
        kind = self.expand(datatype) if datatype else iri("xsd:string")
        if kind[0] != "<":
            raise UsageError(f"{datatype} is not the name of a datatype")
        return text(value, language) + ("" if kind == iri("xsd:string") else f"^^{kind}")
