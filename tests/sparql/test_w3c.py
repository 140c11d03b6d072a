"""The query entries of the W3C's suites for the protocol, the result formats and the service description."""

import csv
import io
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pyoxigraph as ox
import pytest
import rdflib
from rdflib.query import Result

from ontoloom.sparql.snapshots import Snapshots, load_store
from sparql.example_graph import serving

SUITES = Path(__file__).resolve().parents[3] / "shared/gold/w3c-sparql11"
pytestmark = pytest.mark.skipif(not SUITES.is_dir(), reason="needs the W3C's suites in ../shared/gold/w3c-sparql11")

MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
HT, CNT = rdflib.Namespace("http://www.w3.org/2011/http#"), rdflib.Namespace("http://www.w3.org/2011/content#")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
MEDIA_TYPES = {".csv": "text/csv", ".tsv": "text/tab-separated-values", ".srj": "application/sparql-results+json"}


def entries(*suites):
    for suite in suites if SUITES.is_dir() else ():
        manifest = rdflib.Graph().parse(SUITES / suite / "manifest.ttl")
        for entry in manifest.items(next(manifest.objects(None, MF.entries))):
            if not (name := entry.partition("#")[2]).startswith("update_"):  # The endpoint is read-only.
                yield pytest.param(manifest.resource(entry), id=name)


def file_of(resource):
    return Path(url2pathname(urlsplit(resource.identifier).path))


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """Makes the one server answer from these files, each with its graph's name."""
    snapshots = Snapshots(tmp_path_factory.mktemp("w3c"))

    def holding(files):
        with snapshots.publishing() as draft:
            parts = [(draft / f"{number}.nt", graph) for number, (_, graph) in enumerate(files)]
            for (source, _), (part, _) in zip(files, parts, strict=True):
                ox.serialize(ox.parse(path=source), part)
            load_store(draft, parts, {})
        return server

    with serving(snapshots) as server:
        yield holding


@pytest.mark.parametrize("entry", list(entries("protocol")))
def test_protocol(serve, entry):
    server = serve([(file_of(one.value(UT.graph)), str(one.value(rdflib.RDFS.label))) for one in entry[UT.graphData]])
    (request,) = entry.value(MF.action).value(HT.requests).items()
    body, headers, expected = request.value(HT.body), request.value(HT.headers), request.value(HT.resp)
    response = server.client.request(
        str(request.value(HT.methodName)),
        server.endpoint + request.value(HT.absolutePath).removeprefix("/sparql/"),
        content=body.value(CNT.chars).encode(body.value(CNT.characterEncoding)) if body else None,
        headers={str(h.value(HT.fieldName)): str(h.value(HT.fieldValue)) for h in (headers.items() if headers else ())},
    )
    assert f"{response.status_code // 100}xx" in [one.identifier[-3:] for one in expected[MF.expectedStatus]]
    media_type, format = response.headers["content-type"].partition(";")[0], str(expected.value(MF.expectedFormat))
    if format == "RDF":
        rdflib.Graph().parse(data=response.content, format=media_type)
    elif format in ("boolean", "tabular"):
        result = Result.parse(io.BytesIO(response.content), content_type=media_type)
        assert result.type == {"boolean": "ASK", "tabular": "SELECT"}[format]
        if (truth := expected.value(MF.expectedBoolean)) is not None:
            assert result.askAnswer is truth.value


@pytest.mark.parametrize("entry", list(entries("csv-tsv-res", "json-res")))
def test_result_formats(serve, entry):
    action, expected = entry.value(MF.action), file_of(entry.value(MF.result))
    media_type, server = MEDIA_TYPES[expected.suffix], serve([(file_of(action.value(QT.data)), None)])
    response = server.ask(file_of(action.value(QT.query)).read_text(), {"Accept": media_type})
    assert response.headers["content-type"].startswith(media_type)
    assert comparable(response.content, media_type) == comparable(expected.read_bytes(), media_type)


def comparable(content, media_type):
    """Rows in order, up to the names of blank nodes. The store keeps a number's value, but not its spelling."""
    if media_type == "text/csv":
        rows = list(csv.DictReader(io.StringIO(content.decode())))
    elif (result := Result.parse(io.BytesIO(content), content_type=media_type)).type == "ASK":
        return result.askAnswer
    else:
        rows = [{name: row.get(name) for name in result.vars} for row in result.bindings]
    blanks = {}

    def plain(term):
        if isinstance(term, rdflib.BNode) or str(term).startswith("_:"):
            return "blank", blanks.setdefault(term, len(blanks))
        try:
            is_number = type(term) is str or term.datatype is not None
            return float(term) if is_number else term
        except (ValueError, AttributeError):
            return term

    return [{name: plain(term) for name, term in row.items()} for row in rows]


@pytest.mark.parametrize("media_type", ["text/turtle", "application/rdf+xml", "application/ld+json"])
def test_service_description(server, media_type):
    """The suite's three entries have names only: it returns RDF, names the endpoint, and conforms to the schema."""
    response = server.client.get(server.endpoint, headers={"Accept": media_type})
    graph = rdflib.Graph().parse(data=response.content, format=response.headers["content-type"].partition(";")[0])
    service = graph.resource(graph.value(None, SD.endpoint, rdflib.URIRef(server.endpoint)))
    dataset = service.value(SD.defaultDataset)
    named = dataset.value(SD.namedGraph)
    kinds = [one.value(rdflib.RDF.type).identifier for one in (service, dataset, dataset.value(SD.defaultGraph), named)]
    assert kinds == [SD.Service, SD.Dataset, SD.Graph, SD.NamedGraph]
    assert service.value(SD.supportedLanguage).identifier == SD.SPARQL11Query
    assert named.value(SD.name).identifier.endswith("#unasserted")
