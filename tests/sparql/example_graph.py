"""A small graph in the product's shape, and the means to publish and serve it."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx
import psutil
import pyoxigraph as ox

from ontoloom.ontology.parts import IN_THE_STORE
from ontoloom.sparql.snapshots import load_store

BASE = "https://example.org/wind/"
PREFIXES = {
    "kg": "https://w3id.org/ontoloom#",
    "frame": "https://w3id.org/ontoloom/frame/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    **{name: f"{BASE}{name}/" for name in ("concept", "entity", "event", "sentence", "thing")},
}
UNASSERTED = PREFIXES["kg"] + "unasserted"
ASSERTED_TURTLE = """
concept:turbine a owl:Class ; rdfs:label "turbine"@en ; kg:frequency 90 .
concept:wind-turbine a owl:Class ; rdfs:label "wind turbine"@en ; kg:frequency 41 ; rdfs:subClassOf concept:turbine .
concept:service a owl:Class ; rdfs:label "service"@en ; kg:frequency 7 .
concept:piu a owl:Class ; rdfs:label "più"@it ; kg:frequency 3 .
concept:formula a owl:Class ; rdfs:label "=1+1"@en ; kg:frequency 2 .
concept:script a owl:Class ; rdfs:label "<script>alert(1)</script>"@en ; kg:frequency 1 .
event:a-1 a frame:Commerce_buy ; kg:evidence sentence:a ;
    frame:Commerce_buy.Buyer entity:acme ; frame:Commerce_buy.Goods thing:a-5 .
entity:acme rdfs:label "Acme"@en .
thing:a-5 a concept:wind-turbine ; rdfs:label "two wind turbines"@en .
sentence:a kg:text "Acme bought two wind turbines."@en .
sentence:b kg:text "Acme did not get Globex."@en .
""" + "".join(f"thing:n{number} kg:start {number} .\n" for number in range(2000))
UNASSERTED_TURTLE = "event:b-3 a frame:Getting ; kg:modality kg:Negated ; kg:evidence sentence:b ."

LABEL = "SELECT ?label { concept:piu rdfs:label ?label }"
GRAPH = "CONSTRUCT WHERE { concept:piu rdfs:label ?label }"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def publish(snapshots, asserted=ASSERTED_TURTLE):
    header = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in PREFIXES.items())
    with snapshots.publishing() as draft:
        parts = [(draft / name, graph) for name, graph in IN_THE_STORE.items()]
        for path, _ in parts:
            turtle = {"ontology.nt": asserted, "unasserted.nt": UNASSERTED_TURTLE}.get(path.name, "")
            lines = sorted(f"{quad} .\n" for quad in ox.parse(header + turtle, ox.RdfFormat.TURTLE))
            path.write_text("".join(lines), encoding="utf-8")
        load_store(draft, parts, PREFIXES)
    return snapshots


def labelled(label):
    return f'concept:piu rdfs:label "{label}" .'


def values(results):
    return [term["value"] for solution in results["results"]["bindings"] for term in solution.values()]


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)
    return result


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def spinning_child(parent):
    """Wait for a child of the process that is deep in a query."""
    before = {child: child.cpu_times().user for child in parent.children()}
    return wait_until(
        lambda: next(
            (child for child in parent.children() if child.cpu_times().user > before.get(child, 0) + 0.3), None
        )
    )


class Server(NamedTuple):
    process: psutil.Popen
    client: httpx.Client
    root: str

    @property
    def endpoint(self):
        return self.root + "sparql"

    def ask(self, query, headers=None, **parameters):
        return self.client.post(self.endpoint, data={"query": query, **parameters}, headers=headers)


@contextmanager
def serving(snapshots, **options):
    """A real server in a process of its own, which must write nothing to standard error."""
    program = (
        "import pathlib; from ontoloom.sparql import endpoint, snapshots;"
        f"endpoint.serve(snapshots.Snapshots(pathlib.Path({str(snapshots.folder)!r})), port=0,"
        f"on_ready=lambda url: print(url, flush=True), **{options!r})"
    )
    process = psutil.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        with httpx.Client(timeout=30, trust_env=False) as client:
            yield Server(process, client, process.stdout.readline().strip())
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        complaints = process.communicate(timeout=20)[1]
    assert not complaints
