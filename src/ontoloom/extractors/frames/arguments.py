"""Role spans, checked against the parse, snapped to its phrases and split into the things that fill them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.labelling import RoleSpan
from ontoloom.extractors.languages import language

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LEAST_CONFIDENCE = 0.4
_NOMINAL = ("NOUN", "PROPN", "NUM", "SYM")
_RELATIVE_TAGS = ("WDT", "WP")
_PREMODIFIERS = frozenset({"det", "predet", "amod", "compound", "nummod", "nmod", "poss", "quantmod", "advmod"})


class Filler(NamedTuple):
    """One phrase that fills a role. Positions are in the spaCy document; the end is exclusive."""

    head: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Role:
    number: int
    start: int
    end: int
    confidence: float
    fillers: list[Filler]
    """Several where the phrase is coordinated; none where it names nothing ("it", "quickly")."""
    argument: str = ""


def check_roles(sentence: "Span", target: "Token", frame: int, spans: Sequence[RoleSpan]) -> list[Role]:
    """The spans that the grammar allows to be arguments of `target`; none unless one of them is a core role."""
    roles: dict[int, Role] = {}
    for span in sorted(spans, key=lambda span: -span.confidence):
        words = sentence[span.start : span.end]
        if span.confidence < _LEAST_CONFIDENCE or words.start <= target.i < words.end:
            continue
        root = _phrase_root(words, target)
        if root is None or root.i in roles:
            continue
        start, end = _snap(root, target)
        if not any(start < other.end and other.start < end for other in roles.values()):
            roles[root.i] = Role(span.role, start, end, span.confidence, list(_fillers(root, target)))
    names, core = framenet().roles[frame], framenet().core_roles[frame]
    if not any(names[role.number] in core for role in roles.values()):
        return []
    return sorted(roles.values(), key=lambda role: role.start)


def _phrase_root(words: "Span", target: "Token") -> "Token | None":
    """The head of the phrase that `words` stands for, if that phrase can be an argument of `target`."""
    tops = [token for token in words if not token.is_punct and not words.start <= token.head.i < words.end]
    tops += [token for token in words if token.dep_ == "ROOT"]
    for top in tops:
        while top.dep_ in _PREMODIFIERS and top.head.i > top.i and top.head != target and top.head.pos_ in _NOMINAL:
            top = top.head
        if top.tag_ in _RELATIVE_TAGS and (antecedent := _antecedent(top)):
            return antecedent
        if _can_be_argument(top, target):
            return top
    return None


def _antecedent(pronoun: "Token") -> "Token | None":
    clause = next((above for above in pronoun.ancestors if above.dep_ == "relcl"), None)
    return clause.head if clause and clause.head.pos_ in _NOMINAL else None


def _can_be_argument(phrase: "Token", target: "Token") -> bool:
    """A dependent of the target, or one that it shares with the clauses above it (control, coordination, relatives)."""
    if phrase.head == target:
        return phrase.dep_ not in ("conj", "cc", "aux", "auxpass", "neg", "mark", "det", "prt")
    if phrase.i > target.i:  # the parser's commonest error is to hang a prepositional phrase on the wrong word
        below = phrase.dep_ in ("prep", "agent", "pobj") and target.is_ancestor(phrase)
        shared = phrase.dep_ in ("dobj", "prep", "agent") and phrase.head in target.conjuncts
        return shared or (below and not _crosses_clause(phrase, target))
    if target.pos_ != "VERB":
        return False
    clause = target
    while not any(child.dep_.startswith("nsubj") and child.tag_ not in _RELATIVE_TAGS for child in clause.lefts):
        if clause.dep_ in ("relcl", "acl") or clause.dep_ == "ROOT":
            break
        clause = clause.head
        if phrase.head == clause and phrase.dep_ in ("nsubj", "nsubjpass", "dobj"):
            return True
    return (
        clause.dep_ in ("relcl", "acl") and phrase in (clause.head, *clause.head.ancestors) and phrase.pos_ in _NOMINAL
    )


def _crosses_clause(phrase: "Token", target: "Token") -> bool:
    for above in phrase.ancestors:
        if above == target:
            break
        if above.pos_ in ("VERB", "AUX"):
            return True
    return False


def _snap(root: "Token", target: "Token") -> tuple[int, int]:
    """The phrase under `root`, short of the target, of a clause set off by a comma, and of outer punctuation."""
    doc = root.doc
    start, end = root.left_edge.i, root.right_edge.i + 1
    for token in doc[root.i + 1 : end]:
        holds_target = token == target or (token.head.i < token.i and token.is_ancestor(target))
        aside = token.dep_ in ("relcl", "acl", "appos", "advcl") and doc[token.left_edge.i - 1].text in ",(–—"
        if holds_target or aside:
            end = max(root.i + 1, token.left_edge.i)
            break
    if root.i > target.i:
        start = max(start, target.i + 1)
    while end - 1 > root.i and doc[end - 1].text in ",;:.(–—":
        end -= 1
    while start < root.i and doc[start].text in ",;:":
        start += 1
    return start, end


def _fillers(root: "Token", target: "Token") -> Iterator[Filler]:
    head: Token | None = root
    while head is not None and head.pos_ in ("ADP", "SCONJ") and head.dep_ != "pobj":
        head = next((child for child in head.rights if child.dep_ in ("pobj", "pcomp", "prep")), None)
    if head is None:
        return
    for member in (head, *(conjunct for conjunct in head.conjuncts if conjunct.i > head.i)):
        if member.pos_ == "VERB" and member != target:
            yield Filler(member.i, member.i, member.i + 1)
        elif member.pos_ in (*_NOMINAL, "PRON") and (member.i < target.i) == (head.i < target.i):
            yield _noun_phrase(member, target)._replace(head=_counted(member).i)


def _counted(head: "Token") -> "Token":
    """The turbines of "a number of turbines"."""
    if head.lemma_ in language("en").empty_nouns or head.pos_ in ("NUM", "PRON"):
        for linker in head.rights:
            if linker.lower_ == "of" and (nouns := [token for token in linker.rights if token.dep_ == "pobj"]):
                return _counted(nouns[0])
    return head


def grammatical_roles(verb: "Token") -> list[Role]:
    """The subject and object of a verb that no frame fits."""
    arguments = {"nsubj": "ARG0", "agent": "ARG0", "dobj": "ARG1", "nsubjpass": "ARG1"}
    return [
        Role(-1, *_snap(child, verb), 0.8, list(_fillers(child, verb)), arguments[child.dep_])
        for child in verb.children
        if child.dep_ in arguments and child.tag_ not in _RELATIVE_TAGS
    ]


def _noun_phrase(head: "Token", target: "Token") -> Filler:
    """The noun with its premodifiers and what "of" or a number adds to it."""
    lefts = [child for child in head.lefts if child.dep_ in _PREMODIFIERS]
    start = lefts[0].left_edge.i if lefts else head.i
    end = head.i + 1
    for child in head.rights:
        if child.left_edge.i != end or child == target or child.is_ancestor(target):
            break
        if child.dep_ == "nummod" or (child.dep_ == "appos" and child.pos_ in ("NUM", "PROPN")):
            end = child.i + 1
        elif child.lower_ in ("of", "per") and (objects := [token for token in child.rights if token.dep_ == "pobj"]):
            end = _noun_phrase(objects[0], target).end
    return Filler(head.i, max(start, target.i + 1) if head.i > target.i else start, end)
