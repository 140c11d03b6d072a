"""Example queries and questions, made from the graph so that each has an answer."""

import re
from collections import Counter
from collections.abc import Iterator

from kg.service import catalogue
from ontoloom.sparql.linked_data.marking import role_name
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.resources import Resource

_PLAIN_NAME = re.compile(r"\w+:\w([\w.-]*\w)?")
_DEFINE = {"en": "What is {}?", "it": "Che cos'è {}?"}


@catalogue.PerGraph
def queries(graph: Reader) -> dict[str, str]:
    return dict(_queries(graph))


@catalogue.PerGraph
def questions(graph: Reader) -> list[str]:
    """Candidates. The page offers those that turn out to have an answer."""
    defined = (it for it in catalogue.classes(graph)[:200] if it.count and _at(graph, it.iri).text("skos:definition"))
    terms = sorted((it for it in defined if it.language in _DEFINE), key=lambda it: " " not in it.label)[:2]
    articles = {"en": lambda label: f"{'an' if label[0].lower() in 'aeiou' else 'a'} {label}"}
    found = [_DEFINE[it.language].format(articles.get(it.language, str)(it.label)) for it in terms]
    for item in (item for item in catalogue.entities(graph)[:6] if item.language == "en"):
        entity = _at(graph, item.iri)
        for edge in [edge for edge in entity.relations if edge.subject == entity and " " not in edge.link.label][:2]:
            found.append(f"What did {item.label} {edge.link.label}?")
    return list(dict.fromkeys(found))[:8]


def _queries(graph: Reader) -> Iterator[tuple[str, str]]:
    classes = catalogue.classes(graph)
    children = Counter(parent for item in classes for parent in item.parents)
    if broad := max(
        (item for item in classes[:30] if children[item.iri]), key=lambda it: children[it.iri], default=None
    ):
        yield (
            f"Kinds of {broad.label}",
            f"SELECT ?kind ?mentions ?class WHERE {{\n  ?class rdfs:subClassOf+ {_written(graph, broad.iri)} ;\n"
            "         rdfs:label ?kind .\n  OPTIONAL { ?class kg:frequency ?mentions }\n}\nORDER BY DESC(?mentions)",
        )
    for entity in [item for item in catalogue.entities(graph)[:10] if _at(graph, item.iri).events().shown][:1]:
        yield (
            f"Events of {entity.label}",
            f"SELECT ?verb ?role ?sentence WHERE {{\n  ?event ?role {_written(graph, entity.iri)} ;\n"
            "         kg:predicate ?verb .\n  OPTIONAL { ?event kg:evidence/kg:text ?sentence }\n}\nLIMIT 100",
        )
    for frame in [item for item in catalogue.frames(graph) if item.kind == "frame" and item.count][:1]:
        events = _at(graph, frame.iri).having("rdf:type").shown
        roles = Counter(edge.link for event in events for edge in event.roles if edge.link.iri.startswith(frame.iri))
        named = {re.sub(r"\W", "_", role_name(role).lower()): role for role, _ in roles.most_common(3)}
        optional = (
            f"  OPTIONAL {{ ?event {_written(graph, r.iri)}/rdfs:label ?{name} }}\n" for name, r in named.items()
        )
        yield (
            f"The frame {frame.label}",
            f"SELECT * WHERE {{\n  ?event a {_written(graph, frame.iri)} .\n{''.join(optional)}}}\nLIMIT 100",
        )


def _at(graph: Reader, iri: str) -> Resource:
    return Resource(graph, graph.node(iri))


def _written(graph: Reader, iri: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name := graph.name(iri)) else f"<{iri}>"
