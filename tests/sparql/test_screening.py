"""No query reaches the network or writes. Every address here is a listener that the test owns."""

import itertools
import socketserver
import threading
from contextlib import suppress

import pyoxigraph as ox
import pytest

from ontoloom.errors import QueryError
from ontoloom.sparql.screening import MAX_NESTING, screened_query
from sparql.example_graph import LABEL, values


@pytest.fixture
def listener():
    class Listener(socketserver.TCPServer):
        connections = 0

        def verify_request(self, request, client_address):
            self.connections += 1
            return False

    with Listener(("127.0.0.1", 0), socketserver.BaseRequestHandler) as listening:
        listening.url = f"http://127.0.0.1:{listening.server_address[1]}/"
        threading.Thread(target=listening.serve_forever, args=[0.005]).start()
        yield listening
        listening.shutdown()


def connects_unguarded(query, listener):
    store = ox.Store()
    for value in (1, True, "a"):
        store.add(ox.Quad(ox.NamedNode("urn:s"), ox.NamedNode("urn:p"), ox.Literal(value)))
    before = listener.connections
    with suppress(SyntaxError, OSError, RuntimeError):
        list(store.query(query))
    return listener.connections > before


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "sErViCe SiLeNt <URL> { ?s ?p ?o }",
        "SERVICESILENT<URL>{?s?p?o}",
        "SERVICE#comment\r<URL>{}",
        "SERVICE:x{}",
        "SERVICEhere:x{}",
        "VALUES ?url { <URL> } LATERAL{SERVICE?url{}}",
        "?s ?p 1SERVICE:x{}",
        "?s ?p trueSERVICE:x{}",
        "?s ?p trueservice:x{}",
        "?s ?p ?o.SERVICE:x{}",
        "?s ?p 'a'SERVICE:x{}",
        "FILTER(1<2)SERVICE:x#>\n{}",
        "FILTER(1<2||'>'='>')SERVICE:x{}#'",
        r"BIND(:a\#b AS ?v) SERVICE:x{}",
        r"BIND(:a\'b AS ?v) SERVICE:x{} #'",
        "BIND('''a'b''' AS ?v) SERVICE:x{}",
        "FILTER EXISTS { { SELECT * { SERVICE:x{} } } }",
    ],
)
def test_service_is_refused_wherever_oxigraph_would_follow_it(server, listener, pattern):
    prologue = "PREFIX : <URL> PREFIX here: <URL> PREFIX trueserzice: <URL>"
    query = f"{prologue} SELECT * {{ {pattern}\n}}".replace("URL", listener.url)
    assert server.ask(query).status_code in (400, 403)
    assert listener.connections == 0
    assert connects_unguarded(query, listener)


def test_no_mixture_of_neighbours_hides_service(listener):
    before = ["", "?s ?p ?o", "?s ?p 1", "?s ?p 1.", "?s ?p true", "?s ?p 'a'@en", "?s ?p :a.b.", "FILTER(1<2)", "#\r"]
    keywords = ["SERVICE", "serviceSILENT", r"\u0053ERVICE", r"SER\U00000056ICE", "ſervice"]
    targets = [":", ":x", "<URL>", " #>'\n:x ", "service:x"]
    for parts in itertools.product(before, keywords, targets):
        query = f"PREFIX : <URL> PREFIX service: <URL> SELECT * {{ {{}} {''.join(parts)}{{}} }}"
        with suppress(QueryError):
            list(screened_query(ox.Store(), query.replace("URL", listener.url), {}))
    assert listener.connections == 0


def test_the_refusal_of_service_says_so(server, listener):
    response = server.ask(f"SELECT * {{ SERVICE <{listener.url}> {{ ?s ?p ?o }} }}")
    assert (response.status_code, response.text.split(":")[0]) == (403, "SERVICE is refused")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT ?label { concept:service rdfs:label ?label }",
        "SELECT ?label { <https://example.org/wind/concept/service> rdfs:label ?label }",
        "SELECT ?service { concept:service rdfs:label ?service { BIND(1 AS ?SERVICE) } }",
        "PREFIX service: <https://example.org/wind/concept/> SELECT ?label { service:service rdfs:label ?label }",
        "SELECT ?label { ?c rdfs:label ?label, 'service'@en FILTER(?label != 'SERVICE <urn:x> {}') }",
        r"SELECT ('ser\u0076ice' AS ?load) {} # SERVICE <urn:x> {} LOAD <urn:x>",
        "SELECT (?service AS ?SERVICE) { BIND('''service''' AS ?service) BIND('serzice' AS ?serzice) }",
    ],
)
def test_the_word_service_is_welcome_elsewhere(server, query):
    assert values(server.ask(query).json()) == ["service"]


@pytest.mark.parametrize(
    "update",
    [
        "LOAD <URL>",
        "PREFIX x: <URL> # first\n load silent x:data",
        "INSERT DATA { concept:piu rdfs:label 'new' }",
        "WITH kg:unasserted DELETE { ?s ?p ?o } WHERE { ?s ?p ?o }",
        "DROP ALL",
    ],
)
def test_updates_are_refused_by_every_route(server, listener, update):
    update = update.replace("URL", listener.url)
    for response in (
        server.ask(update),
        server.client.post(server.endpoint, data={"update": update}),
        server.client.get(server.endpoint, params={"update": update}),
        server.client.post(server.endpoint, content=update, headers={"Content-Type": "application/sparql-update"}),
    ):
        assert (response.status_code, "read-only" in response.text) == (403, True)
    assert listener.connections == 0
    assert values(server.ask(LABEL).json()) == ["più"]


def test_a_dataset_is_never_fetched(server, listener):
    assert values(server.ask(f"SELECT * FROM <{listener.url}> {{ ?s ?p ?o }}").json()) == []
    assert values(server.ask(LABEL, **{"default-graph-uri": listener.url}).json()) == []
    assert listener.connections == 0


@pytest.mark.parametrize("brackets", ["()", "{}", "[]", ("<<", ">>")])
def test_deep_nesting_is_refused(server, brackets):
    response = server.ask(f"ASK {{ FILTER {brackets[0] * 20_000}1{brackets[1] * 20_000} }}")
    assert (response.status_code, "nests brackets" in response.text) == (400, True)


@pytest.mark.parametrize(
    "pattern",
    [
        f"FILTER {'(' * (MAX_NESTING - 1)}true{')' * (MAX_NESTING - 1)}",
        f"FILTER('{'(' * 500}' != '') # {'{' * 500}\n",
        " UNION ".join(f"{{ thing:n{number} kg:start ?start }}" for number in range(500)),
    ],
    ids=["at the limit", "in text", "side by side"],
)
def test_many_brackets_are_fine(server, pattern):
    assert server.ask(f"ASK {{ {pattern} }}").json()["boolean"]
