import pytest

from ontoloom.ontology import parts
from ontoloom.sparql.linked_data.pages import all_paths
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.public_copy import write_public_copy
from publishing.visiting import BROWSER, visiting

EVERYTHING = {"query": "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }", "format": "tsv"}
# A sentence, a definition from the corpus, a participant's words, a file's name, and the IRIs of sources.
PRIVATE = ["wears out", "carries the current", "embarrassingly rusty", "merger-plan", "#sentence/", "#document/"]


def disclosed(text):
    return [secret for secret in PRIVATE if secret in text]


@pytest.mark.parametrize(
    ("options", "headers", "is_open"),
    [
        ({}, {}, True),
        ({"allowed_hosts": ["*"], "with_sources": True}, {}, True),
        ({"allowed_hosts": ["*"]}, {}, False),
        ({"public_url": "https://example.org/small/"}, {}, False),
        ({}, {"X-Forwarded-For": "127.0.0.1"}, False),
        ({}, {"Forwarded": "for=127.0.0.1"}, False),
        ({}, {"Via": "1.1 proxy"}, False),
    ],
)
def test_who_gets_the_sources_through_sparql(small, options, headers, is_open):
    with visiting(small, **options) as client:
        answer = client.post("/sparql", data=EVERYTHING, headers=headers).text
    assert disclosed(answer) == (PRIVATE if is_open else [])
    assert '"Acme"' in answer and "Negated" in answer
    assert str(small.path.parent) not in answer


def test_no_page_or_dump_gives_them_to_the_public_after_the_owner_has_seen_it(small):
    with visiting(small) as client:
        paths = all_paths(Reader(small.folder.snapshots.current())) + client.app.state.site.editions.dumps.names

        def all_that_is_served(headers):
            answers = [client.get(f"/{path}", headers=headers | accept) for path in paths for accept in ({}, BROWSER)]
            assert {answer.status_code for answer in answers} <= {200, 404}
            return "".join(answer.text for answer in answers)

        assert disclosed(all_that_is_served({})) == PRIVATE
        assert disclosed(all_that_is_served({"X-Real-IP": "127.0.0.1"})) == []


def test_a_participant_goes_by_its_classs_label(small):
    query = "SELECT ?label { [] a concept:offshore-wind-turbine ; kg:count [] ; rdfs:label ?label }"
    with visiting(small, allowed_hosts=["*"]) as client:
        answer = client.post("/sparql", data={"query": query, "format": "csv"})
    assert answer.text.splitlines() == ["label", "offshore wind turbine"]


def test_the_public_never_gets_what_a_build_has_removed(changeable):
    with visiting(changeable, allowed_hosts=["*"]) as client:
        assert "Núñez" in client.post("/sparql", data=EVERYTHING).text + client.get("/graph.nt").text
        changeable.remove("memo<b>.txt")
        assert "Núñez" not in client.post("/sparql", data=EVERYTHING).text + client.get("/graph.nt").text


def test_the_owner_who_is_known_gets_the_sources_from_anywhere(small):
    def authenticate(app, site):
        site.editions.is_owner = lambda request: request.headers.get("authorization") == "Bearer right"

    with visiting(small, allowed_hosts=["*"], extensions=[authenticate]) as client:
        for token, expected in (("right", PRIVATE), ("wrong", [])):
            assert disclosed(client.get("/graph.nq", headers={"Authorization": f"Bearer {token}"}).text) == expected


def test_paths_stay_at_home_even_with_the_sources(changeable, tmp_path):
    snapshot = changeable.folder.snapshots.current()
    with (snapshot / parts.ONTOLOGY).open("a") as file:
        file.write('<urn:a> <urn:see> <file:///home/ann/a.owl> .\n<urn:a> <urn:see> "file:/home/ann/b.pdf" .\n')
    (copy := tmp_path / "copy").mkdir()
    write_public_copy(snapshot, copy, with_sources=True)
    assert "/home/ann" not in "".join(map(str, Reader(copy).store))
