"""Projects whose graph a test writes or adds to, as curation and `--extend` do."""

import json
import shutil

import pyoxigraph
import rdflib

import kg
from ontoloom.ontology import parts
from ontoloom.sparql.seals import seal

THEIRS = "https://their.example/vocabulary#"


def project_with(sample, folder, *, alone=False, **turtle):
    """The sample with this Turtle added to the parts that the keywords name; if `alone`, with nothing else."""
    source = sample.folder.snapshots.current()
    snapshot = folder / "wind" / "snapshots" / source.name
    shutil.copytree(source, snapshot, ignore=shutil.ignore_patterns("store", "*.npz"))
    if alone:
        for name in (parts.ONTOLOGY, parts.INDIVIDUALS, parts.UNASSERTED, parts.DECLARATIONS):
            lines = (snapshot / name).read_bytes().splitlines(keepends=True)
            vocabulary = (
                b"<https://w3id.org/ontoloom#",
                b"<http://www.w3.org/",
                b"<http://purl.org/",
                b"<https://example.org/wind/>",
            )
            (snapshot / name).write_bytes(b"".join(line for line in lines if line.startswith(vocabulary)))
        (snapshot / "terms.json").write_text(json.dumps([]))
    for part, text in turtle.items():
        with (snapshot / getattr(parts, part.upper())).open("ab") as file:
            file.writelines(f"{quad.triple} .\n".encode() for quad in parsed(sample, text))
    seal(snapshot)
    return kg.Project(folder / "wind")


def parsed(project, turtle):
    prefixes = project.prefixes() | {"their": THEIRS, "thesaurus": "https://example.org/wind/thesaurus/"}
    header = "".join(f"@prefix {prefix}: <{space}> .\n" for prefix, space in prefixes.items())
    return list(pyoxigraph.parse(header + turtle, pyoxigraph.RdfFormat.TURTLE))


def edge(child, parent, confidence, link="rdfs:subClassOf", more=""):
    return (
        f"{child} {link} {parent} . [] a owl:Axiom ; owl:annotatedSource {child} ; owl:annotatedProperty {link} ; "
        f'owl:annotatedTarget {parent} ; kg:method "pattern" ; kg:confidence {confidence} {more} .\n'
    )


def term(name, confidence=0.9, frequency=5):
    return (
        f'concept:{name} a owl:Class ; rdfs:label "{name}"@en ; kg:method "term" ; kg:confidence {confidence} ; '
        f"kg:frequency {frequency} .\n"
    )


class Exported:
    """An export, read back for SPARQL."""

    def __init__(self, project, path, **options):
        project.export(path, **options)
        self.path, self.store = path, pyoxigraph.Store()
        self.store.load(path=path, format=pyoxigraph.RdfFormat.RDF_XML if path.suffix == ".owl" else None)
        self.prefixes = project.prefixes() | {
            "their": THEIRS,
            "thesaurus": "https://example.org/wind/thesaurus/",
            "foaf": str(rdflib.FOAF),
            **{name: f"http://www.w3.org/ns/lemon/{name}#" for name in ("ontolex", "lime", "decomp")},
        }

    def holds(self, pattern):
        return bool(self.store.query(f"ASK {{ {pattern} }}", prefixes=self.prefixes))

    def values(self, pattern):
        """Those of `?x`, with IRIs cut to their last segment."""
        terms = (row["x"] for row in self.store.query(f"SELECT ?x {{ {pattern} }}", prefixes=self.prefixes))
        return {one.value if isinstance(one, pyoxigraph.Literal) else one.value.split("/")[-1] for one in terms}
