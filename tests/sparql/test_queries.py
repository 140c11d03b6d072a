import csv
import io
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import rdflib

from ontoloom.errors import QueryError, UsageError
from ontoloom.sparql.queries import run_query
from ontoloom.sparql.snapshots import Snapshots
from sparql.example_graph import (
    GRAPH,
    LABEL,
    RUNAWAY,
    has_ended,
    labelled,
    publish,
    spinning_child,
    values,
    wait_until,
)


def select(snapshots, query):
    return values(json.loads(run_query(snapshots, query).body))


@pytest.mark.parametrize("format", [None, "json", "xml", "csv", "tsv"])
def test_tables(snapshots, format):
    answer = run_query(snapshots, LABEL, format=format)
    rows = rdflib.query.Result.parse(io.BytesIO(answer.body), format=format or "json")
    assert (answer.kind, [str(row[0]) for row in rows]) == ("select", ["più"])


@pytest.mark.parametrize(
    ("format", "media_type"),
    [
        (None, "text/turtle"),
        ("turtle", "text/turtle"),
        ("ntriples", "application/n-triples"),
        ("rdfxml", "application/rdf+xml"),
        ("xml", "application/rdf+xml"),
        ("jsonld", "application/ld+json"),
        ("json", "application/ld+json"),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # rdflib's JSON-LD parser
def test_graphs(snapshots, format, media_type):
    answer = run_query(snapshots, GRAPH, format=format)
    assert (answer.kind, answer.media_type) == ("graph", media_type)
    graph = rdflib.Graph().parse(data=answer.body, format=media_type)
    assert list(graph.objects()) == [rdflib.Literal("più", lang="it")]


@pytest.mark.parametrize(
    ("query", "format", "advice"),
    [(LABEL, "turtle", "json.*xml.*csv.*tsv"), (GRAPH, "csv", "turtle.*jsonld"), (LABEL, "yaml", "'yaml'.*json")],
)
def test_an_unfit_format_names_those_that_fit(snapshots, query, format, advice):
    with pytest.raises(QueryError, match=advice):
        run_query(snapshots, query, format=format)


def test_unasserted_events_stay_out_of_the_default_graph(snapshots):
    answer = run_query(snapshots, "ASK { ?event a frame:Getting }")
    assert (answer.kind, json.loads(answer.body)["boolean"]) == ("ask", False)
    assert select(snapshots, "SELECT ?event { GRAPH kg:unasserted { ?event a frame:Getting } }")


def test_a_querys_own_prefix_wins(snapshots):
    assert select(snapshots, "PREFIX kg: <urn:mine:> SELECT (kg:x AS ?iri) {}") == ["urn:mine:x"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELEC * {}", "line 1, column 1: .*'SELEC"),
        ("SELECT * {\n ?s ?p ?o ?x\n}\nLIMIT 10", r"line 2, column 11: .*'\?x'"),
        ("SELECT * {\r\n ?s ?p 'più' ?x\r\n}", r"line 2, column 14: .*'\?x'"),
        ("SELECT * {\n ?s ?p 'service' ?x }", "line 2, column 18"),
        ("SELECT * { ?s ?p ?o FILTER(?o = ) }", r"line 1, column 33: .*'\) }'"),
        ("SELECT * {\n ?s nope:p 'a:b' }", "line 2, column 5: unknown prefix 'nope:'.*concept"),
        ("SELECT * { ?s ?p ?o", "line 1, column 20: the query ends too soon"),
        ("SELECT * { ?s ?p <http://[bad> }", "IRI must be absolute"),
        ("SELECT ?x { ?s ?p ?o } GROUP BY ?s", "variable that is unbound"),
        ("ASK { FILTER(kg:nothing(1)) }", "function .* is not supported"),
        ("ASK { ?s ?p '\ud800' }", "not valid Unicode"),
        ("", "ends too soon"),
    ],
)
def test_a_malformed_query_says_where_and_why(snapshots, query, message):
    with pytest.raises(QueryError, match=message):
        run_query(snapshots, query)


def test_csv_cells_are_never_formulas_and_tsv_is_exact(snapshots):
    cells = ["=1+1", '=A("x",1)', "+cmd", "-x", "@SUM(1)", "\t=1", "\r=1", "-1.5e3", "a,=b", "a\n=b"]
    query = f"SELECT ?cell {{ VALUES ?cell {{ {' '.join(map(json.dumps, cells))} }} }}"
    table = run_query(snapshots, query, format="csv").body.decode()
    rows = [cell for (cell,) in csv.reader(io.StringIO(table, newline=""))]
    assert rows[1:] == [f"'{cell}" for cell in cells[:7]] + cells[7:]
    assert run_query(snapshots, query, format="tsv").body.splitlines()[1] == b'"=1+1"'


def test_a_missing_or_damaged_graph_says_to_build(tmp_path):
    snapshots = Snapshots(tmp_path)
    with pytest.raises(QueryError, match=r"no graph.*kg build"):
        run_query(snapshots, LABEL)
    shutil.rmtree(publish(snapshots).current() / "store")
    with pytest.raises(QueryError, match=r"damaged.*kg build"):
        run_query(snapshots, LABEL)


def test_the_time_limit_stops_a_query_and_the_next_one_runs(snapshots):
    with pytest.raises(QueryError, match=r"time limit of 0\.3 s"):
        run_query(snapshots, RUNAWAY, timeout=0.3)
    assert run_query(snapshots, LABEL, timeout=None).kind == "select"


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_a_senseless_time_limit_is_refused(snapshots, timeout):
    with pytest.raises(UsageError, match="time limit"):
        run_query(snapshots, LABEL, timeout=timeout)


def test_a_crash_in_the_parser_costs_only_that_query(snapshots):
    with pytest.raises(QueryError, match="crashed"):
        run_query(snapshots, f"ASK {{ FILTER({'!' * 3_000_000}true) }}")
    assert select(snapshots, LABEL) == ["più"]


def test_threads_get_their_own_answers(snapshots):
    with ThreadPoolExecutor(3) as threads:
        answers = threads.map(lambda number: select(snapshots, f"SELECT ({number} AS ?n) {{}}"), range(60))
        assert list(answers) == [[str(number)] for number in range(60)]


def test_queries_survive_publishes(tmp_path):
    snapshots = publish(Snapshots(tmp_path), labelled(0))
    seen = []
    with ThreadPoolExecutor(1) as threads:
        building = threads.submit(lambda: [publish(snapshots, labelled(number)) for number in range(1, 9)])
        while not building.done():
            (label,) = select(snapshots, LABEL)
            seen.append(label)
        building.result()
    assert seen == sorted(seen)
    assert select(snapshots, LABEL) == ["8"]


def start_script(tmp_path, snapshots, body):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import pathlib, sys, psutil\n"
        "from ontoloom.sparql.queries import run_query\n"
        "from ontoloom.sparql.snapshots import Snapshots\n"
        f"snapshots = Snapshots(pathlib.Path(sys.argv[1]))\n{body}"
    )
    working_directory = tmp_path / "work"
    working_directory.mkdir()
    (working_directory / "pyoxigraph.py").write_text("raise SystemExit('imported from the working directory')")
    return psutil.Popen([sys.executable, script, snapshots.folder], stdout=subprocess.PIPE, cwd=working_directory)


def test_a_plain_script_reuses_one_worker_imports_little_and_leaves_nothing(tmp_path, snapshots):
    script = start_script(
        tmp_path,
        snapshots,
        "for _ in range(3):\n"
        "    run_query(snapshots, 'ASK {}')\n"
        "    print(*(child.pid for child in psutil.Process().children()))\n"
        "assert not {'fastapi', 'numpy', 'rdflib'} & set(sys.modules)",
    )
    (worker,) = set(script.communicate()[0].split())
    assert script.returncode == 0
    assert not psutil.pid_exists(int(worker))


def test_a_running_query_dies_with_its_program(tmp_path, snapshots):
    script = start_script(tmp_path, snapshots, f"run_query(snapshots, {RUNAWAY!r}, timeout=20)")
    worker = spinning_child(script)
    script.kill()
    script.communicate()
    assert wait_until(lambda: has_ended(worker), seconds=5)
