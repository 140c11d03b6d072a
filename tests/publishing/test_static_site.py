import http.server
import json
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import httpx
import lxml.html
import pytest

from kg import OntoloomError, UsageError
from kg.site_folder import MANIFEST, SiteFolder
from ontoloom.progress import SILENT
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.static_site import site_files
from ontoloom.sparql.snapshots import Snapshots
from publishing.test_privacy import PRIVATE, disclosed
from publishing.visiting import listening, texts
from sparql.example_graph import BASE, publish


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def as_text(folder):
    return "".join(name + content.decode() for name, content in contents(folder).items())


@pytest.fixture(scope="module")
def site(small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "site"
    command = [sys.executable, "-m", "kg", "publish", folder, "-p", small.path]
    assert "--with-sources" in subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return folder


def test_every_link_is_relative_and_leads_to_a_file(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) > 50
    for path in pages:
        for link in map(urlsplit, lxml.html.fromstring(path.read_bytes()).xpath("//@href | //@src")):
            if link.path and not link.scheme:
                assert not link.path.startswith("/")
                assert (path.parent / unquote(link.path)).is_file(), (path, link.path)


def test_a_plain_web_host_finds_a_page_from_its_iri(site):
    class Host(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site.parent)

    with listening(Host) as root, httpx.Client(follow_redirects=True, trust_env=False) as client:
        response = client.get(f"{root}/site/concept/wind-turbine")
    assert texts(lxml.html.fromstring(response.content), "//h1") == ["wind turbine"]


def test_sources_go_out_only_when_asked_for_and_can_be_taken_back(small, site, tmp_path):
    assert disclosed(as_text(site)) == []
    small.publish(tmp_path, with_sources=True)
    assert disclosed(as_text(tmp_path)) == PRIVATE
    assert str(small.path.parent) not in as_text(tmp_path)
    small.publish(tmp_path)
    assert contents(tmp_path) == contents(site)
    assert not (tmp_path / "sentence").exists()


def test_the_ontology_alone_has_no_names_or_events(small, tmp_path):
    small.publish(tmp_path, part="ontology")
    assert "wind turbine" in (text := as_text(tmp_path))
    assert [word for word in ("Acme", "Núñez", "#event/", *PRIVATE) if word in text] == []


@pytest.mark.parametrize("where", ["small", ".", "small/texts/site", "documents", "documents/site", "small/kg.toml"])
def test_a_folder_that_would_leak_or_be_read_again_is_refused(small, where):
    before = contents(small.path.parent)
    with pytest.raises(UsageError, match="Give a folder"):
        small.publish(small.path.parent / where)
    assert contents(small.path.parent) == before


def test_other_peoples_files_stay(tmp_path):
    SiteFolder(tmp_path).update([("a/old.html", b"1"), ("b/old.html", b"1"), ("kept.html", b"1")])
    (tmp_path / "a/CNAME").write_bytes(b"theirs")
    assert SiteFolder(tmp_path).update([("kept.html", b"2")]) == (1, 2)
    assert contents(tmp_path) | {MANIFEST: None} == {MANIFEST: None, "a/CNAME": b"theirs", "kept.html": b"2"}
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize("obstacle", ["index.html", "kept.html", "old.html", "a", "link"])
def test_nothing_changes_if_someone_elses_file_is_in_the_way(tmp_path, obstacle):
    SiteFolder(site := tmp_path / "site").update([("old.html", b"1"), ("kept.html", b"1")])
    if obstacle == "link":
        (site / "a").symlink_to(tmp_path)
    else:
        (site / obstacle).write_bytes(b"theirs")
    before = contents(tmp_path)
    with pytest.raises(OntoloomError, match="Nothing was changed"):
        SiteFolder(site).update([("index.html", b"2"), ("kept.html", b"2"), ("a/b.html", b"2")])
    assert contents(tmp_path) == before


def test_a_publication_that_was_cut_short_is_mended_by_the_next(tmp_path, monkeypatch):
    SiteFolder(tmp_path).update([("a", b"1"), ("b", b"1")])
    replace = type(tmp_path).replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(tmp_path), "replace", lambda old, new: 1 / 0 if new.name == "b" else replace(old, new))
        SiteFolder(tmp_path).update([("a", b"2"), ("c", b"2"), ("b", b"2")])
    SiteFolder(tmp_path).update([("b", b"3")])
    assert sorted(contents(tmp_path)) == [MANIFEST, "b"]


@pytest.mark.parametrize("manifest", ["{", "[]", json.dumps({"../theirs": "0"}), json.dumps({"/theirs": "0"})])
def test_a_damaged_manifest_is_not_followed(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(OntoloomError, match="damaged"):
        SiteFolder(tmp_path)


def test_names_that_a_file_system_cannot_hold_apart(tmp_path):
    names = ["AIDS", "aids", "con", "x" * 300, "%2E%2E%2F%2E%2E%2Fout"]
    turtle = "".join(f'<{BASE}concept/{name}> a owl:Class ; rdfs:label "{name}" .' for name in names)
    graph, dumps = Reader(publish(Snapshots(tmp_path), turtle).current()), Dumps()
    dumps.names = []
    files = dict(site_files(graph, dumps, SILENT, shows_sources=False, tells_case_apart=False))
    assert len({name.casefold() for name in files}) == len(files)
    assert not [name for name in files if ".." in name or "/con/" in name or len(name) > 100]
    links = lxml.html.fromstring(files["concept/index.html"]).xpath("//ul[@class='index']//a")
    linked = {link.text: files.get(link.get("href")[3:]) for link in links}
    assert all(f">{name}</h1>".encode() in linked[name] for name in names[:4])
