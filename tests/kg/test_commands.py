"""The `kg` command, run as users run it."""

import json
import os
import re
import subprocess
import sys

import pytest
import rdflib
import spacy
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, SPARQLWrapper

from texts import PUMPS, TURBINES, folder


def run(*arguments, status=0, **options):
    command = [sys.executable, "-m", "kg", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def listed(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def test_build_skips_what_it_cannot_read_and_remove_takes_a_document_out(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES, pumps=PUMPS)
    (docs / "broken.pdf").write_bytes(b"%PDF-1.4 and then nothing")
    done = run("build", "docs", status=3, cwd=tmp_path)
    assert "2 documents" in done.stdout
    assert re.search(r"Skipped .*broken\.pdf: \w", done.stderr)
    assert "kg export ontology.owl" in done.stderr
    assert "1 document " in run("remove", "docs/pumps.txt", cwd=tmp_path).stdout
    assert [row["name"] for row in listed("documents", "-p", tmp_path / "kg-project")] == ["turbines.txt"]


def test_terms(sample):
    terms = listed("terms", "-p", sample.path)
    assert set(terms[0]) >= {"iri", "term", "kind", "forms", "head", "frequency", "score"}
    assert "wind turbine" in [term["term"] for term in terms[:5]]
    assert [term["score"] for term in terms] == sorted((term["score"] for term in terms), reverse=True)
    assert {term["kind"] for term in terms} == {"concept", "name"}
    assert len(run("terms", "-p", sample.path, "-f", "csv", "-n", 3).stdout.splitlines()) == 4


def test_tree(sample, italian_sample):
    edges = run("tree", "Wind Turbines", "-p", sample.path, "--format", "tsv").stdout.splitlines()
    assert {"offshore wind turbine\twind turbine", "wind turbine\tturbine"} <= set(edges)
    assert not [edge for edge in edges if "bearing" in edge]
    drawn = run("tree", "-p", italian_sample.path, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}).stdout
    assert "── rifiuti pericolosi" in drawn


def test_similar_collocations_and_concordance(sample):
    assert "onshore wind farm" in [row["word"] for row in listed("similar", "offshore wind farms", "-p", sample.path)]
    assert len(listed("similar", "turbine", "-p", sample.path, "--space", "lsa", "-n", 4)) == 4
    assert "pitch" in [row["collocate"] for row in listed("collocations", "bearing", "-p", sample.path)]
    assert "take down" in [row["expression"] for row in listed("collocations", "-p", sample.path)]
    assert {row["match"].lower() for row in listed("concordance", "gearbox", "-p", sample.path)} >= {"gearbox"}


def test_query_from_a_string_a_file_and_standard_input(sample, tmp_path):
    query = "SELECT ?parent { concept:offshore-wind-turbine rdfs:subClassOf ?parent FILTER(isIRI(?parent)) }"
    (tmp_path / "query.rq").write_text(query, encoding="utf-16")
    assert run("query", query, "-p", sample.path).stdout.split() == ["parent", "concept:wind-turbine"]
    assert run("query", "-", "-p", sample.path, input=query).stdout.split() == ["parent", "concept:wind-turbine"]
    (row,) = listed("query", tmp_path / "query.rq", "-p", sample.path)["results"]["bindings"]
    assert row["parent"] == {"type": "uri", "value": "https://example.org/wind/concept/wind-turbine"}


def test_annotate_needs_no_project(tmp_path):
    text = "Title\n\nJohn did not buy a\ncomputer from Janice."
    result = json.loads(run("annotate", "-", input=text, cwd=tmp_path).stdout)
    sentence = result["sentences"][1]
    (frame,) = sentence["frames"]
    assert (frame["frame"], frame["modality"]) == ("Commerce_buy", "Negated")
    for part in (sentence, *sentence["tokens"], frame["target"], *frame["roles"]):
        assert text[part["start"] : part["end"]] == part["text"]
    assert next(token["synset"] for token in sentence["tokens"] if token["text"] == "computer") == "03082979-n"
    assert not list(tmp_path.iterdir())


def test_export_says_what_a_format_leaves_out(sample, tmp_path):
    assert re.search(
        r"Left out \d+ events", run("export", tmp_path / "a.ttl", "--part", "all", "-p", sample.path).stderr
    )
    assert "Left out" not in run("export", tmp_path / "a.trig", "--part", "all", "-p", sample.path).stderr


def test_resources_lists_paths_that_spacy_loads(sample):
    paths = {row["name"]: row["path"] for row in listed("resources")}
    assert spacy.load(paths["en_core_web_sm"]).lang == "en"


def test_offline_with_nothing_fetched_names_the_remedy(tmp_path):
    offline = {"ONTOLOOM_CACHE": str(tmp_path / "cache"), "ONTOLOOM_OFFLINE": "1"}
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    assert "kg resources --fetch" in run("build", docs, status=1, cwd=tmp_path, env=os.environ | offline).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["build", "nowhere"], 1, "no file or folder"),
        (["build", ".", "--lang", "tlh"], 2, "en, es, fr"),
        (["build", ".", "--only", "trems"], 2, "no stage named 'trems'"),
        (["build", ".", "--base", "not an iri"], 2, "absolute IRI"),
        (["terms", "-p", "nowhere"], 1, "kg build"),
        (["remove", "absent.txt"], 1, "kg documents"),
        (["similar", "gearbx"], 1, "Did you mean 'gearbox'"),
        (["query", "SELECT * { ?s"], 1, "line 1"),
        (["query", "SELECT * { SERVICE <http://127.0.0.1:9/> { ?s ?p ?o } }"], 1, "SERVICE"),
        (["export", "graph.docx"], 2, ".owl"),
        (["annotate", "absent.txt"], 1, "absent.txt"),
    ],
)
def test_errors_name_the_cause(sample, tmp_path, arguments, status, message):
    project = [] if "-p" in arguments or arguments[0] == "annotate" else ["-p", sample.path]
    assert message in run(*arguments, *project, status=status, cwd=tmp_path).stderr


def test_sparqlwrapper_and_rdflib_query_kg_serve(sample):
    command = [sys.executable, "-m", "kg", "serve", "-p", sample.path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            endpoint = re.search(r"http://\S+/sparql", server.stderr.readline())[0]
            client = SPARQLWrapper(endpoint, returnFormat=JSON)
            client.setQuery("SELECT ?label { concept:wind-turbine rdfs:label ?label }")
            assert client.queryAndConvert()["results"]["bindings"][0]["label"]["value"] == "wind turbine"
            graph = rdflib.Graph(SPARQLStore(endpoint), identifier=rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
            turbine = rdflib.URIRef("https://example.org/wind/concept/wind-turbine")
            assert turbine.replace("wind-t", "offshore-wind-t") in map(
                str, graph.subjects(rdflib.RDFS.subClassOf, turbine)
            )
        finally:
            server.terminate()
