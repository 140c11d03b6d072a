"""A project's server, and the means to read it as a browser or an RDF client does."""

import http.server
import threading
from contextlib import contextmanager

import lxml.html
import pyoxigraph as ox
from starlette.testclient import TestClient

from kg.publishing import ProjectDumps
from ontoloom.sparql.endpoint import create_app

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


def visiting(project, **options):
    app = create_app(project.folder.snapshots, dumps=ProjectDumps(project.folder), **options)
    return TestClient(app, base_url="http://localhost")


def page(client, path, **headers):
    response = client.get(path, headers=BROWSER | headers)
    assert (response.status_code, response.headers["content-type"]) == (200, "text/html; charset=utf-8")
    return lxml.html.fromstring(response.content, base_url=str(response.url))


def texts(html, path):
    return [" ".join(element.text_content().split()) for element in html.xpath(path)]


def quads(response):
    assert response.status_code == 200, response.text
    return list(ox.parse(response.content, ox.RdfFormat.from_media_type(response.headers["content-type"])))


@contextmanager
def listening(handler):
    """A server of the standard library's on loopback. Yields its root, without the last slash."""
    quiet = type("Quiet", (handler,), {"log_message": lambda *_: None})
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), quiet) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
