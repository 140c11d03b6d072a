"""An English tree in Universal Dependencies, redrawn as spaCy's English models draw theirs, which our rules expect.

In that scheme, ClearNLP's, prepositions and copulas head their phrases, a name's last word is its head, and each
conjunct hangs from the one before.
"""

from collections.abc import Iterable, Sequence

from ontoloom.extractors.reading.parsed import Word

_LABELS = {
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "obl:agent": "agent",
    "discourse": "intj",
    "name": "flat",  # this and the next are version 1's
    "mwe": "fixed",
    **dict.fromkeys(("nmod:tmod", "nmod:npmod", "nmod:unmarked", "vocative"), "npadvmod"),
    **dict.fromkeys(("list", "goeswith", "orphan", "reparandum", "dislocated"), "dep"),
}
_FEATURES = {"Number=Ptan": "Number=Plur", "VerbForm=Ger": "Tense=Pres|VerbForm=Part"}
_OF_THE_CLAUSE = {"nsubj", "csubj", "expl", "aux", "mark", "parataxis", "intj", "neg", "cc"}
_PREDICATES = {"ADJ": "acomp", "ADV": "advmod", "VERB": "ccomp", "AUX": "ccomp"}


def from_universal(words: Sequence[Word]) -> list[Word]:
    tree = _Tree(words)
    for step in (tree.relabel, tree.raise_last_of_name, tree.raise_copula, tree.raise_prepositions, tree.chain):
        for at in range(len(words)):
            step(at)
    return [
        word._replace(head=head, relation="npadvmod" if label == "obl" else label, features=_features(word))
        for word, head, label in zip(words, tree.heads, tree.labels, strict=True)
    ]


def _features(word: Word) -> str:
    return "|".join(_FEATURES.get(feature, feature) for feature in word.features.split("|"))


class _Tree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words, self.heads = words, [word.head for word in words]
        self.labels = [_LABELS.get(label := word.relation.partition(":")[0], label) for word in words]
        self.children: list[set[int]] = [set() for _ in words]
        for at, word in enumerate(words):
            self.children[word.head] |= {at} - {word.head}

    def having(self, at: int, *labels: str) -> list[int]:
        return sorted(child for child in self.children[at] if self.labels[child] in labels)

    def attach(self, at: int, head: int, label: str = "") -> None:
        self.children[self.heads[at]].discard(at)
        self.children[head] |= {at} - {head}
        self.heads[at], self.labels[at] = head, label or self.labels[at]

    def put_above(self, at: int, old: int, label: str, taken: Iterable[int]) -> None:
        """`at` takes the place of `old`, which hangs from it by `label`, and takes these of its dependents."""
        self.attach(at, at if self.heads[old] == old else self.heads[old], self.labels[old])
        for child in set(taken) - {at}:
            self.attach(child, at)
        self.attach(old, at, label)

    def relabel(self, at: int) -> None:
        word, head = self.words[at], self.heads[at]
        label = _LABELS.get(word.relation, self.labels[at])
        siblings = {self.words[child].relation: self.words[child] for child in self.children[head]}
        if label == "advmod" and word.lemma.lower() in ("not", "never"):
            label = "neg"
        elif label == "mark" and word.pos == "PART":
            label = "aux"
        elif label == "xcomp" and word.pos not in ("VERB", "AUX") and not self.having(at, "cop"):
            label = "acomp" if word.pos == "ADJ" and "obj" not in siblings else "oprd"
        elif label == "nsubj" and "expl" in siblings and siblings["expl"].form.lower() == "there":
            label = "attr"
        self.labels[at] = label

    def raise_last_of_name(self, at: int) -> None:
        if names := self.having(at, "flat"):
            for name in names:
                self.labels[name] = "nummod" if self.words[name].pos == "NUM" else "compound"
            if last := [name for name in names if self.labels[name] == "compound" and name > at][-1:]:
                self.put_above(last[0], at, "compound", self.children[at])

    def raise_copula(self, at: int) -> None:
        for copula in self.having(at, "cop"):
            is_outer = self.words[at].pos in ("VERB", "AUX") or self.having(at, "cop") != [copula]  # "is that it works"
            taken = [
                child
                for child in self.children[at]
                if (child < copula if is_outer else self._belongs_to_clause(child, copula))
            ]
            is_phrase = self.having(at, "case") and not is_outer
            label = "obl" if is_phrase else "ccomp" if is_outer else _PREDICATES.get(self.words[at].pos, "attr")
            self.put_above(copula, at, label, taken)

    def _belongs_to_clause(self, child: int, copula: int) -> bool:
        label, predicate = self.labels[child], self.heads[child]
        if label == "conj":
            return self.words[child].pos in ("VERB", "AUX") or bool(self.having(child, "cop", "nsubj"))
        if label in ("obl", "advcl", "punct", "advmod"):
            is_own = self.words[predicate].pos == "ADJ" or label == "advmod"
            return child < copula < predicate or label in ("advcl", "punct") or not is_own
        return label in _OF_THE_CLAUSE

    def raise_prepositions(self, at: int) -> None:
        marks, label = [child for child in self.having(at, "case") if self.words[child].pos != "PART"], "pobj"
        if not marks and self._is_gerund(at):
            marks, label = self.having(at, "mark"), "pcomp"
        role = self.labels[at]
        if role in ("obl", "nmod", "advcl", "acl") and any(mark < at for mark in marks):
            self.labels[at] = "prep"
        for mark in marks:
            if mark > at:  # "the house that he lives in"
                self.attach(mark, self.heads[at], "prep")
                continue
            for word in [mark, *self.having(mark, "fixed")]:  # "out of", "because of"
                if self.words[word].lemma.lower() == "such":
                    self.attach(word, at, "amod")
                    continue
                outer = [one for one in self.children[at] if one < word and self.labels[one] != "fixed"]
                self.put_above(word, at, "prep", [*outer, *filter(self._has_own_preposition, self.having(at, "conj"))])
            self.labels[at] = "prep"
        if self.labels[at] == "prep" and marks:
            self.labels[at] = label

    def _is_gerund(self, at: int) -> bool:
        is_bare = self.labels[at] in ("advcl", "acl") and not self.having(at, "nsubj", "aux")
        marks = {self.words[mark].lemma.lower() for mark in self.having(at, "mark")}
        return is_bare and self.words[at].form.endswith("ing") and marks.isdisjoint(("when", "while", "if"))

    def _has_own_preposition(self, at: int) -> bool:
        return self.words[at].pos == "ADP" or bool(self.having(at, "case", "mark"))

    def chain(self, at: int) -> None:
        conjuncts = [one for one in self.having(at, "conj") if one > at]
        for previous, conjunct in zip([at, *conjuncts], conjuncts, strict=False):
            self.attach(conjunct, previous)
            for joiner in self.having(conjunct, "cc"):
                if joiner < conjunct:
                    self.attach(joiner, previous)
