import json
import os
import re
import subprocess
import sys

import pyoxigraph
import pytest
import rdflib
from pyld import jsonld
from rdflib.compare import isomorphic

import kg
from graphs import Exported, edge, project_with, term
from kg.settings import Settings

OWN_AXIOMS = r"""
their:Rig a owl:Class ; rdfs:label "a \"rig\" <b> & \\ \r\n\t]]> \u2028 più"@en-gb, ""@fr, "plain" ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty their:3d-part ;
        owl:minCardinality "02"^^xsd:nonNegativeInteger ] ;
    owl:equivalentClass [ a owl:Class ;
        owl:unionOf ( concept:tower [ a owl:Class ; owl:complementOf concept:rotor ] ) ] ;
    rdfs:seeAlso <https://their.example/a?b=1&c=%20>, <event:1>, their:ends.in.a.dot\. .
[] a owl:AllDisjointClasses ; owl:members ( concept:tower concept:rotor ) .
their:Size owl:oneOf ( "small" 2.50 true ) ; their:none () ; their:empty [] .
_:one their:next _:other . _:other their:next _:one .
"""


def canonical(data, format):
    dataset = pyoxigraph.Dataset(pyoxigraph.parse(data, format))
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


@pytest.mark.parametrize(("suffix", "format"), [(".ttl", "turtle"), (".owl", "xml"), (".jsonld", "json-ld")])
def test_users_own_axioms_survive_every_writer(sample, tmp_path, suffix, format):
    project = project_with(sample, tmp_path, alone=True, their_ontology=OWN_AXIOMS)
    project.export(reference := tmp_path / "wind.nt")
    project.export(path := tmp_path / f"wind{suffix}")
    assert '"02"^^' in reference.read_text(encoding="utf-8")
    written = canonical(path.read_bytes(), pyoxigraph.RdfFormat.from_extension(suffix[1:].replace("owl", "rdf")))
    assert written == canonical(reference.read_bytes(), pyoxigraph.RdfFormat.N_TRIPLES)
    assert isomorphic(rdflib.Graph().parse(path, format=format), rdflib.Graph().parse(reference))


def test_a_very_long_list_does_not_exhaust_the_stack(sample, tmp_path):
    members = " ".join(f'"{number}"' for number in range(1500))
    project = project_with(sample, tmp_path, alone=True, their_ontology=f"their:Code owl:oneOf ( {members} ) .")
    assert len(Exported(project, tmp_path / "wind.owl").values("[] rdf:first ?x")) == 1500


@pytest.mark.parametrize("statement", [r'rdfs:label "bell \u0007"', "<https://their.example/123> 1"])
def test_what_xml_cannot_hold_is_refused(sample, tmp_path, statement):
    project = project_with(sample, tmp_path, alone=True, their_ontology=f"their:Rig {statement} .")
    with pytest.raises(kg.OntoloomError, match=r"Export to \.ttl"):
        project.export(tmp_path / "wind.owl")
    assert Exported(project, tmp_path / "wind.ttl").holds("their:Rig ?p ?o")


def test_a_standard_processor_reads_the_json_ld_offline(sample, tmp_path):
    def refuse(url, options):
        pytest.fail(f"asked for {url}")

    for name in ("wind.jsonld", "wind.nq"):
        sample.export(tmp_path / name, part="all", subtree="wind turbine")
    document = json.loads((tmp_path / "wind.jsonld").read_bytes())
    quads = jsonld.to_rdf(document, {"format": "application/n-quads", "documentLoader": refuse})
    n_quads = pyoxigraph.RdfFormat.N_QUADS
    assert "#unasserted> ." in quads
    assert canonical(quads, n_quads) == canonical((tmp_path / "wind.nq").read_bytes(), n_quads)


@pytest.mark.parametrize("suffix", [".ttl", ".owl", ".jsonld"])
def test_a_new_class_changes_one_place_and_the_version(sample, tmp_path, suffix):
    added = term("minaret") + edge("concept:minaret", "concept:tower", 0.8)
    sample.export(before := tmp_path / f"before{suffix}")
    project_with(sample, tmp_path, ontology=added).export(after := tmp_path / f"after{suffix}")
    old, new = (
        re.sub("content-[0-9a-f]+|( [0-9a-f]{10})+|[0-9]+ statements", "", path.read_text(encoding="utf-8"))
        for path in (before, after)
    )
    same = next(at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    assert new.endswith(old[same:])
    assert "annotatedTarget" in new[same : same + len(new) - len(old)]


def test_every_export_is_the_same_whatever_the_hash_seed(sample, tmp_path):
    names = {"a.nq": "all", "o.owl": None, "t.ttl": "thesaurus", "l.jsonld": "lexicon"}
    names |= {"m.tsv": "mappings", "t.tbx": None, "o.graphml": None, "a.neo4j": "all"}
    script = (
        f"import kg\nfor name, part in {names}.items():\n"
        f"    kg.Project({str(sample.path)!r}).export(name, part=part, min_confidence=0.6, max_classes=120)"
    )
    results = []
    for seed in "12":
        (folder := tmp_path / seed).mkdir()
        subprocess.run(
            [sys.executable, "-c", script], cwd=folder, env=os.environ | {"PYTHONHASHSEED": seed}, check=True
        )
        results.append({path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()})
    assert results[0] == results[1]
    assert (lines := results[0]["a.nq"].splitlines()) == sorted(lines)


def test_the_header_has_a_version_from_the_content_and_no_invented_licence(sample, tmp_path):
    whole, part = Exported(sample, tmp_path / "a.ttl"), Exported(sample, tmp_path / "b.ttl", max_classes=9)
    assert whole.holds('[] a owl:Ontology ; dcterms:title "wind" ; dcterms:description [] ; owl:versionIRI []')
    assert not whole.holds("[] dcterms:license []")
    assert whole.values("[] owl:versionInfo ?x") != part.values("[] owl:versionInfo ?x")


def test_options_outrank_settings_which_outrank_the_graph(sample, tmp_path):
    stated = '<https://example.org/wind/> dcterms:description "Mine."@en ; owl:versionInfo "content-000000000000" .'
    project = project_with(sample, tmp_path, alone=True, ontology=stated)
    plain = Exported(project, tmp_path / "plain.ttl")
    assert plain.holds('[] dcterms:description "Mine."@en')
    (version,) = plain.values("[] owl:versionInfo ?x")
    assert version != "content-000000000000"
    licence = "https://creativecommons.org/licenses/by/4.0/"
    (project.path / "kg.toml").write_text(f'description = "Set."\nlicense = "{licence}"\nversion = "1"\n')
    given = Exported(project, tmp_path / "given.owl", title="Wind & <sea>\x00", version="2 beta")
    assert given.holds(f"[] dcterms:license <{licence}> ; owl:versionIRI <https://example.org/wind/version/2%20beta>")
    assert given.values("[] dcterms:title|dcterms:description|owl:versionInfo ?x") == {"Wind & <sea>", "Set.", "2 beta"}
    assert given.holds("dcterms:license a owl:AnnotationProperty")


def test_a_build_keeps_the_settings_for_exports(tmp_path):
    (tmp_path / "kg.toml").write_text('description = "Two\\nlines"\nlicence = "All rights reserved"\nversion = "1.0"\n')
    Settings.load(tmp_path).save(tmp_path)
    settings = Settings.load(tmp_path)
    assert (settings.description, settings.licence, settings.version) == ("Two\nlines", "All rights reserved", "1.0")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.graphml", {"part": "thesaurus"}, "not as .graphml"),
        ("a.vec", {"max_classes": 5}, "filter the graph"),
        ("a.csv", {"title": "Wind"}, "no place for a title"),
        ("a.ttl", {"min_confidence": 80}, "from 0 to 1"),
        ("a.ttl", {"min_confidence": float("nan")}, "from 0 to 1"),
        ("a.ttl", {"max_classes": 0}, "1 or more"),
    ],
)
def test_options_that_make_no_sense_are_refused(sample, tmp_path, name, options, cause):
    with pytest.raises(kg.UsageError, match=cause):
        sample.export(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_only_all_and_texts_hold_sentences_or_file_names(sample, tmp_path):
    rows = sample.query("SELECT ?text { [] kg:text ?text FILTER NOT EXISTS { [] skos:definition ?text } }")
    secrets = [row["text"][:40] for row in rows if len(row["text"]) > 60] + [one.name for one in sample.documents()]
    definitions = "".join(row["text"] for row in sample.query("SELECT ?text { [] skos:definition ?text }"))
    secrets = [secret for secret in secrets if secret not in definitions]
    for name in ("o.nq", "o.trig", "o.graphml", "o.neo4j", "t.csv", "t.tbx", "m.sssom.tsv"):
        sample.export(tmp_path / name)
    for part in ("thesaurus", "lexicon", "mappings"):
        sample.export(tmp_path / f"{part}.ttl", part=part)
    written = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*") if path.is_file())
    assert len(secrets) > 100
    assert [secret for secret in secrets if secret in written] == []
