import re

import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from sparql.example_graph import GRAPH, LABEL, PREFIXES, UNASSERTED, values

PIU = rdflib.URIRef(PREFIXES["concept"] + "piu")
PIU_LABEL = rdflib.Literal("più", lang="it")
DIRECT = {"Content-Type": "application/sparql-query; charset=UTF-8"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def test_get_form_post_and_direct_post(server):
    query = "SELECT ?class { ?class rdfs:label 'più'@it FILTER(1+1 = 2) }"
    for response in (
        server.client.get(server.endpoint, params={"query": query}),
        server.ask(query),
        server.client.post(server.endpoint, content=query, headers=DIRECT),
    ):
        assert values(response.json()) == [str(PIU)]


@pytest.mark.parametrize(
    ("method", "encoding"), [("GET", "urlencoded"), ("POST", "urlencoded"), ("POST", "postdirectly")]
)
@pytest.mark.parametrize(
    ("query", "format"),
    [(LABEL, format) for format in ("json", "xml", "csv", "tsv")]
    + [(GRAPH, format) for format in ("xml", "rdf+xml", "turtle", "n3", "json-ld")],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")  # how it objects to the wrong format
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_sparqlwrapper(server, method, encoding, query, format):
    client = SPARQLWrapper.SPARQLWrapper(server.endpoint, returnFormat=format)
    client.setMethod(method)
    client.setRequestMethod(encoding)
    client.setQuery(query)
    result = client.queryAndConvert()
    if isinstance(result, rdflib.Graph):
        assert list(result.objects()) == [PIU_LABEL]
    elif isinstance(result, dict):
        assert values(result) == ["più"]
    else:
        assert "più" in (result.decode() if isinstance(result, bytes) else result.toxml())


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("format", ["xml", "json"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_rdflibs_store(server, method, format):
    store = SPARQLStore(server.endpoint, method=method, returnFormat=format)
    graph = rdflib.Graph(store)
    assert graph.value(PIU, rdflib.RDFS.label) == PIU_LABEL
    assert [row.label for row in graph.query(LABEL)] == [PIU_LABEL]
    assert graph.query("ASK { concept:piu a owl:Class }").askAnswer
    assert list(graph.query(GRAPH).graph.objects()) == [PIU_LABEL]
    assert len(rdflib.Graph(store, identifier=UNASSERTED)) == 3


@pytest.mark.parametrize(
    ("query", "accept", "media_type"),
    [
        (LABEL, "", "application/sparql-results+json"),
        (LABEL, "*/*", "application/sparql-results+json"),
        (LABEL, "application/json", "application/sparql-results+json"),
        (LABEL, "application/json;q=0.5, Text/CSV; charset=utf-8; q=0.9", "text/csv"),
        (LABEL, "*/*, text/tab-separated-values", "text/tab-separated-values"),
        (LABEL, "application/sparql-results+json;q=0, */*", "application/sparql-results+xml"),
        (LABEL, "text/turtle, text/*;q=.2", "text/csv"),
        (LABEL, "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "application/sparql-results+xml"),
        (GRAPH, "*/*", "text/turtle"),
        (GRAPH, "application/json", "application/ld+json"),
        (GRAPH, "application/sparql-results+json, application/n-triples;q=0.1", "application/n-triples"),
        (GRAPH, "application/rdf+xml, application/xml; q=0.7, text/plain; q=0.1", "application/rdf+xml"),
    ],
)
def test_content_negotiation(server, query, accept, media_type):
    headers = server.ask(query, {"Accept": accept}).headers
    assert headers["content-type"].partition(";")[0] == media_type
    assert "Accept" in headers["vary"]


def test_an_unacceptable_answer_lists_the_choices(server):
    response = server.ask(LABEL, {"Accept": "image/png"})
    assert (response.status_code, "text/csv" in response.text) == (406, True)


def test_the_format_parameter_wins_where_it_fits(server):
    assert server.ask(LABEL, {"Accept": "application/json"}, format="csv").text == "label\r\npiù\r\n"
    assert values(server.ask(LABEL, format="turtle", output="x", results="y").json()) == ["più"]


@pytest.mark.parametrize(
    ("query", "dataset", "expected"),
    [
        ("ASK { ?e a frame:Getting }", {}, False),
        ("ASK { ?e a frame:Getting }", {"default-graph-uri": UNASSERTED}, True),
        ("ASK { ?e a owl:Class }", {"default-graph-uri": UNASSERTED}, False),
        ("ASK { ?e a owl:Class }", {"default-graph-uri": ""}, True),
        ("ASK FROM kg:unasserted { ?e a frame:Getting }", {}, True),
        ("ASK FROM kg:unasserted { ?e a frame:Getting }", {"default-graph-uri": "urn:none"}, False),
        ("ASK { GRAPH ?g { ?e a frame:Getting } }", {"named-graph-uri": ["urn:none", UNASSERTED]}, True),
        ("ASK { GRAPH ?g { ?e a frame:Getting } }", {"named-graph-uri": "urn:none"}, False),
    ],
)
def test_datasets(server, query, dataset, expected):
    assert server.ask(query, **dataset).json()["boolean"] is expected
    assert (
        server.client.post(server.endpoint, params=dataset, content=query, headers=DIRECT).json()["boolean"] is expected
    )


@pytest.mark.parametrize(
    ("method", "request_parts", "status", "message"),
    [
        ("GET", {"params": {"format": "csv"}}, 400, "0 queries"),
        ("GET", {"params": {"query": [LABEL, LABEL]}}, 400, "2 queries"),
        ("GET", {"params": {"query": "ASK {\n  oops }"}}, 400, "line 2, column 3"),
        ("GET", {"params": {"query": LABEL, "named-graph-uri": "no iri"}}, 400, "absolute IRIs"),
        ("POST", {"content": b"ASK { ?s ?p '\xe9' }", "headers": DIRECT}, 400, "UTF-8"),
        ("POST", {"content": b"query=%e9", "headers": FORM}, 400, "UTF-8"),
        ("POST", {"content": b"a&" * 2000, "headers": FORM}, 400, "parameters"),
        ("POST", {"json": {"query": LABEL}}, 415, "application/sparql-query"),
        ("POST", {"content": b" " * 3_000_000, "headers": DIRECT}, 413, "1 MiB"),
        ("POST", {"content": [b" " * 100_000] * 30, "headers": DIRECT}, 413, "1 MiB"),
        ("PUT", {}, 405, "Not Allowed"),
    ],
)
def test_bad_requests(server, method, request_parts, status, message):
    response = server.client.request(method, server.endpoint, **request_parts)
    assert (response.status_code, message in response.text) == (status, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Origin": "https://proxy.example", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "rebound.example:8000", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Origin": "https://stranger.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:9000"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_other_sites_cannot_use_a_visitors_browser(server, headers, status):
    response = server.ask(LABEL, headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


def test_an_allowed_origin_can_read_answers_and_errors(server):
    origin = {"Origin": "https://friend.example", "Sec-Fetch-Site": "cross-site"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    preflight = server.client.options(server.endpoint, headers=origin | asking)
    for response, status in ((preflight, 200), (server.ask(LABEL, origin), 200), (server.ask("oops", origin), 400)):
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (status, origin["Origin"])


def test_markup_in_a_query_or_an_answer_is_never_a_page(server):
    for query in ("<script>alert(1)</script>", "SELECT * { concept:script rdfs:label ?label }"):
        headers = server.ask(query, {"Accept": "text/html, */*;q=0.1"}).headers
        assert "html" not in headers["content-type"]
        assert headers["x-content-type-options"] == "nosniff"


def test_the_query_page_stands_alone(server):
    page = server.client.get(server.endpoint, headers={"Accept": "text/html"})
    assert "default-src 'none'" in page.headers["content-security-policy"]
    loaded = [server.client.get(server.root + path) for path in re.findall(r'="\./(static/.*?)"', page.text)]
    assert len(loaded) >= 2
    assert all(file.is_success and not re.search("https?://|innerHTML", file.text) for file in loaded)
    assert server.client.get(server.root + "prefixes").json() == PREFIXES
    assert server.client.get(server.root + "docs").status_code == 404
