"""Large answers, conditional requests and compression."""

import csv
import http.client
import io
import json
import socket
from contextlib import closing
from urllib.parse import urlencode, urlsplit

import pytest
import rdflib

from ontoloom.sparql.failures import CostlyQuery
from ontoloom.sparql.jobs import MIB, Job
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.syntax import has_unjoined_patterns
from ontoloom.sparql.worker import Worker
from sparql.example_graph import LABEL, has_ended, labelled, publish, serving, values, wait_until

CELL = '=1,"\n' + "x" * 2000
LARGE = f"SELECT ?n ?cell {{ ?s kg:start ?n BIND({json.dumps(CELL)} AS ?cell) }}"
ENDLESS = "{ ?a ?p ?b . ?c ?p ?d . ?e ?p ?f }"


def asking(server, query, **more):
    connection = http.client.HTTPConnection(urlsplit(server.root).netloc, timeout=20)
    connection.request("GET", "/sparql?" + urlencode({"query": query, **more}))
    return closing(connection)


def test_a_large_answer_comes_in_pieces_and_whole(server):
    response = server.ask(LARGE, format="csv")
    assert (response.headers["transfer-encoding"], response.headers["content-encoding"]) == ("chunked", "gzip")
    rows = list(csv.reader(io.StringIO(response.text, newline="")))[1:]
    assert sorted((int(number), cell) for number, cell in rows) == [(number, "'" + CELL) for number in range(2000)]
    assert len(values(server.ask(LARGE).json())) == 4000


def test_a_client_without_chunks_gets_a_length(server):
    address = urlsplit(server.root)
    with socket.create_connection((address.hostname, address.port), timeout=20) as connection:
        connection.sendall(f"GET /sparql?{urlencode({'query': LARGE})} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert int(response.headers["content-length"]) == len(response.read()) > 4_000_000


@pytest.mark.parametrize(
    ("form", "format", "parse"),
    [
        ("SELECT *", "csv", lambda body: list(csv.reader(io.StringIO(body.decode(errors="ignore")), strict=True))),
        ("CONSTRUCT { ?a ?p [] }", "ntriples", lambda body: rdflib.Graph().parse(data=body[-100:], format="nt")),
    ],
    ids=["csv", "ntriples"],
)
def test_a_cut_off_answer_never_looks_complete(server, form, format, parse):
    with asking(server, form + ENDLESS, format=format) as connection:
        response = connection.getresponse()
        assert response.status == 200
        for worker in server.process.children():
            worker.kill()
        with pytest.raises(http.client.IncompleteRead) as cut:
            response.read()
    assert b"INCOMPLETE ANSWER" in cut.value.partial.splitlines()[-1]
    with pytest.raises((csv.Error, rdflib.exceptions.ParserError)):
        parse(cut.value.partial)
    wait_until(lambda: server.ask(LABEL).is_success)


def test_a_client_that_stops_reading_loses_its_worker_at_the_time_limit(snapshots):
    with serving(snapshots, timeout=1.5) as server, asking(server, "SELECT *" + ENDLESS) as connection:
        response = connection.getresponse()
        (worker,) = server.process.children()
        wait_until(lambda: has_ended(worker))
        with pytest.raises(http.client.IncompleteRead):
            response.read()
        assert values(server.ask(LABEL).json()) == ["più"]


def test_a_client_that_leaves_in_mid_answer_leaves_nothing_for_the_next(server):
    with asking(server, "SELECT *" + ENDLESS) as connection:
        assert connection.getresponse().read(10)
    assert all(values(server.ask(LABEL).json()) == ["più"] for _ in range(20))


def test_a_streamed_answer_has_a_limit_too(snapshots):
    with closing(Worker()) as worker, pytest.raises(CostlyQuery, match="larger than 3 MiB"):
        piece = worker.answer(Job(str(snapshots.folder), LARGE, 20, 2 * MIB, max_streamed_bytes=3 * MIB))
        while not piece.is_last:
            piece = worker.answer(None)


@pytest.mark.parametrize(
    ("pattern", "is_unjoined"),
    [
        ("?a ?b ?c . ?d ?e ?f", True),
        ("?a ?b ?c.?d ?e ?f", True),
        ("?a ?b '?d' { ?d ?e ?f }", True),
        ("?a frame:Getting.Theme ?c . ?d ?e 1.5 ; ?f ?c OPTIONAL { ?d ?g ?h }", False),
    ],
)
def test_cross_products_are_told_from_joins(pattern, is_unjoined):
    assert has_unjoined_patterns(f"SELECT ?a ?d {{ {pattern} }}") is is_unjoined


def test_an_etag_holds_for_one_query_format_and_build(tmp_path):
    snapshots = publish(Snapshots(tmp_path), labelled("old"))
    with serving(snapshots) as server:

        def get(tag="", query=LABEL, **more):
            return server.client.get(server.endpoint, params={"query": query, **more}, headers={"If-None-Match": tag})

        tag = get().headers["etag"]
        assert (get(f'"other", {tag}').status_code, get(tag).content) == (304, b"")
        assert get(tag, format="csv").status_code == get(tag, "ASK {}").status_code == 200
        assert "etag" not in get(query="SELECT (rand() AS ?n) {}").headers
        assert "etag" not in get(query="oops").headers
        publish(snapshots, labelled("new"))
        assert values(get(tag).json()) == ["new"]


def test_relative_iris_are_under_the_base(server):
    assert values(server.ask("SELECT ?label { <concept/piu> rdfs:label ?label }").json()) == ["più"]
