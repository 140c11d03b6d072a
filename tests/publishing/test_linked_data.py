import http.server
import re
from urllib.parse import quote, urljoin, urlsplit

import httpx
import pyoxigraph as ox
import pytest
from starlette.testclient import TestClient

from ontoloom.ontology.vocabulary import PREFIXES, UNASSERTED_GRAPH
from ontoloom.sparql.endpoint import create_app
from ontoloom.sparql.linked_data.pages import page_at
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.snapshots import Snapshots
from owl_tools import run_owl_api
from publishing.visiting import BROWSER, listening, page, quads, texts, visiting
from sparql.example_graph import publish, serving

BASE = "https://example.org/wind/"
RDF = ["text/turtle", "application/rdf+xml", "application/ld+json", "application/n-triples"]


def one(project, pattern):
    return project.query(f"SELECT ?it {{ {pattern} }} ORDER BY ?it LIMIT 1")[0]["it"]


def test_every_iri_in_the_graph_dereferences(sample):
    with visiting(sample) as client:
        everything = quads(client.get("/graph.nq"))
        iris = sorted({term.value for quad in everything for term in quad if isinstance(term, ox.NamedNode)})
        paths = {iri: iri.replace(BASE, "/").replace(PREFIXES["frame"], "/frame/") for iri in iris}
        ours = [(iri, path) for iri, path in paths.items() if path.startswith("/")]
        assert len(ours) > 1000
        graph = Reader(sample.folder.snapshots.current())
        manifest, version = [(iri, path) for iri, path in ours if page_at(graph, path[1:]) is None]
        assert all(iri in client.get(path).text for iri, path in (manifest, version))
        for iri, path in [pair for pair in ours if pair not in (manifest, version)][::10]:
            assert f"<{iri}> <" in client.get(path, headers={"Accept": "application/n-triples"}).text
            assert texts(page(client, path), "//h1") != [""]
        described = {quad.subject.value for quad in quads(client.get("/vocabulary"))}
        anchors = {PREFIXES["kg"] + name for name in page(client, "/vocabulary").xpath("//tr/@id")}
        assert {iri for iri in iris if iri.startswith(PREFIXES["kg"])} <= described & anchors


@pytest.mark.parametrize("view", ["thesaurus", "lexicon", "mappings"])
def test_the_iris_that_exports_mint_dereference(client, view):
    minted = {quad.subject.value for quad in quads(client.get(f"/{view}.ttl"))}
    iri = max(iri for iri in minted if iri.startswith(BASE + view))
    assert iri in {quad.subject.value for quad in quads(client.get(iri.replace(BASE, "/")))}
    assert client.get(f"/{view}/nothing").status_code == client.get("/version/0").status_code == 404


def test_every_format_says_the_same(client):
    def canonical(response):
        (dataset := ox.Dataset(quads(response))).canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
        return set(dataset)

    responses = [client.get("/concept/offshore-wind-turbine", headers={"Accept": accept}) for accept in RDF]
    assert [response.headers["content-type"].partition(";")[0] for response in responses] == RDF
    assert all(canonical(response) == canonical(responses[0]) for response in responses)
    assert re.search(r"owl:annotatedTarget concept:wind-turbine ;[^.]*kg:confidence", responses[0].text)
    assert client.get("/concept/offshore-wind-turbine.rdf", headers=BROWSER).content == responses[1].content


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("", "application/rdf+xml"),
        ("*/*", "application/rdf+xml"),
        ("text/html, text/turtle", "text/turtle"),
        ("text/html;q=0.9, application/json", "application/ld+json"),
        ("text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2", "application/rdf+xml"),
        (BROWSER["Accept"], "text/html"),
        ("image/png", "text/plain"),
    ],
)
def test_the_ontology_is_rdf_unless_html_is_preferred(client, accept, media_type):
    response = client.get("/", headers={"Accept": accept})
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert (response.status_code, "Accept" in response.headers["vary"]) == (406 if "png" in accept else 200, True)


def test_the_ontology_is_the_export(client, sample, tmp_path):
    sample.export(tmp_path / "wind.owl")
    for encoding in ("gzip", "identity"):
        assert client.get("/", headers={"Accept-Encoding": encoding}).content == (tmp_path / "wind.owl").read_bytes()


@pytest.mark.parametrize("path", ["/", "/concept/rotor", "/sparql", "/.well-known/void", "/graph.trig"])
def test_a_client_can_keep_its_copy(client, path):
    tag = client.head(path).headers["etag"]
    assert client.get(path, headers={"If-None-Match": tag}).status_code == 304
    assert client.get(path, headers={"If-None-Match": '"other"'}).status_code == 200


def test_a_class_page(client):
    html = page(client, "/concept/wind-turbine")
    assert texts(html, "//p[@class='lead']")[0].startswith("A wind turbine is a machine")
    assert {"artifact", "offshore wind turbine"} <= set(texts(html, "//*[@id='tree']//a"))
    assert "../concept/offshore-wind-turbine" in html.xpath("//svg//a/@href")
    assert texts(html, "//*[@id='sense']//code") == ["04591517-n"]
    sentences = html.xpath("//*[@id='sentences']//blockquote")
    assert sentences and all(texts(one, "mark")[0].lower().startswith("wind turbine") for one in sentences)
    assert "wind turbine" in texts(page(client, html.xpath("//a[contains(@href, 'about?')]/@href")[0][2:]), "//main")[0]


def test_an_unasserted_event_is_never_given_as_a_fact(client, sample):
    iri = one(sample, "GRAPH ?g { ?it kg:modality kg:Negated ; a frame:Commerce_buy ; ?role entity:halvmark-energy }")
    path, entity = iri.replace(BASE, "/"), page(client, "/entity/halvmark-energy")
    assert texts(page(client, path), "//h1/span") == ["negated"]
    assert f"..{path}" in set(entity.xpath("//*[@id='unasserted']//@href")) - set(
        entity.xpath("//*[@id='events']//@href")
    )
    for accept in RDF:
        for place in (path, "/entity/halvmark-energy", "/frame/Commerce_buy"):
            said = [quad for quad in quads(client.get(place, headers={"Accept": accept})) if quad.subject.value == iri]
            graphs = {str(quad.graph_name) for quad in said if "Commerce_buy" in str(quad)}
            assert graphs == ({f"<{UNASSERTED_GRAPH}>"} if "json" in accept else set())
    assert "kg:modality kg:Negated" in client.get(path).text


def test_void(client):
    said = {
        quad.predicate.value.rpartition("#")[2]: quad.object.value for quad in quads(client.get("/.well-known/void"))
    }
    count = "SELECT (COUNT(*) AS ?n) { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
    counted = client.get(said["sparqlEndpoint"], params={"query": count, "format": "csv"}).text.split()[1]
    assert (said["uriSpace"], said["triples"]) == (BASE, counted)
    assert quads(client.get(said["dataDump"]))


@pytest.mark.parametrize(
    "path", ["/concept/nothing", "/a%20b", "/%00", "/.ttl", "/about?iri=>", "/static/..%2Fsite.py"]
)
def test_what_is_not_there(client, path):
    assert client.get(path).status_code == client.get(path, headers=BROWSER).status_code == 404


def test_a_hash_base_odd_names_and_markup(small):
    with visiting(small) as client:
        iri = one(small, "?it a kg:Entity FILTER(CONTAINS(STR(?it), 'ñ'))")
        assert iri in {quad.subject.value for quad in quads(client.get("/"))}
        path = iri.partition("#")[2]
        assert texts(page(client, f"/{path.replace('ñ', 'ñ')}"), "//p[contains(@class, 'iri')]") == [iri]
        assert page(client, "/").xpath("//script/@src") == ["./static/fragment.js"]
        sentence = page(client, "/" + one(small, "?it kg:text ?t FILTER(CONTAINS(?t, 'script'))").partition("#")[2])
        assert re.search(r"memo<b>\.txt.*<script>alert", texts(sentence, "//main")[0])
        assert not sentence.xpath("//script | //b")


def test_long_indexes_go_on(tmp_path):
    turtle = "".join(f'concept:c{number} a owl:Class ; rdfs:label "c{number}" .' for number in range(1300))
    with TestClient(create_app(publish(Snapshots(tmp_path), turtle)), base_url="http://localhost") as client:
        seen, following = [], [""]
        while following:
            html = page(client, "/concept/" + following[0])
            seen, following = seen + texts(html, "//ul[@class='index']//a"), html.xpath("//a[@rel='next']/@href")
    assert sorted(seen) == sorted(f"c{number}" for number in range(1300))


def test_an_extension_adds_routes_and_fills_blocks(sample, tmp_path):
    (tmp_path / "class.html").write_text('{% extends "ontoloom/class.html" %}{% block more %}<hr>{% endblock %}')

    def extend(app, site):
        async def named(request):
            label = ox.Literal(request.query_params["label"], language="en")
            rows = await site.read(request, lambda graph: graph.select("SELECT * { ?c rdfs:label ?l }", l=label))
            return site.page(request, "error.html", heading=len(rows), message="")

        site.override_templates(tmp_path)
        app.add_route("/api/named", named)

    with visiting(sample, extensions=[extend]) as client:
        assert page(client, "/concept/rotor").xpath("//hr")
        assert texts(page(client, "/api/named?label=wind+turbine"), "//h1") != ["0"]
        assert texts(page(client, "/api/named?label=" + quote('x" } ?c ?p ?o } #')), "//h1") == ["0"]
        assert client.post("/api/named").status_code == client.put("/concept/rotor").status_code == 405


def test_pages_before_the_first_build(tmp_path):
    with TestClient(create_app(Snapshots(tmp_path)), base_url="http://localhost") as client:
        response = client.get("/", headers=BROWSER)
        assert (response.status_code, "kg build" in response.text) == (503, True)
        assert page(client, "/sparql").xpath("//textarea")


def test_the_query_pages_examples_find_something_without_sources(sample):
    with visiting(sample, public_url="https://example.org/wind") as client:
        examples = re.findall(r'": `(.*?)`,', client.get("/static/query.js").text, re.DOTALL)
        assert examples
        assert all(client.post("/sparql", data={"query": one}).json()["results"]["bindings"] for one in examples)
        assert client.get("/wind", follow_redirects=False).headers["location"] == "./wind/"
        assert "../concept/rotor-blade" in page(client, "/wind/concept/").xpath("//@href")
        assert "<https://example.org/wind/sparql>" in client.get("/sparql", headers={"Host": "example.org"}).text


def test_protege_and_a_browser_reach_the_graph_directly_and_through_a_proxy(sample):
    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("/lab/kg/"):
                return self.send_error(404)
            headers = {"X-Forwarded-Host": self.headers["Host"], "X-Forwarded-Prefix": "/lab/kg"}
            answer = server.client.get(
                server.root + self.path[8:], headers=headers | {"Accept": self.headers["Accept"]}
            )
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers["content-type"])
            self.end_headers()
            return self.wfile.write(answer.content)

    with serving(sample.folder.snapshots) as server, listening(Proxy) as proxy, httpx.Client(trust_env=False) as client:
        for path in ("", "concept/rotor", "frame/", "sparql"):
            html = page(client, f"{proxy}/lab/kg/{path}")
            targets = {urljoin(html.base_url, link) for link in html.xpath("//@href | //@src")[:25]}
            local = [url for url in targets if urlsplit(url).hostname == "127.0.0.1" and "." not in url[-7:]]
            assert local and all(client.get(url, headers=BROWSER).is_success for url in local)
        assert f"sd:endpoint <{proxy}/lab/kg/sparql>" in client.get(f"{proxy}/lab/kg/sparql").text
        opened = run_owl_api("OpenFromUrl", server.root, f"{proxy}/lab/kg/").splitlines()
    classes = {quad.subject for quad in Reader(sample.folder.snapshots.current()).store if "owl#Class" in str(quad)}
    assert opened[1::2] == ["<?xml", "<?xml"]
    for iri, format, count, violations in (line.split("\t") for line in opened[::2]):
        assert (iri, format, violations) == (BASE, "RDF/XML Syntax", "0")
        assert int(count) == pytest.approx(len(classes), abs=5)
