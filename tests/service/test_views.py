"""What the server works out for the workbench's views."""

import lxml.html
import numpy as np

from kg.library import Library, Texts
from kg.service import pages as workbench_pages
from kg.service import reading
from kg.service.word_map import t_sne


def page(client, path):
    response = client.get(f"/{path}", headers={"Accept": "text/html"})
    assert response.status_code == 200, path
    return lxml.html.fromstring(response.text)


def history(client):
    return next(one["page"] for one in client.get("/api/documents").json() if "history" in one["name"])


def test_a_documents_pages_add_up_to_its_text(serve, copy, monkeypatch):
    monkeypatch.setattr(reading, "_PAGE", 1000)
    client, entry = serve(copy), copy.folder.read(Library.load).by_name()["skerrow-bank-history.txt"]
    path, text = history(client), Texts(copy.folder.texts).read(entry)
    count = int(page(client, path).xpath("//input[@name='page']/@max")[0])
    pages = [page(client, f"{path}?page={number}").xpath("//article//p") for number in range(1, count + 1)]
    assert count > 2
    assert "".join(paragraph.text_content() for one in pages for paragraph in one) == text
    assert text[-60:].strip() in page(client, f"{path}?at={len(text) - 5}").get_element_by_id("here").text_content()
    for odd in ("0", "-1", "999", "²", "9" * 5000):
        assert page(client, f"{path}?page={odd}&at=x").xpath("//article//p")
        assert page(client, f"entity/?page={odd}").xpath("//tbody/tr")


def test_marks_and_lists_follow_curation(serve, copy):
    client = serve(copy)

    def marked(words):
        return {link.get("href") for link in page(client, history(client)).iter("a") if link.text_content() == words}

    assert (marked("Halvmark Energy"), marked("export cable")) == (
        {"../entity/halvmark-energy"},
        {"../concept/export-cable"},
    )
    decisions = ["reject entity:halvmark-energy", "merge concept:export-cable into concept:cable"]
    assert client.post("/api/decisions", json={"decisions": [*decisions, "accept concept:no-such"]}).status_code == 422
    assert client.get("/api/decisions").json() == []
    assert client.post("/api/decisions", json={"decisions": decisions}).status_code == 200
    assert (marked("Halvmark Energy"), marked("export cable")) == (set(), {"../concept/cable"})
    assert client.get("/api/search?q=EXPORT-cable").json()[0]["label"] == "cable"
    assert client.delete("/api/decisions", params={"decision": decisions[0]}).json()[0]["state"] == "undone"
    assert client.delete("/api/decisions", params={"decision": decisions[0]}).status_code == 422
    assert marked("Halvmark Energy")


def test_the_examples_made_for_a_graph_have_answers(serve, sample, italian_sample):
    for project in (sample, italian_sample):
        queries = serve(project).get("/api/examples").json()["queries"].values()
        assert len(queries) == 3
        assert all(project.query(query) for query in queries)


def test_the_lists_agree_with_the_builds_summary(serve, sample):
    client, summary = serve(sample), sample.folder.read_json("summary.json")
    assert len(client.get("/api/classes").json()) == summary["classes"]
    assert len(page(client, "entity/").xpath("//tbody/tr")) == summary["entities"]
    pages = int(page(client, "frame/").xpath("//nav[@aria-label='Pages']/span")[0].text.split()[-1])
    rows = [row for number in range(pages) for row in page(client, f"frame/?page={number + 1}").xpath("//tbody/tr")]
    counts = [sum(int(row[column].text_content() or 0) for row in rows) for column in (1, 2)]
    assert counts == [summary["events"], summary["unasserted_events"]]


def test_a_large_graphs_page_does_not_wait_for_its_list(serve, sample, monkeypatch):
    monkeypatch.setattr(workbench_pages, "_QUICK_TO_LIST", 0)
    client = serve(sample)
    shown = [page(client, path).get_element_by_id("found") for path in ("entity/", "entity/?whole", "entity/")]
    assert ["Halvmark Energy" in one.text_content() for one in shown] == [False, True, True]


def test_the_reference_page_has_every_operation(serve, empty):
    client = serve(empty)
    paths = client.get("/api/openapi.json").json()["paths"]
    assert page(client, "api/docs").xpath("//h2/code/text()") == [path for path in paths for _ in paths[path]]


def test_t_sne_keeps_clusters_apart():
    random, cluster = np.random.default_rng(0), np.repeat(np.arange(5), 15)
    points = random.normal(size=(5, 30))[cluster] + random.normal(size=(75, 30)) / 2
    plane = t_sne(((points[:, None] - points) ** 2).sum(axis=2) / 30)
    nearest = ((plane[:, None] - plane) ** 2).sum(axis=2).argsort(axis=1)[:, :10]
    assert (cluster[nearest] == cluster[:, None]).all()
