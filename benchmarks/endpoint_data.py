"""The graphs and queries of the endpoint's benchmark. The graphs are made once, and kept in the cache folder."""

import random
import re
import shutil

import kg
from ontoloom.extractors.resources._cache import cache_directory
from ontoloom.ontology import parts
from ontoloom.sparql.snapshots import base_of, load_store, read_prefixes

TRIPLES = 2_000_000
_LOOK_UPS = {
    "concept": [
        "SELECT ?label { IT rdfs:label ?label }",
        "SELECT ?p ?o { IT ?p ?o FILTER(!isBlank(?o)) }",
        "SELECT ?label ?parent { IT rdfs:label ?label OPTIONAL { IT rdfs:subClassOf ?parent . ?parent a owl:Class } }",
    ],
    "entity": ["SELECT ?p ?o { IT ?p ?o }", "ASK { IT a kg:Entity }"],
    "sentence": ["SELECT ?text ?name { IT kg:text ?text ; kg:document/rdfs:label ?name }"],
}
# Within one group, rdflib reorders the patterns into a cross product. Between groups it keeps the order given.
JOINS = {
    "classes with their parents": "SELECT ?a ?b { { ?c rdfs:subClassOf ?p . ?c rdfs:label ?a } { ?p rdfs:label ?b } }",
    "all kinds of artifact": "SELECT DISTINCT ?l { { ?c rdfs:subClassOf+ concept:artifact } { ?c rdfs:label ?l } }",
    "events with their sentences": "SELECT ?v ?text { { ?e kg:predicate ?v ; kg:evidence ?s } { ?s kg:text ?text } }",
    "edges with their evidence": """SELECT ?c ?method ?text {
        { ?a owl:annotatedProperty rdfs:subClassOf ; owl:annotatedSource ?c ; kg:method ?method ; kg:evidence ?s }
        { ?s kg:text ?text } }""",
    "events by document and frame": """SELECT ?d ?frame (COUNT(*) AS ?n) {
        { ?e kg:predicate ?verb ; a ?frame ; kg:evidence ?s } { ?s kg:document ?d } } GROUP BY ?d ?frame""",
}


def real_project(gold):
    project = kg.Project(cache_directory() / "benchmarks/endpoint/wind")
    project.build(gold / "acter/en/wind/texts")
    return project


def large_project(real):
    """Copies of the real graph under new IRIs. They share the frames and the roots, which so become large hubs."""
    source, project = real.folder.snapshots.current(), kg.Project(real.path.with_name("large"))
    if project.folder.snapshots.read(lambda snapshot: (snapshot / source.name).exists()):
        return project
    prefixes = read_prefixes(source)
    texts = {
        name: (source / name).read_text(encoding="utf-8") for name in parts.IN_THE_STORE if (source / name).exists()
    }
    roots = {row["c"] for row in real.query("SELECT ?c { ?c a owl:Class ; kg:method 'root' }")}
    minted = re.compile(rf"<({re.escape(base_of(prefixes))}[^>]+)>|(?<!\S)(_:\w+)")
    lines = {name: set() for name in texts}
    for copy in range(1000):
        if sum(map(len, lines.values())) >= TRIPLES:
            break

        def renamed(term, copy=copy):
            return term[0] if term[1] in roots else f"<{term[1]}-{copy}>" if term[1] else f"{term[2]}x{copy}"

        for name, text in texts.items():
            lines[name].update(line + "\n" for line in minted.sub(renamed, text).split("\n")[:-1])
    with project.folder.snapshots.publishing() as draft:
        for name in texts:
            (draft / name).write_text("".join(sorted(lines.pop(name))), encoding="utf-8", newline="")
        load_store(draft, [(draft / name, parts.IN_THE_STORE[name]) for name in texts], prefixes)
        (draft / source.name).touch()  # It is made again when the real graph changes.
        listings = {*source.glob("*.json"), *source.glob("*.npz")}
        for listing in listings - {source / path.name for path in draft.iterdir()}:
            shutil.copy(listing, draft)
        shutil.copytree(real.folder.texts, project.folder.texts, dirs_exist_ok=True)  # for the documents' pages
    return project


def look_ups(graph):
    """All different, in a shuffled order."""
    queries = [
        declared(query.replace("IT", str(node)), graph)
        for kind, its_queries in _LOOK_UPS.items()
        for node in graph.listing(graph.prefixes[kind])
        for query in its_queries
    ]
    random.Random(0).shuffle(queries)
    return queries


def declared(query, graph):
    used = [name for name in graph.prefixes if re.search(rf"\b{name}:", query)]
    return "".join(f"PREFIX {name}: <{graph.prefixes[name]}> " for name in used) + query
