"""What each verb does to the graph."""

from dataclasses import replace

from ontoloom.ontology import parts
from ontoloom.ontology.curation import events, merging, nodes
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.hierarchy import DECIDED, accept_statement, is_edge
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import ALTERNATIVE, CLASS, INDIVIDUAL, LABEL, THING, Statement, suffix_of, wording
from ontoloom.ontology.curation.subjects import Documents, Subjects, Unfit
from ontoloom.ontology.curation.well_formed import ANYTHING, LITERAL, NOUNS, as_meant, ends_of
from ontoloom.ontology.naming import slug
from ontoloom.ontology.statements import iri

SYMMETRIC = tuple(map(iri, ("kg:similarTo", "kg:synonym", "kg:antonym", "skos:related")))
_WORDINGS = (LABEL, ALTERNATIVE, nodes.DEFINITION)
_STRUCTURAL = nodes.BOOKKEEPING | {nodes.ENTITY, *map(iri, ("kg:Sentence", "kg:Document", "kg:role", "kg:modality"))}


class Verbs:
    """Each returns its decision with nothing left implicit, or raises `Unfit`."""

    def __init__(self, graph: EditableGraph, names: Names, documents: Documents, subjects: Subjects) -> None:
        self._graph, self._names, self._documents = graph, names, documents
        self._subjects, self._hierarchy = subjects, subjects.hierarchy

    def apply(self, decision: Decision) -> Decision:
        if decision.verb == "align" or not decision.predicate:
            applied: Decision | None = getattr(self, f"_{decision.verb}")(decision)
            return applied or decision
        _, predicate, value = (self._deny if decision.verb == "reject" else self._state)(decision.statement)
        return replace(decision, predicate=predicate, values=(value,) if value[0] == '"' else decision.values)

    def in_language(self, node: str, literal: str) -> str:
        """A text with no tag is in the language of the node's label."""
        if literal[0] != '"' or suffix_of(literal):
            return literal
        tags = [suffix_of(label) for label in self._graph.values(node, LABEL) if label[0] == '"']
        main = f"@{self._documents.main_language}"
        return literal + (tags[0] if tags and main not in tags else main)

    def fixed(self, node: str) -> str | None:
        """Why no decision may change this node, if that is so."""
        if self._graph.is_theirs(node):
            return f"{self._names.compress(node)} belongs to the ontology that you extend, which is never changed"
        is_source = self._names.prefix_of(node) in ("sentence", "document")
        if is_source or node in _STRUCTURAL or self._graph.kind(node) == nodes.ONTOLOGY:
            return f"{self._names.compress(node)} is part of how the graph is written, and cannot be changed"
        return None

    def is_free(self, node: str) -> bool:
        return not nodes.is_built_in(node) and self._names.prefix_of(node) not in ("kg", "skos", "dcterms", "axiom")

    def _accept(self, decision: Decision) -> None:
        self._confirm(self._subjects.wanted(decision.subject))

    def _reject(self, decision: Decision) -> None:
        graph, node = self._graph, decision.subject
        if node in self._subjects.successors and graph.about(node, nodes.DEPRECATED):
            graph.remove(*graph.about(node))  # what is left of a merged class, not its successor
            return
        node = self._ours(self._subjects.unwanted(node))
        parents = self._hierarchy.parents(node)
        for edge in self._hierarchy.edges_to(node):
            self._hierarchy.lift(edge, parents)
        for stub, _, _ in graph.pointing_at(node, nodes.REPLACED_BY):
            graph.remove(*graph.about(stub))
        events.take_back(graph, self._names, node, graph.mentioning(node))
        self._subjects.rejected.add(node)

    def _rename(self, decision: Decision) -> Decision:
        graph, node = self._graph, self._subject(decision)
        if decision.text:
            return replace(decision, text=self._relabel(node, decision.text))
        new = self._new_name(decision.values[0])
        if new != node and graph.kind(new) and new not in self._subjects.successors:  # a later build found it too
            self._same_kind(node, new)
            self._subjects.remarks.append(f"it is merged with the {self._names.compress(new)} that is already there")
            merging.merge(graph, self._hierarchy, self._ours(new), node)
        if new != node:
            graph.remove(*(graph.about(new) if new in self._subjects.successors else ()))
            self._subjects.rename(node, new)
        return decision

    def _merge(self, decision: Decision) -> None:
        graph, subjects = self._graph, self._subjects
        successor = subjects.wanted(decision.values[0])
        if decision.subject in subjects.successors and subjects.latest(decision.subject) == successor:
            return
        node = self._ours(subjects.unwanted(self._unmerged(decision.subject)))
        if node == successor:
            raise Unfit("nothing can be merged into itself")
        if graph.kind(node):
            self._same_kind(node, successor)
        labels = graph.values(node, LABEL)
        merging.merge(graph, self._hierarchy, node, successor)
        subjects.successors[node] = successor
        self._confirm(successor)
        if graph.kind(successor) == CLASS:
            plain = self.in_language(successor, f'"{nodes.local_name(node).replace("-", " ")}"')
            merging.deprecate(graph, node, labels or [plain], successor)

    def _split(self, decision: Decision) -> Decision:
        graph, node = self._graph, self._subjects.wanted(decision.subject)
        label, kind = self.in_language(node, decision.text), graph.kind(node)
        if kind not in (CLASS, INDIVIDUAL) or wording(label).casefold() == graph.label(node).casefold():
            raise Unfit("only another label of a class or an entity can be split off")
        new = self._new_name(decision.values[0] if decision.values else self._mint(label, kind))
        if new == node:
            raise Unfit(f"{self._names.compress(new)} is taken: end the line with `as concept:ANOTHER-NAME`")
        mention = self._documents.mention(wording(label))
        known = [wording(other).casefold() for other in graph.values(node, ALTERNATIVE)]
        if not mention and wording(label).casefold() not in known:
            raise Unfit(f"{self._names.compress(label)} is not in the documents")
        self._subjects.forget(new)
        is_new = not graph.values(new, nodes.FREQUENCY)
        if not graph.kind(new):
            self._subjects.create(new, label, kind)
        merging.split(graph, node, label, new, mention.frequency if mention and is_new else 0)
        self._hierarchy.changed.add(new)
        return replace(decision, text=label, values=(new,))

    def _move(self, decision: Decision) -> None:
        node = self._subject(decision)
        parents = [self._parent(node, parent) for parent in decision.values]
        self._hierarchy.move(node, parents)
        if self._names.prefix_of(node) == "event":
            events.recast(self._graph, node, parents[0])

    def _define(self, decision: Decision) -> Decision:
        node = self._subject(decision)
        definition = self.in_language(node, decision.text)
        self._graph.remove(*self._in_language_of(node, nodes.DEFINITION, definition))
        accept_statement(self._graph, (node, nodes.DEFINITION, definition))
        return replace(decision, text=definition)

    def _add(self, decision: Decision) -> Decision:
        node = self._ours(self._new_name(decision.subject))
        self._subjects.forget(node)
        if not self._graph.kind(node):
            self._subjects.create(node)
        label = decision.text and self._relabel(node, decision.text)
        self._confirm(node)
        if decision.values:
            self._move(decision)
        return replace(decision, text=label)

    def _align(self, decision: Decision) -> None:
        graph, (_, predicate, target) = self._graph, decision.statement
        if predicate not in nodes.MATCHES:
            raise Unfit(f"an alignment is one of {', '.join(map(self._names.compress, nodes.MATCHES))}")
        statement = self._state((decision.subject, predicate, target))
        for other in (one for match in nodes.MATCHES for one in graph.about(statement[0], match) if one != statement):
            is_rival_sense = other[1] == predicate or not graph.noted(other, nodes.ACCEPTED)
            if other[2] == statement[2] or (
                is_rival_sense and all(nodes.is_under(n, "wn") for n in (target, other[2]))
            ):
                graph.remove(other)

    def _state(self, statement: Statement) -> Statement:
        graph, subject = self._graph, self._subjects.wanted(statement[0])
        _, predicate, value = as_meant(graph, self._subjects.current((subject, *statement[1:])))
        if predicate in nodes.MATCHES and graph.kind(predicate) == nodes.OBJECT_PROPERTY:
            raise Unfit("the ontology that you extend keeps that property for individuals")
        if not (ends := ends_of(graph, predicate)):
            raise Unfit(f"{self._names.compress(predicate)} is not a property that a decision can use")
        self._require(subject, ends[0])
        if is_edge((subject, predicate, value)) and value[0] == "<":
            self._hierarchy.attach(self._ours(subject), value := self._parent(subject, value))
            return subject, predicate, value
        if value[0] == "<" and (ends[1] != ANYTHING or self._names.prefix_of(value) in ("concept", "entity")):
            value = self._node(value, ends[1])
        self._require(value, ends[1])
        if predicate == LABEL:
            return subject, predicate, self._relabel(self._ours(subject), value)
        if predicate in _WORDINGS and (subject, predicate, value) not in graph:
            value = self.in_language(subject, value)
        if predicate != ALTERNATIVE or (subject, LABEL, value) not in graph:
            graph.add((subject, predicate, value), () if value[0] == '"' and predicate != nodes.DEFINITION else DECIDED)
            accept_statement(graph, (subject, predicate, value))
        if predicate in SYMMETRIC and value[0] == "<":
            graph.add((value, predicate, subject))
        return subject, predicate, value

    def _deny(self, statement: Statement) -> Statement:
        graph = self._graph
        if statement not in graph:
            is_worded = [self._names.prefix_of(node) in ("concept", "entity", "event") for node in statement]
            found = zip(nodes.nodes_of(statement), is_worded, strict=True)
            ends = (self._subjects.unwanted(node) if worded else self._subjects.latest(node) for node, worded in found)
            statement = as_meant(graph, nodes.replaced(statement, ends))
        subject, predicate, value = statement
        if predicate in _WORDINGS and statement not in graph:
            statement = (subject, predicate, self.in_language(subject, value))
        if graph.part_of(statement) == parts.THEIR_ONTOLOGY:
            raise Unfit("that is an axiom of the ontology that you extend, which is never changed")
        if predicate in nodes.BOOKKEEPING or (predicate == nodes.TYPE and value in nodes.KINDS):
            raise Unfit("that statement goes only with its subject: reject the subject")
        if statement not in graph:
            self._subjects.remarks.append("the graph has no such statement now")
        if is_edge(statement):
            self._hierarchy.detach(statement)
            self._subjects.file_if_orphaned(subject)
            if value in self._hierarchy.ancestors(subject):
                self._subjects.remarks.append("other edges still imply it")
        else:
            both_ways = [statement, statement[::-1]] if predicate in SYMMETRIC else [statement]
            events.take_back(graph, self._names, subject, both_ways)
        return statement

    def _mint(self, label: str, kind: str | None = CLASS) -> str:
        if not (local := slug(wording(label))):
            raise Unfit(f"no name can be made of {self._names.compress(label)}: give one")
        return self._names.expand(f"entity:{local.lower()}" if kind == INDIVIDUAL else f"concept:{local}")

    def _relabel(self, node: str, label: str) -> str:
        """If the new label was an alternative one, the two change places."""
        label = self.in_language(node, label)
        old = self._in_language_of(node, LABEL, label)
        if (node, ALTERNATIVE, label) in self._graph:
            self._graph.remove((node, ALTERNATIVE, label))
            for statement in old:
                self._graph.restate(statement, (node, ALTERNATIVE, statement[2]))
        self._graph.remove(*old)
        self._graph.add((node, LABEL, label))
        return label

    def _in_language_of(self, node: str, predicate: str, literal: str) -> list[Statement]:
        said = self._graph.about(node, predicate)
        return [one for one in said if one[2][0] == '"' and suffix_of(one[2]) == suffix_of(literal)]

    def _subject(self, decision: Decision) -> str:
        """A node that someone has taken the trouble to correct is accepted."""
        node = self._ours(self._subjects.wanted(self._unmerged(decision.subject)))
        self._confirm(node)
        return node

    def _confirm(self, node: str) -> None:
        if self._graph.values(node, nodes.CONFIDENCE):
            for predicate, value in DECIDED[1:]:
                self._graph.put(node, predicate, value)

    def _parent(self, node: str, name: str) -> str:
        if name in (THING, iri("owl:topObjectProperty")):
            return name
        kind = self._graph.kind(node) or CLASS
        parent = self._node(name, CLASS if kind == INDIVIDUAL else kind)
        if parent == node:
            raise Unfit("nothing can be under itself")
        return parent

    def _node(self, name: str, kind: str) -> str:
        """Someone else's IRI is declared as what it is used as."""
        is_foreign = self._names.prefix_of(name) is None and name not in self._subjects.successors
        if is_foreign and kind in nodes.KINDS and not self._graph.kind(name) and name not in self._subjects.rejected:
            self._graph.add((name, nodes.TYPE, kind))
        node = name if name == THING else self._subjects.wanted(name)
        self._require(node, kind)
        return node

    def _require(self, node: str, kind: str) -> None:
        found = LITERAL if node[0] == '"' else CLASS if node == THING else self._graph.kind(node)
        if kind not in (found, ANYTHING):
            raise Unfit(f"{self._names.compress(node)} is not {NOUNS.get(kind, 'of the right kind')}")

    def _same_kind(self, node: str, other: str) -> None:
        self._require(other, self._graph.kind(node) or CLASS)
        if len({self._graph.part_for([one]) == parts.UNASSERTED for one in (node, other)}) > 1:
            raise Unfit("the text asserts only one of the two")

    def _unmerged(self, name: str) -> str:
        if self._graph.about(name, nodes.REPLACED_BY) and name in self._subjects.successors:
            raise Unfit(f"it was merged into {self._names.compress(self._subjects.latest(name))}")
        return name

    def _ours(self, node: str) -> str:
        if cause := self.fixed(node):
            raise Unfit(cause)
        return node

    def _new_name(self, node: str) -> str:
        if not self.is_free(node):
            raise Unfit(f"{self._names.compress(node)} is in a reserved namespace")
        return node
