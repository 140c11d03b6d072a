"""Who may change the project, and what the public sees of it."""

import re

import pytest

from kg.service import workbench
from ontoloom.errors import UsageError

HTML = {"Accept": "text/html"}
PROXIED = {"X-Forwarded-For": "192.0.2.1"}


def operations(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    return [(method, re.sub(r"{\w+}", "a.txt", path), one) for path in paths for method, one in paths[path].items()]


def test_every_change_needs_the_token(serve, empty):
    client, read_only = serve(empty), serve(empty, token=None, allowed_origins=["*"])
    open_to_all = serve(empty, allowed_origins=["*"])
    changes = [(method, path, one) for method, path, one in operations(client) if method != "get"]
    assert len(changes) == 8
    assert client.post("/api/session").cookies  # which the requests below carry
    for method, path, described in changes:
        assert described["security"] == [{"token": []}]
        for one, headers, status in [
            (client, {"Authorization": ""}, 401),
            (client, {"Authorization": "Bearer another-token-than-that"}, 401),
            (client, {"Host": "example.org"}, 403),
            (open_to_all, {"Origin": "http://localhost:1234"}, 403),
            (open_to_all, {"Sec-Fetch-Site": "same-site"}, 403),
            (read_only, {}, 403),
        ]:
            assert one.request(method, path, headers=headers).status_code == status, (method, path, headers)
    assert not empty.path.exists()


def test_a_weak_token_is_refused(empty):
    with pytest.raises(UsageError, match="16 to 200"):
        workbench(empty, "secret")


def test_the_public_gets_no_sentence_file_name_or_path(serve, sample):
    client = serve(sample)
    [document] = [one["page"] for one in client.get("/api/documents").json() if "history" in one["name"]]
    secrets = ["skerrow-bank-history", "how-a-turbine-works", "converts the kinetic energy", str(sample.path.parent)]
    pages = ["", "concept/", "entity/", "frame/", "sparql", "concept/wind-turbine", "entity/halvmark-energy", document]
    pages += [f"workbench/{name}" for name in ("documents", "review", "ask", "map")]
    asked = {"q": "turbine", "prefix": "document", "word": "turbine", "question": "What is a wind turbine?"}
    paths = [f"/{page}" for page in pages] + [path for method, path, _ in operations(client) if method == "get"]
    public = PROXIED | HTML | {"Authorization": ""}
    answers = {path: client.get(path, params=asked if "api" in path else None, headers=public) for path in paths}
    assert [(path, secret) for path in paths for secret in secrets if secret in answers[path].text] == []
    assert {path for path in paths if answers[path].status_code == 403} == {
        *(f"/workbench/{name}" for name in ("documents", "review", "ask")),
        *(f"/api/{name}" for name in ("documents", "jobs", "jobs/a.txt", "doubts", "decisions")),
        *(f"/api/{name}" for name in ("answers", "sketch", "concordance")),
    }
    assert {path for path in paths if answers[path].status_code not in (200, 403)} == {f"/{document}"}

    client.post("/api/session", headers=PROXIED)
    assert "skerrow-bank-history" in client.get(f"/{document}", headers=public).text


def test_with_sources_the_public_still_gets_no_whole_document(serve, sample):
    client = serve(sample, with_sources=True)
    document = "/" + client.get("/api/documents").json()[0]["page"]
    public = PROXIED | HTML | {"Authorization": ""}
    assert "data-at" in client.get(document, headers=HTML).text
    assert "Sentences that the graph cites" in client.get(document, headers=public).text
    assert client.get("/workbench/ask", headers=public).status_code == 200
    assert client.get("/api/concordance?word=turbine", headers=public).status_code == 403
