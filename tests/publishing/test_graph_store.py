import base64
import http.server
import shutil
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from kg import OntoloomError, UsageError
from ontoloom.ontology.vocabulary import PREFIXES, UNASSERTED_GRAPH
from ontoloom.sparql import graph_store
from owl_tools import need
from publishing.test_privacy import PRIVATE, disclosed
from publishing.visiting import listening
from sparql.example_graph import values, wait_until

BASE = "https://example.org/small#"
SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{}
DisableUnixSocket = 1
[HTTPServer]
ServerPort = 127.0.0.1:{}
ServerRoot = .
ServerThreads = 4
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(graph_store.USER, "dba")  # what a new Virtuoso database comes with
    monkeypatch.setenv(graph_store.PASSWORD, "dba")
    monkeypatch.delenv(graph_store.TOKEN, raising=False)


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    need(shutil.which("virtuoso-t"), "needs Virtuoso (virtuoso-opensource-7-bin)")
    folder, port = tmp_path_factory.mktemp("virtuoso"), free_port()
    (folder / "virtuoso.ini").write_text(SETTINGS.format(free_port(), port))
    command, root = ["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"], f"http://127.0.0.1:{port}"

    def is_up():
        assert process.poll() is None, (folder / "virtuoso.log").read_text()
        with suppress(httpx.TransportError):
            return ask(root, "SELECT (1 AS ?n) {}")

    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(is_up, seconds=120)
            yield root
        finally:
            process.kill()


def ask(root, query):
    response = httpx.post(f"{root}/sparql", data={"query": query, "format": "json"}, trust_env=False, timeout=30)
    return values(response.json()) if response.is_success else None


def held(root, graph):
    return ask(root, f"SELECT * FROM <{graph}> {{ ?s ?p ?o }}")


def test_virtuoso_gets_both_graphs_and_each_publication_replaces_the_last(virtuoso, small):
    url = f"{virtuoso}/sparql-graph-crud-auth"
    small.publish(url, with_sources=True)
    assert disclosed(" ".join(held(virtuoso, BASE))) == PRIVATE
    assert len(held(virtuoso, UNASSERTED_GRAPH)) == 3 * len(small.query("SELECT * { GRAPH ?g { ?s ?p ?o } }"))
    ours = {row["s"] for row in small.query("SELECT ?s { ?s ?p ?o FILTER(isIRI(?s)) }")}
    assert ours <= set(held(virtuoso, BASE)) and any("ñ" in iri for iri in ours)

    small.publish(url)
    facts, others = held(virtuoso, BASE), held(virtuoso, UNASSERTED_GRAPH)
    assert disclosed(" ".join(facts + others)) == []
    assert {"Acme", "wind turbine"} <= set(facts)
    assert ask(virtuoso, f"SELECT ?e FROM <{BASE}> {{ ?e <{PREFIXES['kg']}modality> ?m }}") == []
    assert PREFIXES["kg"] + "Negated" in others

    small.publish(url, part="ontology")
    assert ("Acme" in held(virtuoso, BASE), held(virtuoso, UNASSERTED_GRAPH)) == (False, [])


def test_another_projects_events_are_not_replaced(virtuoso, small, sample):
    url = f"{virtuoso}/sparql-graph-crud-auth"
    small.publish(url)
    before = held(virtuoso, UNASSERTED_GRAPH)
    with pytest.raises(OntoloomError, match=f"another base, {BASE}.*--unasserted-graph"):
        sample.publish(url)
    sample.publish(url, graph="urn:wind", unasserted_graph="urn:wind:unasserted")
    assert held(virtuoso, UNASSERTED_GRAPH) == before
    assert held(virtuoso, "urn:wind:unasserted")


@pytest.mark.parametrize(
    ("path", "password", "message"),
    [("sparql-graph-crud-auth", "mistaken", "401.*ONTOLOOM_STORE_USER"), ("sparql", "dba", "Graph Store's address")],
)
def test_virtuosos_refusals_name_the_remedy(virtuoso, small, monkeypatch, path, password, message):
    monkeypatch.setenv(graph_store.PASSWORD, password)
    with pytest.raises(OntoloomError, match=message):
        small.publish(f"{virtuoso}/{path}")


@pytest.fixture
def store():
    """One that anyone may read, as Fuseki is often set up. Yields its URL and the writes that it has taken."""
    writes = []

    class Store(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        def do_PUT(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            status = 307 if "moved" in self.path else 204 if self.headers["Authorization"] else 401
            writes.extend([(self.path, self.headers["Authorization"])] * (status == 204))
            self.send_response(status)
            self.send_header(*(("Location", "/data") if status == 307 else ("WWW-Authenticate", 'Basic realm="data"')))
            self.end_headers()

    with listening(Store) as root:
        yield f"{root}/data", writes


def test_basic_and_bearer_credentials(store, monkeypatch):
    url, writes = store
    graph_store.GraphStore(url).replace(None, b"<a:a> <a:b> <a:c> .")
    monkeypatch.setenv(graph_store.TOKEN, "abc\n")
    graph_store.GraphStore(f"{url}?db=1").replace("urn:a#b", b"<a:a> <a:b> <a:c> .")
    basic = f"Basic {base64.b64encode(b'dba:dba').decode()}"
    assert writes == [("/data?default", basic), ("/data?db=1&graph=urn%3Aa%23b", "Bearer abc")]


def test_the_graph_follows_no_redirect_and_a_password_no_plain_network(store, monkeypatch):
    url, writes = store
    with pytest.raises(OntoloomError, match="307"):
        graph_store.GraphStore(f"{url}/moved").replace(None, b"<a:a> <a:b> <a:c> .")
    monkeypatch.setattr(graph_store, "is_loopback", lambda host: False)
    with pytest.raises(OntoloomError, match="unencrypted"):
        graph_store.GraphStore(url).replace(None, b"<a:a> <a:b> <a:c> .")
    assert writes == []


def test_wrong_targets(store, small):
    url, writes = store
    for target, options in [
        (url.replace("//", "//dba:hunter2@"), {}),
        (url.replace("http", "ftp"), {}),
        (url.removeprefix("http://"), {}),
        (f"{url}?graph=urn:a", {}),
        (url, {"graph": "no iri"}),
        (url, {"graph": UNASSERTED_GRAPH}),
        (url, {"part": "texts"}),
    ]:
        with pytest.raises(UsageError) as refusal:
            small.publish(target, **options)
        assert "hunter2" not in str(refusal.value)
    assert writes == []
    with socket.socket() as deaf, pytest.raises(OntoloomError, match="No answer"):
        deaf.bind(("127.0.0.1", 0))
        small.publish(f"http://127.0.0.1:{deaf.getsockname()[1]}/data")
