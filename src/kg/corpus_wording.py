"""What the documents say of a name that the extracted graph no longer has."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

from kg.library import Library, Texts
from kg.lookup import uninflected
from kg.records import TermRecord
from ontoloom.ontology.curation.nodes import local_name
from ontoloom.ontology.curation.subjects import Mention
from ontoloom.ontology.naming import slug

_ENDINGS = "(?:ies|y|[aeio]?s|[aeio]|e?n)?"
_BETWEEN_WORDS = rf"(?:['’]s|{_ENDINGS})[-‐‑/'’.\s]+"


class CorpusWording:
    def __init__(self, library: Library, texts: Texts, terms: Sequence[TermRecord]) -> None:
        self._entries, self._stored, self._terms = list(library.distinct().values()), texts, terms
        sizes: Counter[str] = Counter()
        for entry, language in self._entries:
            sizes[language] += entry.length
        self.main_language = max(sorted(sizes), key=sizes.__getitem__, default="en")
        self._found = cache(self._search)

    def respelt(self, node: str, *, loosely: bool) -> str | None:
        name = local_name(node)
        namespace, key = node[1 : -1 - len(name)], _spelling(name)
        fitting = (term for term in self._by_form.get(key, ()) if term.iri.startswith(namespace))
        return next((f"<{term.iri}>" for term in fitting if loosely or _spelling(slug(term.term)) == key), None)

    def mention(self, words: str) -> Mention | None:
        return self._found(words)

    @cached_property
    def _by_form(self) -> dict[str, list[TermRecord]]:
        terms: dict[str, list[TermRecord]] = {}
        for term in self._terms:
            for key in {_spelling(slug(form)) for form in (term.term, *term.forms)}:
                terms.setdefault(key, []).append(term)
        return terms

    @cached_property
    def _texts(self) -> list[tuple[str, str, str]]:
        texts = ((self._stored.read(entry), language) for entry, language in self._entries)
        return [(text, text.lower(), language) for text, language in texts]

    def _search(self, words: str) -> Mention | None:
        name = slug(words)
        stems = [re.sub(r"(?<=\w{3})(?:ies|[aeiosy])$", "", word) for word in name.split("-")]
        cased = (f"(?-i:{stem})" if stem.isupper() else stem for stem in stems)  # AIDS is not aids
        pattern = re.compile(rf"(?i)\b{_BETWEEN_WORDS.join(cased)}{_ENDINGS}\b")
        found = Counter(
            (" ".join(match.split()), language)
            for text, lowered, language in self._texts
            if name and all(stem.lower() in lowered for stem in stems)
            for match in pattern.findall(text)
        )
        if not found:
            return None
        forms = sorted(found, key=lambda form: (slug(form[0]).lower() != name.lower(), -found[form], form))
        form, language = forms[0]
        return Mention(form if slug(form).lower() == name.lower() else words, language, found.total())


def _spelling(name: str) -> str:
    """An acronym keeps its capitals."""
    return name.removesuffix("s") if name.removesuffix("s").isupper() else uninflected(name)
